# What `cmake --install` and CPack deliver.
include(CMakePackageConfigHelpers)

# A package must have an address. The project has none, so this one is reserved for examples.
set(maintainer "The nqueens authors <nqueens@example.org>")
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/nqueens")
get_target_property(NQUEENS_LIBRARY_TYPE nqueens TYPE)

install(TARGETS nqueens EXPORT nqueens-targets)
install(DIRECTORY engine/include/nqueens TYPE INCLUDE)
install(EXPORT nqueens-targets NAMESPACE nqueens:: DESTINATION "${package_dir}")
configure_package_config_file(cmake/nqueens-config.cmake.in nqueens-config.cmake
  INSTALL_DESTINATION "${package_dir}")
write_basic_package_version_file(nqueens-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_BINARY_DIR}/nqueens-config.cmake" "${PROJECT_BINARY_DIR}/nqueens-config-version.cmake"
  DESTINATION "${package_dir}")

# The pkg-config file is relative to itself, so that any prefix works.
file(RELATIVE_PATH NQUEENS_PC_TO_INCLUDE "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
if(NQUEENS_LIBRARY_TYPE STREQUAL "STATIC_LIBRARY")
  set(NQUEENS_PC_REQUIRES "tbb fmt zlib")
  set(NQUEENS_PC_LIBS "-lstdc++ -lm -ldl -pthread")
endif()
configure_file(cmake/nqueens.pc.in nqueens.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/nqueens.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES README.md CHANGELOG.md CONTRIBUTING.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
# Debian's policy allows programs among the documents only under examples.
install(PROGRAMS scripts/slurm/submit scripts/slurm/job.sbatch DESTINATION "${CMAKE_INSTALL_DOCDIR}/examples/slurm")

option(NQUEENS_DEBIAN "Install the files that Debian's policy asks of a package" OFF)
if(NQUEENS_DEBIAN)
  install(FILES LICENSE TYPE DOC RENAME copyright)
  string(TIMESTAMP today "%a, %d %b %Y 00:00:00 +0000" UTC)
  file(WRITE "${PROJECT_BINARY_DIR}/changelog" "nqueens (${PROJECT_VERSION}) unstable; urgency=medium\n\n"
    "  * Release ${PROJECT_VERSION}. The manual describes it.\n\n -- ${maintainer}  ${today}\n")
  execute_process(COMMAND gzip -9 --no-name --force "${PROJECT_BINARY_DIR}/changelog" COMMAND_ERROR_IS_FATAL ANY)
  install(FILES "${PROJECT_BINARY_DIR}/changelog.gz" TYPE DOC)
else()
  install(FILES LICENSE TYPE DOC)
endif()

file(RELATIVE_PATH bin_to_lib "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
foreach(target nqueens nqueens_program nqueens_mpi)
  if(TARGET ${target})
    # Dependencies outside the system's folders, such as a conda environment's, stay found.
    set_target_properties(${target} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  endif()
  if(TARGET ${target} AND NOT target STREQUAL "nqueens")
    if(BUILD_SHARED_LIBS)
      set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${bin_to_lib}")
    endif()
    install(TARGETS ${target})
  endif()
endforeach()

# The program writes its own man page and completions.
if(TARGET nqueens_program AND (NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR))
  set(manual "${PROJECT_BINARY_DIR}/manual")
  add_custom_command(
    OUTPUT "${manual}/nqueens.1" "${manual}/nqueens" "${manual}/_nqueens"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${manual}"
    COMMAND nqueens_program manual man > "${manual}/nqueens.1"
    COMMAND gzip -9 --no-name --keep --force "${manual}/nqueens.1"
    COMMAND nqueens_program manual bash > "${manual}/nqueens"
    COMMAND nqueens_program manual zsh > "${manual}/_nqueens"
    DEPENDS nqueens_program
    VERBATIM)
  add_custom_target(nqueens_manual ALL DEPENDS "${manual}/nqueens.1")
  add_dependencies(nqueens_programs nqueens_manual)
  set(NQUEENS_ZSH_DIR "${CMAKE_INSTALL_DATADIR}/zsh/site-functions" CACHE STRING "Where zsh completions go")
  install(FILES "${manual}/nqueens.1$<$<BOOL:${NQUEENS_DEBIAN}>:.gz>" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
  install(FILES "${manual}/nqueens" DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
  install(FILES "${manual}/_nqueens" DESTINATION "${NQUEENS_ZSH_DIR}")
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "${maintainer}")
  set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION math)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "The command line, the C++ and C library, and their headers.")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # hwloc is loaded on demand, so the scan for libraries does not find it.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libhwloc15 (>= 2.4)")
  if(BUILD_SHARED_LIBS)
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
    file(WRITE "${PROJECT_BINARY_DIR}/triggers" "activate-noawait ldconfig\n")
    set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${PROJECT_BINARY_DIR}/triggers")
    set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
  else()
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libtbb-dev, libfmt-dev, zlib1g-dev")
  endif()
  include(CPack)
endif()
