# The Python wheel, for any Linux with glibc 2.28. scripts/wheel installs this compiler.
cmake_path(SET tools NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../build/manylinux/bin")
set(CMAKE_C_COMPILER "${tools}/gcc")
set(CMAKE_CXX_COMPILER "${tools}/g++")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# Another module of the same process may have its own oneTBB or C++ library, so ours stay hidden.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc -s")
set(CMAKE_MODULE_LINKER_FLAGS_INIT "${CMAKE_EXE_LINKER_FLAGS_INIT} -Wl,--exclude-libs,ALL")
