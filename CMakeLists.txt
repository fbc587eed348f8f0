cmake_minimum_required(VERSION 3.25)
project(nqueens
  VERSION 1.2.0
  DESCRIPTION "Counts N-Queens solutions exactly, and solves the problem's relatives"
  LANGUAGES CXX)

# As part of another project, only the library is built.
option(NQUEENS_BUILD_CLI "Build the programs" ${PROJECT_IS_TOP_LEVEL})
option(NQUEENS_BUILD_MPI "Build nqueens-mpi too, if MPI is found" ON)
option(NQUEENS_BUILD_PYTHON "Build the Python package, with the program inside it" OFF)
set(NQUEENS_TARGET "" CACHE STRING "A file of cmake/targets, as scripts/cross and scripts/wheel set it")
option(NQUEENS_BUILD_TESTS "Build the tests" OFF)
option(NQUEENS_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(NQUEENS_INSTALL "Add the rules to install and to package" ${PROJECT_IS_TOP_LEVEL})
option(NQUEENS_UNITY "Compile many files as one unit" ON)
option(NQUEENS_WERROR "Treat warnings as errors" $ENV{NQUEENS_WERROR})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The type of build" FORCE)
endif()

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

include(GNUInstallDirs)

# What every target of ours is compiled with.
add_library(nqueens_options INTERFACE)
target_compile_features(nqueens_options INTERFACE cxx_std_20)
target_include_directories(nqueens_options INTERFACE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/engine/include")
target_compile_options(nqueens_options INTERFACE
  -Wall -Wextra -Wpedantic -Wnon-virtual-dtor $<$<BOOL:${NQUEENS_WERROR}>:-Werror>)
# Arm would otherwise fuse multiplications with additions, and a seed would give other estimates there.
target_compile_options(nqueens_options INTERFACE -ffp-contract=off)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 gives this for sound uses of std::string: its bug 105329.
  target_compile_options(nqueens_options INTERFACE -Wno-restrict)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC then collects its garbage more rarely. That saves a tenth of its time, and makes the same code.
  target_compile_options(nqueens_options INTERFACE --param=ggc-min-heapsize=524288)
endif()

# Compiles a target's files as one unit. Each unit spends seconds on the same headers and templates,
# so a few large ones build fastest.
function(nqueens_compile_as_one target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${NQUEENS_UNITY} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# A user's first run waits for the compiler, so code that is not hot gets only its light effort.
function(nqueens_optimise_lightly target)
  target_compile_options(${target} PRIVATE
    "$<$<CONFIG:Release>:-O1;$<$<CXX_COMPILER_ID:GNU>:--param=max-inline-insns-single=8>>")
endfunction()

include(cmake/System.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(kernels)
add_subdirectory(engine)
if(NQUEENS_BUILD_CLI OR NQUEENS_BUILD_PYTHON)
  add_subdirectory(engine/cli)
endif()
if(NQUEENS_TARGET)
  include(cmake/Archive.cmake)
endif()
if(NQUEENS_BUILD_PYTHON)
  add_subdirectory(engine/python)
endif()
if(NQUEENS_INSTALL)
  include(cmake/Install.cmake)
endif()
if(NQUEENS_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
if(NQUEENS_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
