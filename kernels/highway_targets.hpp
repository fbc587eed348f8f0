// Tells Highway which targets to compile. It must come before any of Highway's headers.
#pragma once

// One lane is the portable fallback, not four emulated ones.
#define HWY_BROKEN_EMU128 1
#define HWY_COMPILE_ALL_ATTAINABLE

// The kernels use none of these, so a CPU need not have them.
#define HWY_DISABLE_PCLMUL_AES
#define HWY_DISABLE_F16C

// Highway's assertions would need its shared library.
#define HWY_IS_DEBUG_BUILD 0

#if defined(__x86_64__)
#define HWY_BASELINE_TARGETS HWY_SCALAR
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_SCALAR))
#elif defined(__aarch64__)
#define HWY_BASELINE_TARGETS (HWY_NEON | HWY_SCALAR)
#define HWY_DISABLED_TARGETS (~(HWY_SVE | HWY_NEON | HWY_SCALAR))
#else
#define HWY_COMPILE_ONLY_SCALAR
#endif
