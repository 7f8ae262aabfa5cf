// The lanes of AVX2 and of AVX-512, as the rings in radix 2^29 take them.
//
// Each function carries a target attribute, so a program needs no -m flag, and must check the CPU before it calls one.
// Products are assembly because Clang, given the intrinsic, may lose sight of the masks and multiply all 64 bits.
#pragma once

#include <cstddef>
#include <cstdint>

#include "../../base/config.hpp"
#include "../lanes/x86_registers.hpp"

#if MPKARA_HAS_X86_64
#include <immintrin.h>
#endif

namespace mpkara::detail::inline MPKARA_ABI {

#if MPKARA_HAS_X86_64

// MemorySanitizer cannot follow assembly, so it gets the same in C++.
// NOLINTBEGIN(bugprone-macro-parentheses)
#if MPKARA_MEMORY_SANITIZER
#define MPKARA_LANE_STEPS(target)                                                               \
  static void keep(Vector&) {}                                                                  \
  static void multiply(Vector& x, const Vector& y) { x = (x & 0xFFFFFFFF) * (y & 0xFFFFFFFF); } \
  static void multiply_by_stored(Vector& x, const Vector& y) { multiply(x, y); }                \
  static void read_digit(Vector& r, const Vector* a, std::size_t j) { r = a[j / 2] >> (32 * (j % 2)); }
#else
// VMOVSHDUP moves the high halves down as it loads, which takes no arithmetic unit.
#define MPKARA_LANE_STEPS(target)                                                 \
  target static void keep(Vector& x) { MPKARA_HIDE_EACH_TIME("v", x); }           \
  target static void multiply(Vector& x, const Vector& y) {                       \
    __asm__(MPKARA_ATT("vpmuludq %2, %1, %0") : "=v"(x) : "v"(x), "v"(y));        \
  }                                                                               \
  target static void multiply_by_stored(Vector& x, const Vector& y) {             \
    __asm__(MPKARA_ATT("vpmuludq %2, %1, %0") : "=v"(x) : "v"(x), "m"(y));        \
  }                                                                               \
  target static void read_digit(Vector& r, const Vector* a, std::size_t j) {      \
    if (j % 2 == 0) {                                                             \
      r = a[j / 2];                                                               \
      keep(r);                                                                    \
    } else {                                                                      \
      __asm__ volatile(MPKARA_ATT("vmovshdup %1, %0") : "=v"(r) : "m"(a[j / 2])); \
    }                                                                             \
  }
#endif

#define MPKARA_LANES(bytes, target)                                                    \
  using Vector MPKARA_VECTOR_OF(bytes) MPKARA_MAY_ALIAS = std::uint64_t;               \
  static constexpr std::size_t count = bytes / 8;                                      \
  template <auto& Work, class... Arguments>                                            \
  target MPKARA_NOINLINE MPKARA_INLINE_ALL static void run(Arguments&&... arguments) { \
    Work(arguments...);                                                                \
  }                                                                                    \
  MPKARA_LANE_STEPS(target)
// NOLINTEND(bugprone-macro-parentheses)

struct Avx2Lanes {
  MPKARA_LANES(32, MPKARA_TARGET("avx2"))
  static void wipe_registers() { wipe_avx_registers(); }

  // For two numbers, whose digits are half a vector each.
  MPKARA_TARGET("avx2") static void repeat(Vector& r, const Vector* a, std::size_t j) {
    r = reinterpret_cast<Vector>(_mm256_broadcastsi128_si256(reinterpret_cast<const __m128i*>(a)[j]));
  }
  MPKARA_TARGET("avx2") static void straddle(Vector& r, const Vector* a, std::size_t j) {
    const auto* const digits = reinterpret_cast<const __m128i*>(a + j) - 1;
    r = reinterpret_cast<Vector>(_mm256_loadu_si256(reinterpret_cast<const __m256i_u*>(digits)));
    keep(r);
  }
  MPKARA_TARGET("avx2") static void join(Vector& x, const Vector& y) { x = MPKARA_SHUFFLE(x, y, 0, 1, 6, 7); }

  // For one number, whose digits are a lane each.
  using Unaligned MPKARA_VECTOR_OF(32) MPKARA_ALIGNED_TO(8) MPKARA_MAY_ALIAS = std::uint64_t;

  MPKARA_TARGET("avx2") static void spread(Vector& r, const std::uint64_t& word) { r = Vector{word, word, word, word}; }
  MPKARA_TARGET("avx2") static void multiply_by_words(Vector& x, const std::uint64_t* words) {
#if MPKARA_MEMORY_SANITIZER
    const Vector y = *reinterpret_cast<const Unaligned*>(words);
    multiply(x, y);
#else
    __asm__(MPKARA_ATT("vpmuludq %2, %1, %0") : "=v"(x) : "v"(x), "m"(*reinterpret_cast<const Unaligned*>(words)));
#endif
  }
  // The barrier keeps this from being merged with the next into a shuffle of two vectors, which is slower.
  MPKARA_TARGET("avx2") static void rotate_up(Vector& x) {
    x = MPKARA_SHUFFLE(x, x, 3, 0, 1, 2);
    keep(x);
  }
  MPKARA_TARGET("avx2") static void replace_lowest(Vector& x, const Vector& y) { x = MPKARA_SHUFFLE(x, y, 4, 1, 2, 3); }
};

#define MPKARA_AVX512 MPKARA_TARGET("avx512f,avx512vl")

struct Avx512Lanes {
  MPKARA_LANES(64, MPKARA_AVX512)
  static void wipe_registers() { wipe_avx512_registers(); }

  // For two numbers, whose digits are a quarter of a vector each. GCC 12 warns about its own intrinsics without a mask.
  MPKARA_AVX512 static void repeat(Vector& r, const Vector* a, std::size_t j) {
    r = reinterpret_cast<Vector>(_mm512_maskz_broadcast_i32x4(0xFFFF, reinterpret_cast<const __m128i*>(a)[j]));
  }
  MPKARA_AVX512 static void repeat_lowest(Vector& x) { x = MPKARA_SHUFFLE(x, x, 0, 1, 0, 1, 0, 1, 0, 1); }
  MPKARA_AVX512 static void keep_lowest(Vector& x) { x &= Vector{~std::uint64_t{0}, ~std::uint64_t{0}}; }
  MPKARA_AVX512 static void move_up(Vector& x, const Vector& below) {
    x = reinterpret_cast<Vector>(
        _mm512_maskz_alignr_epi64(0xFF, reinterpret_cast<__m512i>(x), reinterpret_cast<__m512i>(below), 6));
  }
  MPKARA_AVX512 static void move_down(Vector& x, const Vector& above) {
    x = reinterpret_cast<Vector>(
        _mm512_maskz_alignr_epi64(0xFF, reinterpret_cast<__m512i>(above), reinterpret_cast<__m512i>(x), 2));
  }
};

#undef MPKARA_AVX512
#undef MPKARA_LANES
#undef MPKARA_LANE_STEPS

#else

struct Avx2Lanes;
struct Avx512Lanes;

#endif

}  // namespace mpkara::detail::inline MPKARA_ABI
