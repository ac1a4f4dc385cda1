file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")

# A library, so that the tests can run a command with kinds of their own in the tables.
add_library(bitpress_cli STATIC ${sources})
bitpress_group_sources(bitpress_cli ${sources})
target_link_libraries(bitpress_cli PUBLIC bitpress::engine PRIVATE bitpress_options CLI11::CLI11)

add_executable(bitpress-cli main.cpp)
target_link_libraries(bitpress-cli PRIVATE bitpress_options bitpress_cli)
add_dependencies(bitpress-cli bitpress_helpers)
