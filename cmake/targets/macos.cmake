# A program for macOS on Apple's Arm CPUs. scripts/cross makes these tools, which call zig.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
cmake_path(SET tools NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../build/zig/aarch64-macos.13.0")
set(CMAKE_C_COMPILER "${tools}/cc")
set(CMAKE_CXX_COMPILER "${tools}/c++")
set(CMAKE_AR "${tools}/ar" CACHE FILEPATH "")
set(CMAKE_RANLIB "${tools}/ranlib" CACHE FILEPATH "")
set(CMAKE_INSTALL_NAME_TOOL false CACHE FILEPATH "Nothing here is a shared library")
