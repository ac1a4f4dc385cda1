# A folder may include only those listed before it; tools/lint.py checks that.
set(folders core graph formats python metrics tasks runtime passes checkpoint importers data recipe
    quantization plan calibration conversion learning algorithms export backends analysis pipeline reports
    integrations registry)
list(TRANSFORM folders APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})

add_library(bitpress_engine STATIC ${sources})
bitpress_group_sources(bitpress_engine ${sources})
add_library(bitpress::engine ALIAS bitpress_engine)
add_dependencies(bitpress_engine bitpress_resources)
target_include_directories(bitpress_engine PUBLIC "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(bitpress_engine
    PUBLIC nlohmann_json::nlohmann_json Threads::Threads
    PRIVATE bitpress_options bitpress::torch bitpress::onnxruntime ONNX::onnx ONNX::onnx_proto
        protobuf::libprotobuf bitpress::minizip ZLIB::ZLIB bitpress::turbojpeg PNG::PNG bitpress::tiff
        bitpress::webp bitpress::exif bitpress::sndfile bitpress::soxr ICU::uc yaml-cpp::yaml-cpp
        OpenSSL::Crypto reproc++ ${CMAKE_DL_LIBS})
target_precompile_headers(bitpress_engine PRIVATE
    <algorithm> <chrono> <complex> <filesystem> <format> <functional> <map> <memory> <optional>
    <set> <stop_token> <string> <variant> <vector> <nlohmann/json.hpp>)
set_source_files_properties(core/installation.cpp PROPERTIES COMPILE_DEFINITIONS
    "BITPRESS_VERSION=\"${PROJECT_VERSION}\";BITPRESS_BUILT_WITH_PYTHON=\"${BITPRESS_PYTHON}\"")
