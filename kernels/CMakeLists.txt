add_library(nqueens_kernels OBJECT cycles.cpp join/joins.cpp join/table.cpp kernels.cpp supported.cpp workload/backtrack.cpp)
target_link_libraries(nqueens_kernels PUBLIC nqueens_options)

target_include_directories(nqueens_kernels SYSTEM PRIVATE "${NQUEENS_HWY_INCLUDE}")

# Unoptimised, the kernels are a hundred times slower, which no build of another project wants.
target_compile_options(nqueens_kernels PRIVATE $<$<NOT:$<CONFIG:Sanitize>>:-O3>)
