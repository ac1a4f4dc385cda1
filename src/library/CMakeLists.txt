# Shared, so that a program which links it need not find any of the engine's libraries.
add_library(bitpress_library SHARED bitpress.cpp)
add_library(Bitpress::Bitpress ALIAS bitpress_library)
target_sources(bitpress_library PUBLIC FILE_SET HEADERS BASE_DIRS "${PROJECT_SOURCE_DIR}/include"
    FILES "${PROJECT_SOURCE_DIR}/include/bitpress/bitpress.h")
target_compile_features(bitpress_library PUBLIC cxx_std_20)
target_link_libraries(bitpress_library PRIVATE bitpress_options bitpress::engine)
target_link_options(bitpress_library PRIVATE
    "$<$<PLATFORM_ID:Linux>:LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map>")
# A linker with a sysroot, such as conda's, does not follow the library's own search path.
cmake_path(GET torch_cpu_LIBRARY PARENT_PATH dependencies)
target_link_options(bitpress_library INTERFACE
    "$<$<PLATFORM_ID:Linux>:LINKER:-rpath-link,${dependencies}>")
set_target_properties(bitpress_library PROPERTIES
    OUTPUT_NAME bitpress EXPORT_NAME Bitpress LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib"
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
