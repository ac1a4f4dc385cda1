cmake_minimum_required(VERSION 3.28)
project(CompressExample LANGUAGES CXX)

set(BITPRESS_GIT "" CACHE STRING "A git URL to build Bitpress from; empty for an installed one")
if(BITPRESS_GIT)
    include(FetchContent)
    FetchContent_Declare(Bitpress GIT_REPOSITORY "${BITPRESS_GIT}" GIT_TAG main)
    FetchContent_MakeAvailable(Bitpress)
else()
    find_package(Bitpress 0.1 REQUIRED)
endif()

add_executable(compress compress.cpp)
target_link_libraries(compress PRIVATE Bitpress::Bitpress)
