// Eight 64-bit lanes with AVX-512 IFMA's 52-bit multiply-add.
//
// Every function that handles a Vector carries a target attribute, so a program needs no -m flag, and must check the
// CPU before it calls one. Tests define MPKARA_DETAIL_LANES52 as a portable twin of Lanes52, which needs none.
#pragma once

#include <cstddef>
#include <cstdint>

#include "../../base/config.hpp"
#include "../lanes/x86_registers.hpp"

#if MPKARA_HAS_X86_64 && !defined(MPKARA_DETAIL_LANES52)
#include <immintrin.h>
#define MPKARA_IFMA MPKARA_TARGET("avx512f,avx512dq,avx512vl,avx512bw,avx512ifma,bmi2")
#else
#define MPKARA_IFMA
#endif

// For a function that takes or returns a Vector.
#if MPKARA_MISALIGNS_WIDE_VECTORS
#define MPKARA_IFMA_INLINE MPKARA_IFMA MPKARA_ALWAYS_INLINE inline
#else
#define MPKARA_IFMA_INLINE MPKARA_IFMA MPKARA_INLINE
#endif

namespace mpkara::detail::inline MPKARA_ABI {

inline constexpr std::size_t digit_bits = 52;
inline constexpr std::uint64_t digit_mask = (std::uint64_t{1} << digit_bits) - 1;

#if defined(MPKARA_DETAIL_LANES52)

using Lanes52 = MPKARA_DETAIL_LANES52;

#elif MPKARA_HAS_X86_64

// `Count` is a number of lanes: 1 or 2, or up to 7 for a move. Addresses of whole vectors are multiples of 64.
// The forms with an all-ones mask are the plain instructions; GCC 12 warns about its own unmasked intrinsics.
struct Lanes52 {
  using Vector MPKARA_VECTOR_OF(64) MPKARA_MAY_ALIAS = std::uint64_t;  // with +, -, &, |, << and >>

  MPKARA_IFMA_INLINE static Vector load(const std::uint64_t* p) { return out(_mm512_load_si512(p)); }
  // Stops the compiler from loading x anew for each use, or from turning a run of register moves into a memmove.
  MPKARA_IFMA_INLINE static Vector in_register(Vector x) {
#if MPKARA_MEMORY_SANITIZER
    const volatile Vector hidden = x;
    return hidden;
#else
    MPKARA_HIDE_EACH_TIME("v", x);
    return x;
#endif
  }
  MPKARA_IFMA_INLINE static Vector load_once(const std::uint64_t* p) { return in_register(load(p)); }
  MPKARA_IFMA_INLINE static void store(std::uint64_t* p, Vector x) { _mm512_store_si512(p, in(x)); }
  MPKARA_IFMA_INLINE static Vector splat(std::uint64_t word) { return Vector{} + word; }

  // p[0..Count), over and over.
  template <std::size_t Count>
  MPKARA_IFMA_INLINE static Vector repeat(const std::uint64_t* p) {
    if constexpr (Count == 1) return splat(*p);
    return out(_mm512_maskz_broadcast_i64x2(all, _mm_loadu_si128(reinterpret_cast<const __m128i_u*>(p))));
  }

  // x's lowest lanes, over and over.
  template <std::size_t Count>
  MPKARA_IFMA_INLINE static Vector repeat_lowest(Vector x) {
    return out(_mm512_maskz_permutexvar_epi64(all, in(Vector{0, 1, 0, 1, 0, 1, 0, 1} & (Count - 1)), in(x)));
  }

  // x moved up, with the highest lanes of `below` coming in; or down, with the lowest lanes of `above`.
  template <std::size_t Count>
  MPKARA_IFMA_INLINE static Vector move_up(Vector x, Vector below) {
    return out(_mm512_maskz_alignr_epi64(all, in(x), in(below), 8 - Count));
  }
  template <std::size_t Count>
  MPKARA_IFMA_INLINE static Vector move_down(Vector above, Vector x) {
    return out(_mm512_maskz_alignr_epi64(all, in(above), in(x), Count));
  }

  // x plus the low or the high 52 bits of a * b. Only the low 52 bits of a and b count.
  MPKARA_IFMA_INLINE static Vector add_low(Vector x, Vector a, Vector b) {
    return out(_mm512_madd52lo_epu64(in(x), in(a), in(b)));
  }
  MPKARA_IFMA_INLINE static Vector add_high(Vector x, Vector a, Vector b) {
    return out(_mm512_madd52hi_epu64(in(x), in(a), in(b)));
  }

  // Masks have one bit a lane.
  MPKARA_IFMA_INLINE static std::uint64_t greater(Vector a, Vector b) {
    return widen(_mm512_cmpgt_epu64_mask(in(a), in(b)));
  }
  MPKARA_IFMA_INLINE static std::uint64_t equal(Vector a, Vector b) {
    return widen(_mm512_cmpeq_epu64_mask(in(a), in(b)));
  }
  MPKARA_IFMA_INLINE static Vector add_where(std::uint8_t mask, Vector x, Vector y) {
    return out(_mm512_mask_add_epi64(in(x), mask, in(x), in(y)));
  }

  // All ones in the lanes that are equal. The barrier stops the compiler from turning its use into a masked load, which
  // might not touch the memory.
  MPKARA_IFMA_INLINE static Vector ones_if_equal(Vector a, Vector b) {
    return in_register(out(_mm512_movm_epi64(_mm512_cmpeq_epu64_mask(in(a), in(b)))));
  }

  static void wipe_registers() { wipe_avx512_registers(); }

 private:
  static constexpr std::uint8_t all = 0xFF;

  // GCC 12 merges a comparison with the widening of its mask. Short of registers, it then spills one byte and reloads
  // eight. This is the instruction that it would otherwise pick.
  MPKARA_IFMA MPKARA_INLINE static std::uint64_t widen(__mmask8 mask) {
#if defined(__clang__)
    return mask;
#else
    std::uint64_t bits;
    __asm__(MPKARA_ATT("kmovb %1, %k0") : "=r"(bits) : "k"(mask));
    return bits;
#endif
  }

  MPKARA_IFMA_INLINE static __m512i in(Vector x) { return reinterpret_cast<__m512i>(x); }
  MPKARA_IFMA_INLINE static Vector out(__m512i x) { return reinterpret_cast<Vector>(x); }
};

#else

struct Lanes52;

#endif

}  // namespace mpkara::detail::inline MPKARA_ABI
