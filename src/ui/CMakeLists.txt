file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
file(GLOB icons CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/icons/*.svg")

# A library, so that the tests can drive the real window.
qt_add_library(bitpress_ui STATIC ${sources})
set_target_properties(bitpress_ui PROPERTIES AUTOMOC ON)
bitpress_group_sources(bitpress_ui ${sources})
qt_add_resources(bitpress_ui icons PREFIX / BASE "${PROJECT_SOURCE_DIR}/resources" FILES ${icons})
file(GLOB licences CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/LICENSES/*")
qt_add_resources(bitpress_ui licences PREFIX / BASE "${PROJECT_SOURCE_DIR}"
    FILES "${PROJECT_SOURCE_DIR}/LICENSE" ${licences})
file(GLOB catalogues CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/translations/*.ts")
qt_add_lrelease(TS_FILES ${catalogues} QM_FILES_OUTPUT_VARIABLE compiled OPTIONS -silent)
qt_add_resources(bitpress_ui translations PREFIX /i18n BASE "${CMAKE_CURRENT_BINARY_DIR}" FILES ${compiled})
target_link_libraries(bitpress_ui
    PUBLIC bitpress::engine Qt6::Widgets Qt6::Concurrent Qt6::Svg bitpress::qcustomplot
    PRIVATE bitpress_options)
# Text that skips tr() does not compile.
target_compile_definitions(bitpress_ui PRIVATE QT_NO_CAST_FROM_ASCII)
target_precompile_headers(bitpress_ui PRIVATE <QtWidgets> <complex> <filesystem> <set> <thread>)

qt_add_executable(bitpress main.cpp)
target_link_libraries(bitpress PRIVATE bitpress_ui bitpress_options)
add_dependencies(bitpress bitpress_helpers)
