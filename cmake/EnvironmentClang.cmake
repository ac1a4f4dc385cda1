# A toolchain file: the clang of environment.yml, with the same standard library as its GCC.
set(prefix "$ENV{BITPRESS_PREFIX}")
set(triple x86_64-conda-linux-gnu)
set(CMAKE_CXX_COMPILER "${prefix}/bin/clang++-22")
set(CMAKE_AR "${prefix}/bin/${triple}-ar" CACHE FILEPATH "")
set(CMAKE_RANLIB "${prefix}/bin/${triple}-ranlib" CACHE FILEPATH "")
# Later releases name some templates otherwise than the GCC that built LibTorch.
set(CMAKE_CXX_FLAGS_INIT "--target=${triple} --gcc-toolchain=${prefix} \
--sysroot=${prefix}/${triple}/sysroot -fclang-abi-compat=17 -w")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-L${prefix}/lib -Wl,-rpath,${prefix}/lib")
