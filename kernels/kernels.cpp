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
#if HWY_ARCH_X86
#include <cpuid.h>
#endif
#if HWY_TARGETS & HWY_SVE
#include <sys/auxv.h>
#endif

namespace nqueens::kernels {
namespace {

#if HWY_ARCH_X86
/// One leaf of CPUID, or zeros if the CPU lacks it. GCC 12's __builtin_cpu_supports would be
/// shorter, but it finds no feature at all on Hygon, Zhaoxin or any other vendor but Intel and AMD.
struct CpuidLeaf {
  explicit CpuidLeaf(u32 leaf) { __get_cpuid_count(leaf, 0, &eax, &ebx, &ecx, &edx); }

  u32 eax = 0;
  u32 ebx = 0;
  u32 ecx = 0;
  u32 edx = 0;
};

/// The registers that the operating system saves for each thread, as bits of XCR0.
u32 saved_registers(const CpuidLeaf& basic) {
  u32 saved = 0;
  // It is volatile so that it stays behind the test: without OSXSAVE, the instruction faults.
  if ((basic.ecx & bit_OSXSAVE) != 0) __asm__ volatile("xgetbv" : "=a"(saved) : "c"(0) : "edx");
  return saved;
}

constexpr bool has_all(u32 bits, u32 wanted) { return (bits & wanted) == wanted; }
#endif

}  // namespace

// Each test covers every feature that Highway enables for that target, but for cryptography and
// AVX-VNNI, which Ice Lake lacks: a test checks that no such instruction is compiled.
std::vector<Kernels> detect() {
  std::vector<Kernels> found;
#if HWY_ARCH_X86
  constexpr u32 kYmmRegisters = 0x06;
  constexpr u32 kZmmAndMaskRegisters = 0xe0;
  const CpuidLeaf basic(1);
  const CpuidLeaf extended(7);
  const u32 saved = saved_registers(basic);
  const bool sse4 = has_all(basic.ecx, bit_SSSE3 | bit_SSE4_1 | bit_SSE4_2 | bit_POPCNT);
  const bool avx2 = sse4 && has_all(saved, kYmmRegisters) &&
                    has_all(basic.ecx, bit_AVX | bit_FMA) &&
                    has_all(extended.ebx, bit_AVX2 | bit_BMI | bit_BMI2);
  const bool avx512 = avx2 && has_all(saved, kZmmAndMaskRegisters) &&
                      has_all(extended.ebx, bit_AVX512F | bit_AVX512VL | bit_AVX512DQ |
                                                bit_AVX512BW | bit_AVX512CD);
  const bool ice_lake =
      avx512 && has_all(extended.ecx, bit_AVX512VBMI | bit_AVX512VBMI2 | bit_AVX512BITALG |
                                          bit_AVX512VPOPCNTDQ | bit_AVX512VNNI | bit_GFNI);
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

}  // namespace nqueens::kernels
#endif
