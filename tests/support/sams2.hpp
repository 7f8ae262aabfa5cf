// Arithmetic modulo a small prime by SAMS2: shift, add, multiply, subtract and subtract (the slides' Algorithm 14).
// The quotient is estimated as a sum of shifts, one for each 1 in the binary expansion of 1 / Q.
// It loses to Montgomery's method, so the library does not hold it.
#pragma once

#include <cstddef>
#include <cstdint>

#include <mpkara/detail/base/config.hpp>
#include <mpkara/detail/base/mask.hpp>
#include <mpkara/detail/base/word.hpp>

namespace mpkara::detail::inline MPKARA_ABI {

// Bit s is set if 2^-s is in the expansion, for s below `bits`.
constexpr std::uint64_t sams2_shifts(std::uint32_t q, std::size_t bits) {
  std::uint64_t shifts = 0;
  std::uint64_t remainder = 1;
  for (std::size_t shift = 1; shift < bits; ++shift) {
    remainder *= 2;
    if (remainder < q) continue;
    remainder -= q;
    shifts |= std::uint64_t{1} << shift;
  }
  return shifts;
}

// As TinyMontgomery, on lanes of 32 bits. From Q = 2^15 up a product needs 64, and there must be just one lane.
template <std::uint32_t Q, class LanesType>
struct Sams2 {
  using Lanes = LanesType;
  using Word = typename Lanes::Word;
  using Vector = typename Lanes::Vector;
  static_assert(sizeof(Word) == 4 && (Q < 1U << 15U || Lanes::size == 1));

  static constexpr std::uint32_t q = Q;
  static constexpr std::uint32_t one = 1;

  MPKARA_INLINE static Vector multiply(Vector a, Vector b) {
    if constexpr (product_bits <= 32) {
      return reduce<product_bits>(a * b);
    } else {
      Vector high = 0;
      const Vector low = multiply_add(a, b, Vector{0}, high);
      return static_cast<Vector>(reduce<product_bits>((std::uint64_t{high} << 32U) | low));
    }
  }

  MPKARA_INLINE static Vector twiddle(Vector a, Vector b) { return multiply(a, b) - Lanes::splat(Q); }
  MPKARA_INLINE static Vector enter(const std::uint32_t* p) { return reduce<32>(Lanes::load(p)); }

  // From below 2^Bits to below 2Q.
  // Bound: each shift loses less than 1 of the quotient, and the shifts that are left out less than 2 together.
  template <std::size_t Bits, class Value>
  MPKARA_INLINE static Value reduce(Value z) {
    constexpr std::uint64_t shifts = sams2_shifts(Q, Bits);
    return subtract_multiples<static_cast<std::uint64_t>(__builtin_popcountll(shifts)) + 2>(
        z - (estimate<shifts>(z) * Value(Q)));
  }

 private:
  static constexpr std::size_t product_bits = bit_width(4 * std::uint64_t{Q} * Q);

  template <std::uint64_t Shifts, class Value>
  MPKARA_INLINE static Value estimate(Value z) {
    constexpr std::uint64_t later = Shifts & (Shifts - 1);
    constexpr int shift = __builtin_ctzll(Shifts);
    if constexpr (later == 0) {
      return z >> shift;
    } else {
      return (z >> shift) + estimate<later>(z);
    }
  }

  // z is below Multiple times Q.
  template <std::uint64_t Multiple, class Value>
  MPKARA_INLINE static Value subtract_multiples(Value z) {
    constexpr std::uint64_t half = (Multiple + 1) / 2;
    if constexpr (Multiple <= 2) {
      return z;
    } else if constexpr (sizeof z == sizeof(Vector)) {
      return subtract_multiples<half>(Lanes::subtract_if_fits(z, Lanes::splat(half * Q)));
    } else {
      return subtract_multiples<half>(z - (~Mask<Value>::from_top_bit(z - (half * Q))).keep(half * Q));
    }
  }
};

}  // namespace mpkara::detail::inline MPKARA_ABI
