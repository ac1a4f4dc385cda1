# The folders are fixed, because the engine finds its resources from where its own file lies.
# Components: "programs" and "resources" go into the installers; "library" needs "resources".
include(CMakePackageConfigHelpers)

set(desktop "${PROJECT_SOURCE_DIR}/packaging/linux")

install(DIRECTORY src/bridge resources/example resources/loaders DESTINATION share/bitpress
    COMPONENT resources PATTERN __pycache__ EXCLUDE)
install(FILES resources/prompts.txt DESTINATION share/bitpress COMPONENT resources)
install(FILES LICENSE DESTINATION share/doc/bitpress RENAME copyright COMPONENT resources)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/bitpress COMPONENT resources)
install(DIRECTORY docs LICENSES DESTINATION share/doc/bitpress COMPONENT resources)

install(TARGETS bitpress_library EXPORT Bitpress
    LIBRARY DESTINATION lib COMPONENT library FILE_SET HEADERS DESTINATION include COMPONENT library)
install(EXPORT Bitpress FILE BitpressConfig.cmake NAMESPACE Bitpress::
    DESTINATION lib/cmake/Bitpress COMPONENT library)
write_basic_package_version_file(BitpressConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/BitpressConfigVersion.cmake" DESTINATION lib/cmake/Bitpress
    COMPONENT library)

if(TARGET memory-meter)
    install(TARGETS memory-meter DESTINATION libexec/bitpress COMPONENT programs)
endif()

if(BITPRESS_BUILD_CLI)
    install(TARGETS bitpress-cli DESTINATION bin COMPONENT programs)

    # From the program itself, so that they cannot fall behind it.
    function(bitpress_install_output path)
        install(CODE "
            set(file \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${path}\")
            cmake_path(GET file PARENT_PATH folder)
            file(MAKE_DIRECTORY \"\${folder}\")
            execute_process(COMMAND \"$<TARGET_FILE:bitpress-cli>\" ${ARGN}
                OUTPUT_FILE \"\${file}\" COMMAND_ERROR_IS_FATAL ANY)
            list(APPEND CMAKE_INSTALL_MANIFEST_FILES \"\${CMAKE_INSTALL_PREFIX}/${path}\")"
            COMPONENT programs)
    endfunction()
    bitpress_install_output(share/man/man1/bitpress-cli.1 man-page)
    bitpress_install_output(share/bash-completion/completions/bitpress-cli "completion bash")
    bitpress_install_output(share/zsh/vendor-completions/_bitpress-cli "completion zsh")
    bitpress_install_output(share/fish/vendor_completions.d/bitpress-cli.fish "completion fish")
endif()

if(BITPRESS_BUILD_WINDOW)
    set_property(TARGET bitpress APPEND PROPERTY INSTALL_RPATH "$ORIGIN/../lib/bitpress")
    install(TARGETS bitpress DESTINATION bin COMPONENT programs)
    install(TARGETS pdf-printer DESTINATION libexec/bitpress COMPONENT programs)
    file(GLOB plotting "${PROJECT_BINARY_DIR}/qcustomplot/*.so.*")
    install(FILES ${plotting} DESTINATION lib/bitpress COMPONENT programs)

    set(id org.bitpress.Bitpress)
    install(FILES "${desktop}/${id}.desktop" DESTINATION share/applications COMPONENT programs)
    install(FILES "${desktop}/${id}.metainfo.xml" DESTINATION share/metainfo COMPONENT programs)
    install(FILES "${desktop}/${id}.xml" DESTINATION share/mime/packages COMPONENT programs)
    install(FILES "${desktop}/bitpress.1" DESTINATION share/man/man1 COMPONENT programs)
    install(FILES resources/icons/bitpress.svg DESTINATION share/icons/hicolor/scalable/apps
        RENAME ${id}.svg COMPONENT programs)
endif()
