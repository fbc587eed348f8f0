# The least version of each thing that the build needs. The README has the same list for users.
set(least_GNU 12)
set(least_Clang 19)
if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS "${least_${CMAKE_CXX_COMPILER_ID}}")
  message(FATAL_ERROR "nqueens needs at least GCC ${least_GNU} or Clang ${least_Clang}, "
    "and this compiler is version ${CMAKE_CXX_COMPILER_VERSION}")
endif()

# A target of scripts/cross carries all that it uses, so its libraries are built for it.
if(NQUEENS_TARGET)
  set(dependencies "${PROJECT_BINARY_DIR}/dependencies")
  execute_process(COMMAND "${CMAKE_COMMAND}" -E env "CC=${CMAKE_C_COMPILER}" "AR=${CMAKE_AR}" "RANLIB=${CMAKE_RANLIB}"
      "${PROJECT_SOURCE_DIR}/scripts/dependencies" "${CMAKE_TOOLCHAIN_FILE}" "${dependencies}"
    COMMAND_ERROR_IS_FATAL ANY)
  set(CMAKE_FIND_ROOT_PATH "${dependencies}")
  list(PREPEND CMAKE_PREFIX_PATH "${dependencies}")
  foreach(kind INCLUDE LIBRARY PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
  endforeach()
endif()

find_package(Threads REQUIRED) # Before glibc 2.34 they are in a library of their own.
find_package(TBB 2021.6 REQUIRED)
find_package(fmt 9.1 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(ZLIB 1.2.9 REQUIRED)

# Only Highway's headers are used: kernels/kernels.cpp says why.
find_path(NQUEENS_HWY_INCLUDE hwy/highway.h REQUIRED)
foreach(header base highway)
  file(STRINGS "${NQUEENS_HWY_INCLUDE}/hwy/${header}.h" numbers REGEX "^#define HWY_(MAJOR|MINOR|PATCH) ")
  list(APPEND hwy_numbers ${numbers})
endforeach()
string(REGEX MATCHALL "[0-9]+" hwy_numbers "${hwy_numbers}")
list(JOIN hwy_numbers . hwy_version)
if(hwy_version VERSION_LESS 1.0.3)
  message(FATAL_ERROR "nqueens needs at least Highway 1.0.3, and ${NQUEENS_HWY_INCLUDE}/hwy is older")
endif()

# hwloc has no CMake package. On Linux it is loaded on demand, so only its headers are needed.
find_path(NQUEENS_HWLOC_INCLUDE hwloc.h REQUIRED)
file(STRINGS "${NQUEENS_HWLOC_INCLUDE}/hwloc.h" hwloc_api REGEX "^#define HWLOC_API_VERSION ")
string(REGEX MATCH "0x[0-9a-fA-F]+" hwloc_api "${hwloc_api}")
if(hwloc_api STRLESS "0x00020400")
  message(FATAL_ERROR "nqueens needs at least hwloc 2.4, and ${NQUEENS_HWLOC_INCLUDE}/hwloc.h is older")
endif()

if(NQUEENS_TARGET OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  find_library(NQUEENS_LINK_HWLOC hwloc REQUIRED)
endif()

if(NQUEENS_BUILD_CLI OR NQUEENS_BUILD_PYTHON)
  find_package(CLI11 2.1 REQUIRED)
endif()
if(NQUEENS_BUILD_TESTS AND NQUEENS_TARGET)
  add_library(doctest::doctest INTERFACE IMPORTED) # Its one header lies beside the others.
elseif(NQUEENS_BUILD_TESTS)
  find_package(doctest 2.4.9 REQUIRED)
endif()
if(NQUEENS_BUILD_BENCHMARKS)
  find_package(benchmark 1.7 REQUIRED)
endif()
