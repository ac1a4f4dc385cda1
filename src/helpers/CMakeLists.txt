# Programs that the engine starts, for work that cannot be done in its own process.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec/bitpress")

add_executable(memory-meter memory_meter.cpp)
target_link_libraries(memory-meter PRIVATE bitpress_options bitpress::engine)
add_dependencies(bitpress_helpers memory-meter)

if(BITPRESS_BUILD_WINDOW)
    add_executable(pdf-printer pdf_printer.cpp)
    target_link_libraries(pdf-printer PRIVATE bitpress_options Qt6::Gui Qt6::Svg)
    add_dependencies(bitpress_helpers pdf-printer)
endif()
