# The tests replay the targets without libFuzzer, which only the preset "fuzz" links.
add_library(fuzz_targets STATIC targets.cpp json_mutator.cpp)
target_include_directories(fuzz_targets PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(fuzz_targets PUBLIC bitpress::engine PRIVATE bitpress_options)

add_library(libfuzzer_entry OBJECT libfuzzer_entry.cpp)
target_link_libraries(libfuzzer_entry PUBLIC fuzz_targets PRIVATE bitpress_options)

if(BITPRESS_BUILD_FUZZER)
    add_executable(fuzz_parsers)
    target_link_libraries(fuzz_parsers PRIVATE libfuzzer_entry)
    target_link_options(fuzz_parsers PRIVATE -fsanitize=fuzzer)
endif()
