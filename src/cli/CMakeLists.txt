add_executable(bitpress-cli main.cpp commands.cpp console.cpp)
target_link_libraries(bitpress-cli PRIVATE bitpress_options bitpress::engine CLI11::CLI11)
