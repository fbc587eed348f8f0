# The package `nqueens`. It is left importable from the build folder, and installed into a wheel.

# Python is never among the libraries that are built for a target.
unset(CMAKE_FIND_ROOT_PATH)

# The module must suit the interpreter that `python3` starts, rather than the newest one installed.
set(Python_FIND_UNVERSIONED_NAMES FIRST)
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

set(package "${PROJECT_BINARY_DIR}/nqueens")

# The package carries the program, which its command `nqueens` starts.
set_target_properties(nqueens_program PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${package}" INSTALL_RPATH_USE_LINK_PATH ON)

Python_add_library(nqueens_python MODULE WITH_SOABI native.cpp)
target_link_libraries(nqueens_python PRIVATE pybind11::headers nqueens_engine nqueens_kernels)
nqueens_optimise_lightly(nqueens_python)
set_target_properties(nqueens_python PROPERTIES
  OUTPUT_NAME _native
  LIBRARY_OUTPUT_DIRECTORY "${package}"
  INSTALL_RPATH_USE_LINK_PATH ON)
add_dependencies(nqueens_python nqueens_program)
install(TARGETS nqueens_python nqueens_program DESTINATION nqueens COMPONENT python)
if(NQUEENS_TARGET)
  install(DIRECTORY "${dependencies}/licences" DESTINATION nqueens COMPONENT python)
endif()

file(GLOB files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/nqueens" nqueens/*.py nqueens/*.pyi nqueens/py.typed)
foreach(file IN LISTS files)
  configure_file("nqueens/${file}" "${package}/${file}" COPYONLY)
endforeach()
