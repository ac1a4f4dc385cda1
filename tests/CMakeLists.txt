# Two C++ programs, because each link against LibTorch is slow, and pytest, in which
# PyTorch and ONNX Runtime judge what the command line writes.
set(fixtures "${CMAKE_CURRENT_BINARY_DIR}/fixtures")

# Test code runs once, so optimizing it costs more time than it saves.
add_library(test_options INTERFACE)
target_link_libraries(test_options INTERFACE bitpress_options)
target_compile_options(test_options INTERFACE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)

function(bitpress_test_program name folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    qt_add_executable(${name} ${sources})
    set_target_properties(${name} PROPERTIES AUTOMOC ON)
    bitpress_group_sources(${name} ${sources})
    target_include_directories(${name} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(${name} PRIVATE test_support test_options ${ARGN})
    add_dependencies(${name} bitpress_resources bitpress_helpers)
    add_dependencies(lint-inputs ${name}_autogen)
    if(folder STREQUAL "ui")
        set(only_failures -silent) # the offscreen plugin's warnings would bury them
    endif()
    add_test(NAME ${name} COMMAND ${name} ${only_failures})
    set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED models
        ENVIRONMENT "BITPRESS_FIXTURES=${fixtures};QT_QPA_PLATFORM=offscreen")
endfunction()

add_library(test_support STATIC support/support.cpp)
target_include_directories(test_support PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC bitpress::engine Qt6::Test PRIVATE test_options)

add_test(NAME fixtures
    COMMAND "${BITPRESS_PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/support/make_fixtures.py" "${fixtures}")
set_tests_properties(fixtures PROPERTIES FIXTURES_SETUP models)

bitpress_test_program(engine_tests engine fuzz_targets)
target_precompile_headers(engine_tests PRIVATE <QTest> <complex> <filesystem> <nlohmann/json.hpp>)
if(BITPRESS_BUILD_WINDOW)
    bitpress_test_program(window_tests ui bitpress_ui bitpress_cli)
    target_precompile_headers(window_tests PRIVATE
        <QtWidgets> <QTest> <complex> <filesystem> <nlohmann/json.hpp>)
    add_dependencies(window_tests bitpress-cli)

    set(pool_start _ZN11QThreadPool5startEP9QRunnablei) # QThreadPool::start(QRunnable*, int)
    add_library(pool_handover OBJECT stress/pool_handover.cpp)
    target_compile_definitions(pool_handover PRIVATE POOL_START="${pool_start}")
    target_link_libraries(pool_handover PRIVATE Qt6::Core bitpress_options)
    if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize=thread")
        target_link_libraries(window_tests PRIVATE pool_handover)
        target_link_options(window_tests PRIVATE "LINKER:--wrap=${pool_start}")
    endif()
endif()

qt_add_executable(library_tests library/library_test.cpp)
set_target_properties(library_tests PROPERTIES AUTOMOC ON)
target_link_libraries(library_tests PRIVATE Bitpress::Bitpress Qt6::Test test_options)
add_dependencies(lint-inputs library_tests_autogen)
add_test(NAME library_tests COMMAND library_tests)

# For the linters; cli/test_installed.py builds it against the installed package.
add_library(compress_example OBJECT "${PROJECT_SOURCE_DIR}/examples/compress/compress.cpp")
target_link_libraries(compress_example PRIVATE Bitpress::Bitpress bitpress_options)

# In two processes, since most of the time goes to Python on one core.
add_test(NAME cli_tests COMMAND "${BITPRESS_PYTHON}" -m pytest -q -n 2 --dist worksteal
    "${CMAKE_CURRENT_SOURCE_DIR}/cli")
set_tests_properties(cli_tests PROPERTIES FIXTURES_REQUIRED models COST 10
    ENVIRONMENT "BITPRESS_FIXTURES=${fixtures};BITPRESS_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

# Lets Python compare the engine's tensors with its own.
foreach(name dump_tensors import_onnx lower_model)
    add_executable(${name} support/${name}.cpp)
    target_link_libraries(${name} PRIVATE bitpress::engine test_options)
endforeach()

# For the tests of faults and of old files.
add_executable(resave_project support/resave_project.cpp)
target_link_libraries(resave_project PRIVATE bitpress::engine test_options)
add_library(inject_fault MODULE support/inject_fault.cpp)
target_link_libraries(inject_fault PRIVATE bitpress_options ${CMAKE_DL_LIBS})
set_target_properties(inject_fault PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

if(BITPRESS_BUILD_WINDOW)
    qt_add_executable(time_window acceptance/time_window.cpp)
    target_link_libraries(time_window PRIVATE bitpress_ui bitpress_options)
endif()
