// Products and carries for cores whose own are missing, or take time that depends on the operands. target.hpp says
// which cores those are. Nothing here is wider than a word, and nothing compares.
#pragma once

#include <cstddef>

#include "avr.hpp"
#include "config.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// The low word of a * b, where b is below 2^Bits, without a multiplier.
template <std::size_t Bits, class Word>
MPKARA_NOINLINE constexpr Word multiply_by_shifts(Word a, Word b) {
  Word product = 0;
  MPKARA_UNROLL(16) for (std::size_t i = 0; i < Bits; ++i, a <<= 1U, b >>= 1U) {
    product += a & value_barrier<Word>(0 - (b & 1U));
  }
  return product;
}

// multiply_add from four products of half words, each of which leaves room for two more halves.
template <bool HasMultiplier, class Word>
constexpr Word multiply_add_by_halves(Word a, Word b, Word addend, Word& carry) {
  constexpr std::size_t half = 4 * sizeof(Word);
  constexpr auto low = [](Word x) -> Word { return x & (~Word{0} >> half); };
  constexpr auto high = [](Word x) -> Word { return x >> half; };
  constexpr auto times = [](Word x, Word y) -> Word {
    if constexpr (!HasMultiplier) return multiply_by_shifts<half>(x, y);
    if constexpr (has_avr && half == 16) return avr_multiply_halves(x, y);
    return x * y;
  };
  // The barrier keeps an optimiser from knowing these steps for a long product, and making them one again.
  const Word a_high = value_barrier(high(a));
  const Word bottom = times(low(a), low(b)) + low(addend) + low(carry);
  const Word left = times(a_high, low(b)) + high(addend) + high(bottom);
  const Word right = times(low(a), high(b)) + high(carry) + low(left);
  carry = times(a_high, high(b)) + high(left) + high(right);
  return (right << half) | low(bottom);
}

// Adds b to a, and returns the carry. The barriers keep each formula from becoming a comparison.
template <class Word>
MPKARA_INLINE constexpr Word add_by_formula(Word& a, Word b) {
  const Word sum = value_barrier<Word>(a + b);
  const Word carries = (a & b) | ((a | b) & ~sum);
  a = sum;
  return carries >> ((8 * sizeof(Word)) - 1);
}

// Subtracts b from a, and returns the borrow.
template <class Word>
MPKARA_INLINE constexpr Word subtract_by_formula(Word& a, Word b) {
  const Word difference = value_barrier<Word>(a - b);
  const Word borrows = (~a & b) | ((~a | b) & difference);
  a = difference;
  return borrows >> ((8 * sizeof(Word)) - 1);
}

}  // namespace mpkara::detail::inline MPKARA_ABI
