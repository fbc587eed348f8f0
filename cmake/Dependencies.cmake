# The least version of each thing that the build needs. The README has the same list for users.
set(least_GNU 12)
set(least_Clang 19)
if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS "${least_${CMAKE_CXX_COMPILER_ID}}")
  message(FATAL_ERROR "nqueens needs at least GCC ${least_GNU} or Clang ${least_Clang}, "
    "and this compiler is version ${CMAKE_CXX_COMPILER_VERSION}")
endif()

find_package(Threads REQUIRED) # Before glibc 2.34 they are in a library of their own.
find_package(TBB 2021.6 REQUIRED)
find_package(hwy 1.0.3 REQUIRED)
find_package(fmt 9.1 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(ZLIB 1.2.9 REQUIRED)

# hwloc has no CMake package. It is loaded on demand, so only its headers are needed.
find_path(NQUEENS_HWLOC_INCLUDE hwloc.h REQUIRED)
file(STRINGS "${NQUEENS_HWLOC_INCLUDE}/hwloc.h" hwloc_api REGEX "^#define HWLOC_API_VERSION ")
string(REGEX MATCH "0x[0-9a-fA-F]+" hwloc_api "${hwloc_api}")
if(hwloc_api STRLESS "0x00020400")
  message(FATAL_ERROR "nqueens needs at least hwloc 2.4, and ${NQUEENS_HWLOC_INCLUDE}/hwloc.h is older")
endif()

if(NQUEENS_BUILD_CLI OR NQUEENS_BUILD_PYTHON)
  find_package(CLI11 2.1 REQUIRED)
endif()
if(NQUEENS_BUILD_TESTS)
  find_package(doctest 2.4.9 REQUIRED)
endif()
if(NQUEENS_BUILD_BENCHMARKS)
  find_package(benchmark 1.7 REQUIRED)
endif()
