# The archive that runs on any Linux. Debian and conda-forge offer oneTBB only as a shared library,
# so the program cannot be one static file.
add_executable(nqueens_launcher EXCLUDE_FROM_ALL engine/cli/launcher.cpp)
target_link_libraries(nqueens_launcher PRIVATE nqueens_options)
target_link_options(nqueens_launcher PRIVATE -static)
set_target_properties(nqueens_launcher PROPERTIES OUTPUT_NAME nqueens-launcher)

if(NQUEENS_PORTABLE)
  add_custom_target(nqueens_archive ALL
    COMMAND "${PROJECT_SOURCE_DIR}/scripts/bundle" "$<TARGET_FILE:nqueens_launcher>" "$<TARGET_FILE:nqueens_program>"
      "${PROJECT_BINARY_DIR}/nqueens-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}"
    VERBATIM)
endif()
