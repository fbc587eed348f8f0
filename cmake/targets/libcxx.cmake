# Linux with Clang and its libc++, which are what macOS has. scripts/cross makes these tools, which call zig.
cmake_path(SET tools NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../build/zig/x86_64-linux-gnu")
set(CMAKE_C_COMPILER "${tools}/cc")
set(CMAKE_CXX_COMPILER "${tools}/c++")
set(CMAKE_AR "${tools}/ar" CACHE FILEPATH "")
set(CMAKE_RANLIB "${tools}/ranlib" CACHE FILEPATH "")
set(CMAKE_CXX_FLAGS_INIT -mcpu=x86_64+evex512) # Otherwise zig forbids 512-bit vectors in every function.
