# The objects go into the library, and straight into the tests, which reach inside.
add_library(nqueens_engine OBJECT
  board/attacks.cpp
  board/board.cpp
  board/fault.cpp
  board/names.cpp
  board/outlook.cpp
  board/piece.cpp
  board/puzzle.cpp
  board/row_board.cpp
  board/rules.cpp
  board/symmetry.cpp
  c/c_api.cpp
  count/count.cpp
  count/estimate.cpp
  job/job.cpp
  job/method.cpp
  journal/file.cpp
  journal/format.cpp
  journal/journal_file.cpp
  journal/ledger.cpp
  journal/review.cpp
  measure/bench.cpp
  measure/pinning.cpp
  measure/report.cpp
  measure/stress.cpp
  measure/workload.cpp
  notation/assembler.cpp
  notation/chess.cpp
  notation/csplib.cpp
  notation/grid.cpp
  notation/lines.cpp
  notation/lookahead.cpp
  notation/number_square.cpp
  notation/numbers.cpp
  notation/reader.cpp
  notation/structure.cpp
  notation/text.cpp
  notation/writer.cpp
  picture/diagram.cpp
  picture/svg.cpp
  plan/cross.cpp
  plan/fixed_plan.cpp
  plan/plan.cpp
  plan/simple_plan.cpp
  plan/sum_plan.cpp
  plan/tree_plan.cpp
  run/limits.cpp
  run/machine.cpp
  run/ranks.cpp
  run/runner.cpp
  run/session.cpp
  run/shard.cpp
  run/shares.cpp
  solve/construct.cpp
  solve/cover.cpp
  solve/cover_search.cpp
  solve/find.cpp
  solve/repair.cpp
  solve/row_list.cpp
  solve/solve.cpp
  split/line_sets.cpp
  split/listing.cpp
  split/probes.cpp
  split/quarter.cpp
  split/recipe.cpp
  split/schedule.cpp
  split/sides.cpp
  split/split_plan.cpp
  split/targets.cpp
  split/task_counter.cpp
  split/tuning.cpp
  study/squares.cpp
  study/stats.cpp
  study/trace.cpp
  variants/attack_graph.cpp
  variants/domination.cpp
  variants/graph_search.cpp
  variants/pawn_search.cpp
  variants/variant.cpp)
nqueens_unite_folders(nqueens_engine)
target_compile_definitions(nqueens_engine PRIVATE NQUEENS_VERSION="${PROJECT_VERSION}")
target_link_libraries(nqueens_engine
  PUBLIC nqueens_options TBB::tbb fmt::fmt ZLIB::ZLIB nlohmann_json::nlohmann_json)

add_library(nqueens $<TARGET_OBJECTS:nqueens_engine> $<TARGET_OBJECTS:nqueens_kernels>)
add_library(nqueens::nqueens ALIAS nqueens)
target_compile_features(nqueens PUBLIC cxx_std_20)
target_include_directories(nqueens PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(nqueens PRIVATE TBB::tbb fmt::fmt ZLIB::ZLIB)

# iconv is part of the C library, but a prefix such as conda's may put GNU libiconv's header first.
find_library(NQUEENS_ICONV iconv)
if(NQUEENS_ICONV)
  target_link_libraries(nqueens_engine PUBLIC "${NQUEENS_ICONV}")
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
