// What the compiler and the target offer.
#pragma once

#include "../../version.hpp"

#if __cplusplus < 202002L
#error "mpkara needs C++20: compile with -std=c++20 or later."
#endif

// Two 32x32->64 lanes through xsimd. Both lane files read limbs as little-endian 32-bit words.
#if (defined(__SSE2__) || defined(__ARM_NEON)) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && \
    !defined(MPKARA_NO_XSIMD) && __has_include(<xsimd/xsimd.hpp>)
#define MPKARA_HAS_SIMD2 1
#else
#define MPKARA_HAS_SIMD2 0
#endif

// The x86-64 back ends need no -m flag, since they are picked at run time. They do need the vector unit, which kernels
// and firmware switch off with -mno-sse.
#if defined(__x86_64__) && __SIZEOF_POINTER__ == 8 && defined(__SSE2__)
#define MPKARA_HAS_X86_64 1
#else
#define MPKARA_HAS_X86_64 0
#endif

#if defined(__aarch64__) && __SIZEOF_POINTER__ == 8
#define MPKARA_HAS_ARM64 1
#else
#define MPKARA_HAS_ARM64 0
#endif

// ARMv6 and later, except the Cortex-M cores that lack the DSP instructions.
#if defined(__arm__) && __ARM_ARCH >= 6 && defined(__ARM_FEATURE_DSP) && (defined(__thumb2__) || !defined(__thumb__))
#define MPKARA_HAS_UMAAL 1
#else
#define MPKARA_HAS_UMAAL 0
#endif

// Cortex-M0, M0+ and M23.
#if defined(__thumb__) && !defined(__thumb2__) && __ARM_ARCH >= 6
#define MPKARA_THUMB1 1
#else
#define MPKARA_THUMB1 0
#endif

// Those have no 64-bit product, and the Cortex-M3's ends early for small operands.
#if MPKARA_THUMB1 || defined(__ARM_ARCH_7M__)
#define MPKARA_MULTIPLIES_HALVES 1
#else
#define MPKARA_MULTIPLIES_HALVES 0
#endif

// A 32-bit CPU with no vector lanes and no large operating system, where RAM and flash are scarce even at -O2.
#if __SIZEOF_POINTER__ <= 4 && !defined(__SSE2__) && !defined(__ARM_NEON) && !defined(__unix__) && \
    !defined(__APPLE__) && !defined(_WIN32)
#define MPKARA_MICROCONTROLLER 1
#else
#define MPKARA_MICROCONTROLLER 0
#endif

#if defined(_WIN32) || defined(__linux__) || defined(__APPLE__) || defined(__FreeBSD__) || defined(__OpenBSD__) || \
    defined(__NetBSD__) || defined(__DragonFly__)
#define MPKARA_HAS_SYSTEM_RANDOM 1
#else
#define MPKARA_HAS_SYSTEM_RANDOM 0
#endif

// Defining this as the name of a Backend makes Backend::automatic mean that one, with no question asked at run time.
#if !defined(MPKARA_DEFAULT_BACKEND)
#define MPKARA_DEFAULT_BACKEND automatic
#define MPKARA_ABI_BACKEND
#else
#define MPKARA_ABI_BACKEND MPKARA_DEFAULT_BACKEND
#endif

// A linker keeps one copy of each inline function. If translation units are built with different -m flags, the copy
// that it keeps may use instructions that the other's CPU lacks. So the name of every function spells out the flags
// that shape its code: MPKARA_ABI names an inline namespace for detail/, and MPKARA_API tags public functions.
// Types that a public class stores stay outside that namespace, and their layout never depends on flags.
#if defined(__AVX512VBMI2__) && defined(__AVX512IFMA__)
#define MPKARA_ABI_VECTOR avx512vbmi2ifma
#elif defined(__AVX512VBMI2__)
#define MPKARA_ABI_VECTOR avx512vbmi2
#elif defined(__AVX512IFMA__)
#define MPKARA_ABI_VECTOR avx512ifma
#elif defined(__AVX512VL__)
#define MPKARA_ABI_VECTOR avx512vl
#elif defined(__AVX512F__)
#define MPKARA_ABI_VECTOR avx512
#elif defined(__AVX2__)
#define MPKARA_ABI_VECTOR avx2
#elif defined(__AVX__)
#define MPKARA_ABI_VECTOR avx
#elif defined(__SSE4_2__)
#define MPKARA_ABI_VECTOR sse42
#elif defined(__SSE4_1__)
#define MPKARA_ABI_VECTOR sse41
#elif defined(__SSSE3__)
#define MPKARA_ABI_VECTOR ssse3
#elif defined(__SSE3__)
#define MPKARA_ABI_VECTOR sse3
#elif defined(__SSE2__)
#define MPKARA_ABI_VECTOR sse2
#elif defined(__ARM_FEATURE_SVE)
#define MPKARA_ABI_VECTOR sve
#elif defined(__ARM_FEATURE_SHA2)
#define MPKARA_ABI_VECTOR neonsha
#elif defined(__ARM_NEON)
#define MPKARA_ABI_VECTOR neon
#else
#define MPKARA_ABI_VECTOR scalar
#endif

#if defined(MPKARA_DETAIL_LANES52)
#define MPKARA_ABI_SCALAR _twin
#elif defined(__BMI2__) && defined(__ADX__)
#define MPKARA_ABI_SCALAR _adx
#elif defined(__BMI2__)
#define MPKARA_ABI_SCALAR _bmi2
#elif defined(__BMI__) || defined(__LZCNT__) || defined(__MOVBE__)
#define MPKARA_ABI_SCALAR _bmi
#elif MPKARA_THUMB1
#define MPKARA_ABI_SCALAR _thumb1
#elif MPKARA_HAS_UMAAL
#define MPKARA_ABI_SCALAR _umaal
#else
#define MPKARA_ABI_SCALAR
#endif

#if MPKARA_HAS_SIMD2
#define MPKARA_ABI_XSIMD _xsimd
#else
#define MPKARA_ABI_XSIMD
#endif

#if defined(__OPTIMIZE_SIZE__)
#define MPKARA_OPTIMIZE_SIZE 1
#define MPKARA_ABI_SIZE _small
#elif !defined(__OPTIMIZE__)
#define MPKARA_OPTIMIZE_SIZE 0
#define MPKARA_ABI_SIZE _debug  // its frames are larger, and more of the stack is wiped
#else
#define MPKARA_OPTIMIZE_SIZE 0
#define MPKARA_ABI_SIZE
#endif

#define MPKARA_PASTE(a, b, c, d, e) a##b##c##d##e
#define MPKARA_JOIN(a, b, c, d, e) MPKARA_PASTE(a, b, c, d, e)
#define MPKARA_QUOTE(text) #text
#define MPKARA_STRING(text) MPKARA_QUOTE(text)

#define MPKARA_ABI \
  MPKARA_JOIN(MPKARA_ABI_VECTOR, MPKARA_ABI_SCALAR, MPKARA_ABI_XSIMD, MPKARA_ABI_SIZE, MPKARA_ABI_BACKEND)
#define MPKARA_API [[gnu::abi_tag(MPKARA_STRING(MPKARA_ABI))]]

#if defined(__SANITIZE_ADDRESS__)
#define MPKARA_INSTRUMENTED 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define MPKARA_INSTRUMENTED 1
#endif
#endif
#if !defined(MPKARA_INSTRUMENTED)
#define MPKARA_INSTRUMENTED 0
#endif

// MemorySanitizer cannot see through assembly: it objects to each uninitialised operand, takes each result as
// initialised, and misses stores. So under it, arithmetic is written in C++.
#if defined(__has_feature)
#if __has_feature(memory_sanitizer)
#define MPKARA_MEMORY_SANITIZER 1
#endif
#endif
#if !defined(MPKARA_MEMORY_SANITIZER)
#define MPKARA_MEMORY_SANITIZER 0
#endif

// Forced inlining is for steps of inner loops. Without optimisation it would only make stack frames larger, and under
// a sanitizer it would take minutes to compile. Unrolling is also left out where size is wanted.
#if defined(__OPTIMIZE__) && !MPKARA_INSTRUMENTED
#define MPKARA_INLINE [[gnu::always_inline]] inline
#else
#define MPKARA_INLINE inline
#endif

#if MPKARA_OPTIMIZE_SIZE || MPKARA_INSTRUMENTED
#define MPKARA_UNROLL(count)
#else
#define MPKARA_UNROLL(count) _Pragma(MPKARA_STRING(GCC unroll count))
#endif

#if MPKARA_MICROCONTROLLER
#define MPKARA_UNROLL_UNLESS_SMALL(count)
#else
#define MPKARA_UNROLL_UNLESS_SMALL(count) MPKARA_UNROLL(count)
#endif

#define MPKARA_NOINLINE [[gnu::noinline]]

// A function whose whole body, with its entry and exit, is assembly.
#define MPKARA_NAKED [[gnu::naked, gnu::noinline, gnu::no_instrument_function, gnu::no_stack_protector]] inline

// To save a microcontroller's flash. MPKARA_COLD is for code outside the inner loops, which compilers then build for
// size whatever the flags. MPKARA_SHARED keeps one copy of a function for all widths.
#if MPKARA_MICROCONTROLLER
#define MPKARA_COLD __attribute__((cold))
#define MPKARA_SHARED MPKARA_NOINLINE
#else
#define MPKARA_COLD
#define MPKARA_SHARED
#endif
