cmake_minimum_required(VERSION 3.25)
project(nqueens
  VERSION 1.0.0
  DESCRIPTION "Counts N-Queens solutions exactly, and solves the problem's relatives"
  LANGUAGES CXX)

# As part of another project, only the library is built.
option(NQUEENS_BUILD_CLI "Build the programs" ${PROJECT_IS_TOP_LEVEL})
option(NQUEENS_BUILD_MPI "Build nqueens-mpi too, if MPI is found" ON)
option(NQUEENS_BUILD_TESTS "Build the tests" OFF)
option(NQUEENS_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(NQUEENS_INSTALL "Add the rules to install and to package" ${PROJECT_IS_TOP_LEVEL})
option(NQUEENS_UNITY "Compile each folder as one unit" ON)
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
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 gives this for sound uses of std::string: its bug 105329.
  target_compile_options(nqueens_options INTERFACE -Wno-restrict)
endif()

# Compiles each folder of a target as one unit. Its files share most of their headers, so this
# halves the time to build and to lint.
function(nqueens_unite_folders target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "in_${folder}" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${NQUEENS_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

find_package(TBB 2021.6 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(ZLIB REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(hwy REQUIRED)

add_subdirectory(kernels)
add_subdirectory(engine)
if(NQUEENS_BUILD_CLI)
  add_subdirectory(engine/cli)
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
