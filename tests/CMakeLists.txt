find_library(NQUEENS_HWLOC_LIBRARY hwloc REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *_test.cpp)
if(NQUEENS_TARGET OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # These need a shell, or Linux's own files. tests/outside/target runs the program in their place.
  set(is_portable ON)
  list(FILTER sources EXCLUDE REGEX "^(program/|measure/|run/run_|count/(approx|estimate)_|solve/solve_)")
endif()
add_executable(nqueens_tests ${sources} support/main.cpp)
set_target_properties(nqueens_tests PROPERTIES UNITY_BUILD ${NQUEENS_UNITY} UNITY_BUILD_BATCH_SIZE 8)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(nqueens_tests PRIVATE nqueens_engine nqueens_kernels doctest::doctest "${NQUEENS_HWLOC_LIBRARY}")
target_compile_definitions(nqueens_tests PRIVATE
  DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  DOCTEST_CONFIG_USE_STD_HEADERS
  NQUEENS_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures"
  NQUEENS_PROGRAMS="${PROJECT_BINARY_DIR}")
target_compile_options(nqueens_tests PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitize>:-O0> -Wno-sign-compare)
if(is_portable)
  foreach(suite board c count journal kernels notation plan run solve split study tables variants)
    add_test(NAME ${suite} COMMAND nqueens_tests --test-suite=${suite})
  endforeach()
  return()
endif()
add_dependencies(nqueens_tests nqueens_program nqueens_faulty)

# The program with faults planted in it, to show that the checks can fail. It is never installed.
add_executable(nqueens_faulty ../engine/cli/main.cpp faults/wrong_kernels.cpp
  "$<FILTER:$<TARGET_OBJECTS:nqueens_kernels>,EXCLUDE,supported\\.cpp>")
target_link_libraries(nqueens_faulty PRIVATE nqueens_commands nqueens_engine)
set_target_properties(nqueens_faulty PROPERTIES OUTPUT_NAME nqueens-faulty)

set(suites board c count journal kernels measure notation plan program run solve split study tables variants)
if(NOT CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  list(APPEND suites long exhaustive)
endif()
if(TARGET nqueens_mpi)
  list(APPEND suites mpi)
endif()
foreach(suite IN LISTS suites)
  add_test(NAME ${suite} COMMAND nqueens_tests --test-suite=${suite})
  set_tests_properties(${suite} PROPERTIES TIMEOUT 600 FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()

if(CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  # Only the parts that hold the readers get coverage for the fuzzer, since it slows code down.
  target_compile_options(nqueens_notation PRIVATE -fsanitize=fuzzer-no-link)
  target_compile_options(nqueens_cold PRIVATE -fsanitize=fuzzer-no-link)
  add_executable(nqueens_fuzzer fuzz/readers_fuzzer.cpp)
  target_link_libraries(nqueens_fuzzer PRIVATE nqueens_engine nqueens_kernels)
  target_link_options(nqueens_fuzzer PRIVATE -fsanitize=fuzzer)
  add_test(NAME fuzz COMMAND nqueens_fuzzer -seed=1 -runs=200000 -max_len=400 -timeout=20
    "-dict=${CMAKE_CURRENT_SOURCE_DIR}/fuzz/words.dict")
else()
  # The fuzzer is compiled here too, so that the linter sees it.
  add_library(nqueens_fuzz_entry OBJECT EXCLUDE_FROM_ALL fuzz/readers_fuzzer.cpp)
  target_link_libraries(nqueens_fuzz_entry PRIVATE nqueens_engine)

  set_tests_properties(long exhaustive PROPERTIES LABELS slow)
  set_tests_properties(board c count journal kernels notation plan run solve split PROPERTIES LABELS quick)
  add_test(NAME layers COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/outside/layers")
  add_test(NAME examples COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/outside/examples" "${PROJECT_BINARY_DIR}")
  add_test(NAME scripts COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/outside/scripts" "${PROJECT_BINARY_DIR}")
  add_test(NAME pictures COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/outside/pictures" "${PROJECT_BINARY_DIR}")
  add_test(NAME emulated COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/outside/emulated")
  add_test(NAME packaging COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/outside/packaging")
  add_test(NAME portable COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/outside/portable")
  set_tests_properties(examples scripts pictures PROPERTIES RESOURCE_LOCK release_build)
  set_tests_properties(emulated packaging portable PROPERTIES LABELS slow COST 1000)
endif()

if(TARGET nqueens_mpi)
  foreach(name network slurm)
    add_test(NAME ${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/outside/${name}" "${PROJECT_BINARY_DIR}")
    set_tests_properties(${name} PROPERTIES LABELS slow SKIP_RETURN_CODE 77 TIMEOUT 900)
  endforeach()
  set_tests_properties(slurm PROPERTIES COST 2000) # It mostly waits, so it starts first.
endif()
