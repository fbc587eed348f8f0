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

// Only the joins gain from Ice Lake's byte instructions, and only the searches can use vectors of
// an unknown length.
#ifdef NQUEENS_COMPILING_JOINS
#define HWY_WANT_AVX3_DL
#define NQUEENS_OWN_TARGET HWY_AVX3_DL
#else
#define NQUEENS_OWN_TARGET HWY_SVE
#endif

#if defined(__x86_64__)
#define HWY_BASELINE_TARGETS HWY_SCALAR
#define HWY_DISABLED_TARGETS (~(NQUEENS_OWN_TARGET | HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_SCALAR))
#elif defined(__aarch64__)
#define HWY_BASELINE_TARGETS (HWY_NEON | HWY_SCALAR)
#define HWY_DISABLED_TARGETS (~(NQUEENS_OWN_TARGET | HWY_NEON | HWY_SCALAR))
#else
#define HWY_COMPILE_ONLY_SCALAR
#endif
