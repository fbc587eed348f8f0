# The file to release: the program with its licences and a README. The preset `portable` makes it.
if(NQUEENS_TARGET STREQUAL "static")
  set(archive "${PROJECT_SOURCE_DIR}/build/portable/nqueens-${PROJECT_VERSION}")
else()
  set(archive "${PROJECT_BINARY_DIR}/nqueens-${PROJECT_VERSION}")
endif()
string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" system)
add_custom_target(nqueens_archive
  COMMAND "${PROJECT_SOURCE_DIR}/scripts/bundle" "$<TARGET_FILE:nqueens_program>" "${dependencies}/licences" "${archive}-${system}"
  VERBATIM)
