add_library(nqueens_commands OBJECT
  approx_command.cpp
  bench_command.cpp
  board_commands.cpp
  commands.cpp
  compare_command.cpp
  console.cpp
  count_command.cpp
  count_time.cpp
  estimate_command.cpp
  info_command.cpp
  invocation.cpp
  journal_commands.cpp
  manual_command.cpp
  measures.cpp
  parser.cpp
  program.cpp
  solution_commands.cpp
  stress_command.cpp
  study_commands.cpp
  tables.cpp
  values.cpp)
nqueens_add_system_sources(nqueens_commands ${NQUEENS_PROGRAM_SYSTEM_SOURCES})
nqueens_compile_as_one(nqueens_commands)
nqueens_optimise_lightly(nqueens_commands)
target_link_libraries(nqueens_commands
  PUBLIC nqueens nqueens_options fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
  PRIVATE CLI11::CLI11)

add_executable(nqueens_program main.cpp)
target_link_libraries(nqueens_program PRIVATE nqueens_commands)
set_target_properties(nqueens_program PROPERTIES OUTPUT_NAME nqueens)

# All that a user runs or installs, without the tests and the benchmarks.
add_custom_target(nqueens_programs DEPENDS nqueens_program)

if(NQUEENS_BUILD_MPI AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI 3.0 QUIET COMPONENTS CXX)
endif()
if(NQUEENS_BUILD_MPI AND MPI_CXX_FOUND)
  add_executable(nqueens_mpi mpi_main.cpp)
  target_link_libraries(nqueens_mpi PRIVATE nqueens_commands MPI::MPI_CXX)
  if(BUILD_SHARED_LIBS)
    # A shared library hides its own copy.
    target_sources(nqueens_mpi PRIVATE ../system/linux/cpus.cpp ../system/linux/limits.cpp)
  endif()
  nqueens_optimise_lightly(nqueens_mpi)
  set_target_properties(nqueens_mpi PROPERTIES OUTPUT_NAME nqueens-mpi)
  add_dependencies(nqueens_programs nqueens_mpi)
endif()
