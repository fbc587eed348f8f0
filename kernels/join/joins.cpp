// Compiles the join kernels for each instruction set.
#define NQUEENS_COMPILING_JOINS
#include "kernels/highway_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/join/joins.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

#include "kernels/join/branch-inl.hpp"
#include "kernels/join/lists-inl.hpp"
#include "kernels/join/tally-inl.hpp"
#include "kernels/join/transpose-inl.hpp"
#include "kernels/join/weigh-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::kernels::HWY_NAMESPACE {

HWY_NOINLINE static Joins joins() {
  return {kBytes,  kWindow, add_row, add_ways, narrow,         slice,
          combine, tally,   weigh,   branch,   add_transposed, add_table};
}

}  // namespace nqueens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nqueens::kernels {

Joins joins_named([[maybe_unused]] std::string_view isa) {
#if HWY_ARCH_X86_64
  if (isa == "avx512icl") return N_AVX3_DL::joins();
  if (isa == "avx512") return N_AVX3::joins();
  if (isa == "avx2") return N_AVX2::joins();
  if (isa == "sse4") return N_SSE4::joins();
#elif HWY_ARCH_ARM_A64
  if (isa == "sve" || isa == "neon") return HWY_STATIC_DISPATCH(joins)();
#endif
  return N_SCALAR::joins();
}

}  // namespace nqueens::kernels
#endif
