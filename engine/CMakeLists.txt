file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
list(FILTER sources EXCLUDE REGEX "^(cli/|python/|system/)")

add_library(nqueens_dependencies INTERFACE)
target_link_libraries(nqueens_dependencies
  INTERFACE nqueens_options Threads::Threads TBB::tbb fmt::fmt ZLIB::ZLIB nlohmann_json::nlohmann_json)

# The objects go into the library, and as `nqueens_engine` straight into the tests, which reach inside.
add_library(nqueens $<TARGET_OBJECTS:nqueens_kernels>)
add_library(nqueens_engine INTERFACE)
target_link_libraries(nqueens_engine INTERFACE nqueens_dependencies)

# Makes one unit of the sources whose paths start with any of the given patterns, unless an earlier
# part has taken them.
function(nqueens_add_part name)
  list(JOIN ARGN "|" starts)
  set(own ${sources})
  list(FILTER own INCLUDE REGEX "^(${starts})")
  list(REMOVE_ITEM sources ${own})
  set(sources ${sources} PARENT_SCOPE)
  add_library(${name} OBJECT ${own})
  nqueens_compile_as_one(${name})
  target_link_libraries(${name} PRIVATE nqueens_dependencies)
  target_sources(nqueens PRIVATE $<TARGET_OBJECTS:${name}>)
  target_link_libraries(nqueens_engine INTERFACE $<TARGET_OBJECTS:${name}>)
  add_dependencies(nqueens_engine ${name})
endfunction()

# The last part takes all that is left, so a new folder is fully optimised until it is named as cold.
nqueens_add_part(nqueens_cold
  c/ count/ journal/ planner/ plan/plain run/machine plan/frozen/sliced_plan
  methods/split/frozen/ methods/split/plans/ methods/split/plain methods/split/split_plan methods/split/counter/cost methods/split/counter/tactics
  tools/measure/ tools/notation/csplib tools/notation/number_square tools/picture/heat_map tools/picture/svg tools/study/)
nqueens_add_system_sources(nqueens_cold ${NQUEENS_SYSTEM_SOURCES})
nqueens_optimise_lightly(nqueens_cold)
nqueens_add_part(nqueens_methods methods/approx/ methods/cover/ methods/split/ methods/tree/ methods/turn/)
nqueens_add_part(nqueens_notation tools/notation/ tools/picture/)
nqueens_add_part(nqueens_hot ".")

# These two call the hot loops but hold few of them, and compile faster at this level.
foreach(part nqueens_methods nqueens_notation)
  target_compile_options(${part} PRIVATE $<$<CONFIG:Release>:-O2>)
endforeach()

add_library(nqueens::nqueens ALIAS nqueens)
target_compile_features(nqueens PUBLIC cxx_std_20)
target_include_directories(nqueens PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(nqueens PRIVATE Threads::Threads TBB::tbb fmt::fmt ZLIB::ZLIB)
if(NOT BUILD_SHARED_LIBS)
  # A project that has only C links with the C compiler, which leaves out the C++ runtime.
  set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
  target_link_libraries(nqueens INTERFACE "$<$<LINK_LANGUAGE:C>:${runtime}>")
endif()

# The reference results are compiled in, so that a program that is copied elsewhere still has them.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS tools/measure/references.jsonl)
file(READ tools/measure/references.jsonl references HEX)
string(REGEX REPLACE "(..)" "'\\\\x\\1'," references "${references}")
file(CONFIGURE OUTPUT generated/references.inc CONTENT "@references@\n" @ONLY)
target_include_directories(nqueens_cold PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")

# hwloc is loaded on demand. A program that must carry all that it uses can link it instead.
set(NQUEENS_LINK_HWLOC "" CACHE STRING "Libraries that supply hwloc, to link in place of loading it")
target_include_directories(nqueens_dependencies SYSTEM INTERFACE "${NQUEENS_HWLOC_INCLUDE}")
target_link_libraries(nqueens_dependencies INTERFACE ${NQUEENS_LINK_HWLOC} ${CMAKE_DL_LIBS})
target_link_libraries(nqueens PRIVATE ${NQUEENS_LINK_HWLOC} ${CMAKE_DL_LIBS})
if(NQUEENS_LINK_HWLOC)
  target_compile_definitions(nqueens_cold PRIVATE NQUEENS_LINKS_HWLOC)
endif()

set_target_properties(nqueens PROPERTIES
  LINKER_LANGUAGE CXX
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR})

# Hidden visibility alone would still export the standard library's templates.
if(BUILD_SHARED_LIBS)
  target_link_options(nqueens PRIVATE "LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map")
endif()
