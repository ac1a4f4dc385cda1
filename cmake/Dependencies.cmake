find_package(Threads REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(CLI11 REQUIRED)
find_package(reproc++ REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(ZLIB REQUIRED)
find_package(PNG REQUIRED)
find_package(protobuf CONFIG REQUIRED)
find_package(ONNX REQUIRED)

# For libraries whose CMake packages are missing, wrong (ONNX Runtime's include folder) or
# bring far more than we use (Torch's probes for CUDA and MKL).
function(bitpress_import name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADER" "LIBRARIES;SUFFIXES")
    find_path(${name}_INCLUDE_DIR ${arg_HEADER} PATH_SUFFIXES ${arg_SUFFIXES} REQUIRED)
    add_library(bitpress::${name} INTERFACE IMPORTED)
    target_include_directories(bitpress::${name} INTERFACE "${${name}_INCLUDE_DIR}")
    foreach(library IN LISTS arg_LIBRARIES)
        find_library(${library}_LIBRARY ${library} REQUIRED)
        target_link_libraries(bitpress::${name} INTERFACE "${${library}_LIBRARY}")
    endforeach()
endfunction()

bitpress_import(torch HEADER ATen/core/Tensor.h LIBRARIES torch_cpu c10)
bitpress_import(onnxruntime HEADER onnxruntime_cxx_api.h LIBRARIES onnxruntime
    SUFFIXES onnxruntime/core/session onnxruntime)
bitpress_import(minizip HEADER mz_zip_rw.h LIBRARIES minizip SUFFIXES minizip minizip-ng)
bitpress_import(turbojpeg HEADER turbojpeg.h LIBRARIES turbojpeg)
bitpress_import(tiff HEADER tiffio.h LIBRARIES tiff)
bitpress_import(webp HEADER webp/decode.h LIBRARIES webp)

if(BITPRESS_BUILD_WINDOW OR BITPRESS_BUILD_TESTS)
    find_package(Qt6 6.8 REQUIRED
        COMPONENTS Widgets Concurrent Svg PrintSupport Test LinguistTools)
endif()
if(BITPRESS_BUILD_WINDOW)
    include("${CMAKE_CURRENT_LIST_DIR}/QCustomPlot.cmake")
endif()
