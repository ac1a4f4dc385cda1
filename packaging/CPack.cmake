# Packs the finished tree $BITPRESS_TREE, which package.py has put together.
set(CPACK_PACKAGE_NAME bitpress)
set(CPACK_PACKAGE_VERSION "$ENV{BITPRESS_VERSION}")
set(CPACK_PACKAGE_FILE_NAME "bitpress-${CPACK_PACKAGE_VERSION}-linux-x86_64")
set(CPACK_PACKAGE_CONTACT "$ENV{BITPRESS_MAINTAINER}")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "makes trained models smaller and faster")
set(CPACK_PACKAGE_DESCRIPTION
"Quantizes and prunes a model, shows what that costs in accuracy, and exports
it for ONNX Runtime, PyTorch, llama.cpp, OpenVINO, TensorRT or ExecuTorch.
It has a window and a command line, and brings its own Qt, LibTorch,
ONNX Runtime and Python.")
set(CPACK_INSTALLED_DIRECTORIES "$ENV{BITPRESS_TREE};.")
set(CPACK_INCLUDE_TOPLEVEL_DIRECTORY OFF)
set(CPACK_THREADS 0)

set(CPACK_STGZ_HEADER_FILE "${CMAKE_CURRENT_LIST_DIR}/linux/installer-header.sh")
set(CPACK_RESOURCE_FILE_LICENSE "${CMAKE_CURRENT_LIST_DIR}/../LICENSE")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE amd64)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6 (>= 2.34)")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "fonts-noto-cjk, openssh-client")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA
    "${CMAKE_CURRENT_LIST_DIR}/linux/postinst" "${CMAKE_CURRENT_LIST_DIR}/linux/prerm")
# zstd would be quicker, but Debian's archive and lintian refuse it.
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
