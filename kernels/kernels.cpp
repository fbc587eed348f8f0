// Compiles the search kernels for each instruction set, and finds the sets that this CPU runs.
//
// Highway is used as headers alone. Loading its shared library, which has the CPU detection, costs
// 6 ms in Debian 12's version: more than a whole small count.
#include "kernels/kernels.hpp"

#include "kernels/highway_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/kernels.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

#include "kernels/frontier/frontier-inl.hpp"
#include "kernels/workload/walk-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::kernels::HWY_NAMESPACE {

HWY_NOINLINE static Kernels kernels_named(std::string_view isa) {
  return {isa, lanes(), count, list, walk, joins_named(isa)};
}

}  // namespace nqueens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#if HWY_TARGETS & HWY_SVE
#include <sys/auxv.h>
#endif

namespace nqueens::kernels {
namespace {

/// Each test covers every feature that Highway enables for that target, but for cryptography and
/// AVX-VNNI, which Ice Lake lacks: a test checks that no such instruction is compiled. The
/// compiler's tests include the operating system's support for the wider registers.
std::vector<Kernels> detect() {
  std::vector<Kernels> found;
#if HWY_ARCH_X86
  __builtin_cpu_init();
  const bool sse4 = __builtin_cpu_supports("ssse3") && __builtin_cpu_supports("sse4.1") &&
                    __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt");
  const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
  const bool avx512 = avx2 && __builtin_cpu_supports("avx512f") &&
                      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512cd");
  const bool ice_lake =
      avx512 && __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2") &&
      __builtin_cpu_supports("avx512bitalg") && __builtin_cpu_supports("avx512vpopcntdq") &&
      __builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("gfni");
  if (ice_lake) found.push_back(N_AVX3::kernels_named("avx512icl"));
  if (avx512) found.push_back(N_AVX3::kernels_named("avx512"));
  if (avx2) found.push_back(N_AVX2::kernels_named("avx2"));
  if (sse4) found.push_back(N_SSE4::kernels_named("sse4"));
#endif
#if HWY_TARGETS & HWY_SVE
  if ((getauxval(AT_HWCAP) & HWCAP_SVE) != 0) found.push_back(N_SVE::kernels_named("sve"));
#endif
#if HWY_ARCH_ARM_A64
  found.push_back(HWY_STATIC_DISPATCH(kernels_named)("neon"));
#endif
  found.push_back(N_SCALAR::kernels_named("scalar"));
  return found;
}

}  // namespace

std::span<const Kernels> supported() {
  static const std::vector<Kernels> found = detect();
  return found;
}

}  // namespace nqueens::kernels
#endif
