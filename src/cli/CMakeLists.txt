file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(bitpress-cli ${sources})
target_link_libraries(bitpress-cli PRIVATE bitpress_options bitpress::engine CLI11::CLI11)
add_dependencies(bitpress-cli bitpress_helpers)
