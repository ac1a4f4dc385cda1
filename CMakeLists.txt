cmake_minimum_required(VERSION 3.28)
project(Bitpress VERSION 0.2.0 LANGUAGES CXX)

option(BITPRESS_BUILD_WINDOW "Build the desktop program" ${PROJECT_IS_TOP_LEVEL})
option(BITPRESS_BUILD_CLI "Build the command line" ${PROJECT_IS_TOP_LEVEL})
option(BITPRESS_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(BITPRESS_BUILD_FUZZER "Build the fuzzer, which needs clang" OFF)
find_program(BITPRESS_PYTHON NAMES python3 python DOC "The bridge's default interpreter")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

# Ninja's default of cores + 2 only makes LibTorch's heavy headers compete for memory.
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
set_property(GLOBAL APPEND PROPERTY JOB_POOLS compile=${cores})
set(CMAKE_JOB_POOL_COMPILE compile)

include(cmake/Dependencies.cmake)
include(cmake/Unity.cmake)

add_library(bitpress_options INTERFACE)
target_include_directories(bitpress_options INTERFACE "${PROJECT_SOURCE_DIR}/src")
target_compile_options(bitpress_options INTERFACE
    $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Wall -Wextra -Wpedantic -Wshadow -Wconversion
        -Wno-sign-conversion -Wno-missing-field-initializers>
    $<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>)

# The programs find their resources in ../share/bitpress, built or installed.
add_custom_target(bitpress_resources
    COMMAND "${CMAKE_COMMAND}" -E copy_directory_if_different
        "${PROJECT_SOURCE_DIR}/src/bridge" "${PROJECT_BINARY_DIR}/share/bitpress/bridge"
    COMMAND "${CMAKE_COMMAND}" -E copy_directory_if_different
        "${PROJECT_SOURCE_DIR}/resources/example" "${PROJECT_BINARY_DIR}/share/bitpress/example"
    COMMAND "${CMAKE_COMMAND}" -E copy_directory_if_different
        "${PROJECT_SOURCE_DIR}/resources/loaders" "${PROJECT_BINARY_DIR}/share/bitpress/loaders"
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different
        "${PROJECT_SOURCE_DIR}/resources/prompts.txt" "${PROJECT_BINARY_DIR}/share/bitpress"
    COMMENT "Copying the resources"
    VERBATIM)

# What clang-tidy needs generated before it can parse the sources.
add_custom_target(lint-inputs)

add_custom_target(bitpress_helpers)

add_subdirectory(src/engine)
add_subdirectory(src/library)
if(BITPRESS_BUILD_CLI OR BITPRESS_BUILD_WINDOW)
    add_subdirectory(src/helpers)
endif()
if(BITPRESS_BUILD_CLI)
    add_subdirectory(src/cli)
endif()
if(BITPRESS_BUILD_WINDOW)
    add_subdirectory(src/ui)
endif()
if(BITPRESS_BUILD_TESTS OR BITPRESS_BUILD_FUZZER)
    add_subdirectory(tests/fuzz)
endif()
if(BITPRESS_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(benchmarks)
endif()
include(cmake/Install.cmake)
