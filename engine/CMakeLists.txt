set(sources
  core/board/attacks.cpp
  core/board/board.cpp
  core/board/fault.cpp
  core/board/names.cpp
  core/board/outlook.cpp
  core/board/piece.cpp
  core/board/puzzle.cpp
  core/board/row_board.cpp
  core/board/rules.cpp
  core/board/symmetry.cpp
  core/board/turn.cpp
  core/count/monte_carlo.cpp
  core/count/checks.cpp
  core/count/count.cpp
  core/count/counting.cpp
  core/count/estimate.cpp
  core/count/timing.cpp
  core/job/job.cpp
  core/job/question.cpp
  core/job/square_table.cpp
  core/journal/audit.cpp
  core/journal/format.cpp
  core/journal/journal_file.cpp
  core/journal/ledger.cpp
  core/journal/merge.cpp
  core/journal/status.cpp
  core/plan/plain.cpp
  core/plan/plan.cpp
  core/plan/simple_plan.cpp
  core/plan/sum_plan.cpp
  core/run/crew.cpp
  core/run/machine.cpp
  core/run/memory.cpp
  core/run/ranks.cpp
  core/run/runner.cpp
  core/run/session.cpp
  core/run/shard.cpp
  core/run/shares.cpp
  core/system/cpus.cpp
  core/system/file.cpp
  core/system/limits.cpp
  core/system/setting.cpp
  core/system/topology.cpp
  methods/approx/descent.cpp
  methods/approx/remainder.cpp
  methods/method.cpp
  methods/plans.cpp
  methods/search/cover.cpp
  methods/search/cover_search.cpp
  methods/search/cover_tasks.cpp
  methods/sliced_plan.cpp
  methods/split/counter/blocks.cpp
  methods/split/counter/cost.cpp
  methods/split/counter/counter.cpp
  methods/split/counter/dense_join.cpp
  methods/split/counter/listing.cpp
  methods/split/counter/prefix.cpp
  methods/split/counter/probe_cache.cpp
  methods/split/counter/probes.cpp
  methods/split/counter/quarter.cpp
  methods/split/counter/row_tree.cpp
  methods/split/counter/sparse_join.cpp
  methods/split/counter/targets.cpp
  methods/split/counter/tuning.cpp
  methods/split/layer.cpp
  methods/split/lines.cpp
  methods/split/plain.cpp
  methods/split/plans/difference.cpp
  methods/split/plans/first_plan.cpp
  methods/split/plans/first_rule.cpp
  methods/split/plans/sample.cpp
  methods/split/plans/second_plan.cpp
  methods/split/plans/second_rule.cpp
  methods/split/plans/shared_plan.cpp
  methods/split/split_plan.cpp
  methods/tree/cross.cpp
  methods/tree/fixed_plan.cpp
  methods/tree/tree_plan.cpp
  extras/measure/bench.cpp
  extras/measure/compare.cpp
  extras/measure/peers.cpp
  extras/measure/pinning.cpp
  extras/measure/references.cpp
  extras/measure/report.cpp
  extras/measure/report_reader.cpp
  extras/measure/score.cpp
  extras/measure/stress.cpp
  extras/measure/work.cpp
  extras/measure/workload.cpp
  extras/notation/chess.cpp
  extras/notation/csplib.cpp
  extras/notation/grid.cpp
  extras/notation/lines.cpp
  extras/notation/number_square.cpp
  extras/notation/numbers.cpp
  extras/notation/reader.cpp
  extras/notation/structure.cpp
  extras/notation/table.cpp
  extras/notation/text.cpp
  extras/notation/value.cpp
  extras/notation/writer.cpp
  extras/picture/diagram.cpp
  extras/picture/heat_map.cpp
  extras/picture/svg.cpp
  extras/solve/construct.cpp
  extras/solve/find.cpp
  extras/solve/repair.cpp
  extras/solve/row_list.cpp
  extras/solve/solve.cpp
  extras/study/squares.cpp
  extras/study/stats.cpp
  extras/study/trace.cpp
  extras/variants/attack_graph.cpp
  extras/variants/domination.cpp
  extras/variants/graph_search.cpp
  extras/variants/pawn_search.cpp
  extras/variants/variant.cpp
  c/c_api.cpp)

add_library(nqueens_dependencies INTERFACE)
target_link_libraries(nqueens_dependencies
  INTERFACE nqueens_options TBB::tbb fmt::fmt ZLIB::ZLIB nlohmann_json::nlohmann_json)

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
  c/ core/count/ core/job/ core/journal/ core/plan/plain core/run/machine core/system/ methods/method methods/plans methods/sliced_plan
  methods/split/plans/ methods/split/plain methods/split/split_plan methods/split/counter/cost methods/split/counter/tuning
  extras/measure/ extras/notation/csplib extras/notation/number_square extras/picture/heat_map extras/picture/svg extras/study/)
nqueens_optimise_lightly(nqueens_cold)
nqueens_add_part(nqueens_methods methods/)
nqueens_add_part(nqueens_notation extras/notation/ extras/picture/)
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
target_link_libraries(nqueens PRIVATE TBB::tbb fmt::fmt ZLIB::ZLIB)
if(NOT BUILD_SHARED_LIBS)
  # A project that has only C links with the C compiler, which leaves out the C++ runtime.
  set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
  target_link_libraries(nqueens INTERFACE "$<$<LINK_LANGUAGE:C>:${runtime}>")
endif()

# The reference results are compiled in, so that a program that is copied elsewhere still has them.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS extras/measure/references.jsonl)
file(READ extras/measure/references.jsonl references HEX)
string(REGEX REPLACE "(..)" "'\\\\x\\1'," references "${references}")
file(CONFIGURE OUTPUT generated/references.inc CONTENT "@references@\n" @ONLY)
target_include_directories(nqueens_cold PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")

# hwloc is loaded on demand, so only its headers are needed. A program that must carry all that it
# uses can link it instead.
find_path(NQUEENS_HWLOC_INCLUDE hwloc.h REQUIRED)
set(NQUEENS_LINK_HWLOC "" CACHE STRING "Libraries that supply hwloc, to link in place of loading it")
target_include_directories(nqueens_dependencies SYSTEM INTERFACE "${NQUEENS_HWLOC_INCLUDE}")
target_link_libraries(nqueens_dependencies INTERFACE ${NQUEENS_LINK_HWLOC} ${CMAKE_DL_LIBS})
target_link_libraries(nqueens PRIVATE ${NQUEENS_LINK_HWLOC} ${CMAKE_DL_LIBS})
if(NQUEENS_LINK_HWLOC)
  target_compile_definitions(nqueens_cold PRIVATE NQUEENS_LINKS_HWLOC)
endif()

# iconv is part of the C library, but a prefix such as conda's may put GNU libiconv's header first.
find_library(NQUEENS_ICONV iconv)
if(NQUEENS_ICONV)
  target_link_libraries(nqueens_dependencies INTERFACE "${NQUEENS_ICONV}")
  target_link_libraries(nqueens PRIVATE "${NQUEENS_ICONV}")
endif()

set_target_properties(nqueens PROPERTIES
  LINKER_LANGUAGE CXX
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR})

# Hidden visibility alone would still export the standard library's templates.
if(BUILD_SHARED_LIBS)
  target_link_options(nqueens PRIVATE "LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map")
endif()
