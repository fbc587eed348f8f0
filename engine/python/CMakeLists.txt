# The package `nqueens`. It is left importable from the build folder, and installed into a wheel.

# The module must suit the interpreter that `python3` starts, rather than the newest one installed.
set(Python_FIND_UNVERSIONED_NAMES FIRST)
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

set(package "${PROJECT_BINARY_DIR}/nqueens")
if(NQUEENS_BUILD_CLI)
  message(FATAL_ERROR "The package and the program are both named nqueens, so set NQUEENS_BUILD_CLI=OFF")
endif()

Python_add_library(nqueens_python MODULE WITH_SOABI native.cpp)
target_link_libraries(nqueens_python PRIVATE pybind11::headers nqueens_engine nqueens_kernels)
nqueens_optimise_lightly(nqueens_python)
set_target_properties(nqueens_python PROPERTIES
  OUTPUT_NAME _native
  LIBRARY_OUTPUT_DIRECTORY "${package}"
  INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS nqueens_python LIBRARY DESTINATION nqueens COMPONENT python)

foreach(file __init__.py _arguments.py _calls.py _messages.py _native.pyi _results.py py.typed)
  configure_file("nqueens/${file}" "${package}/${file}" COPYONLY)
endforeach()
