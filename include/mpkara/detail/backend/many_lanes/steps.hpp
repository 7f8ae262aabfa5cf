// The steps that products in radix B = 2^29 on 64-bit lanes share, however their digits lie.
#pragma once

#include <cstddef>
#include <cstdint>

#include "../../base/config.hpp"

// Arrays stay in registers only if their loops are unrolled whole.
#if MPKARA_INSTRUMENTED
#define MPKARA_EACH_DIGIT
#else
#define MPKARA_EACH_DIGIT MPKARA_UNROLL_ALWAYS(30)
#endif

namespace mpkara::detail::inline MPKARA_ABI {

inline constexpr std::size_t lane_digit_bits = 29;
inline constexpr std::uint64_t lane_digit_mask = (std::uint64_t{1} << lane_digit_bits) - 1;
inline constexpr std::size_t strip_digits = 6;

// Vectors pass only by reference, so that this code needs no instruction set of its own. Lanes has:
//   Vector            64-bit lanes, with +, -, &, |, << and >>
//   multiply(x, y)    x = the product of the low halves; multiply_by_stored is the same for a y in memory
//   keep(x)           a barrier that wants x in a register, so that compilers add in the order given here
template <class Lanes>
struct LaneSteps {
  using Vector = typename Lanes::Vector;
  static constexpr std::size_t G = strip_digits;

  // Bound: so many products, and the carries of 2^35 that come with them, fit 64 bits. A product counts for its
  // column even if a carry brings it there.
  static constexpr std::size_t most_products = 63;
  static_assert((most_products + 1) * lane_digit_mask <= ~std::uint64_t{0} / lane_digit_mask);

  struct Reducer {
    Vector lowest[G];  // the modulus's lowest digits, one to a lane
    Vector inverse;
  };

  // Each of `size` columns passes what is above so many bits on to the next. None waits for another.
  template <std::size_t Bits>
  MPKARA_INLINE static void split(Vector* t, std::size_t size) {
    Vector carry{};
    MPKARA_UNROLL(3)
    for (std::size_t j = 0; j < size; ++j) {
      const Vector column = t[j];
      t[j] = (column & ((std::uint64_t{1} << Bits) - 1)) + carry;
      carry = column >> Bits;
    }
    t[size] = t[size] + carry;
  }

  // The lanes' steps get only copies. GCC inlines them late, and leaves in memory an array whose address they have
  // seen.
  template <bool IsStored = false>
  MPKARA_INLINE static void add_product(Vector& r, const Vector& sum, const Vector& x, const Vector& y) {
    Vector value = x;
    if constexpr (IsStored) {
      Lanes::multiply_by_stored(value, y);
    } else {
      const Vector factor = y;
      Lanes::multiply(value, factor);
    }
    value = sum + value;
    Lanes::keep(value);
    r = value;
  }

  // Replaces column j of a strip by its quotient digit, given those below it. Adding to the column last what comes from
  // the digit before keeps the wait for that short. With PassesProduct, the carry also takes the digit's product for
  // the next column, so that the wait includes no trip through memory.
  template <bool PassesProduct = false>
  MPKARA_INLINE static void find_quotient(Vector* t, std::size_t j, Vector& carry, const Reducer& reducer) {
    Vector column = t[j];
    MPKARA_EACH_DIGIT for (std::size_t k = 0; k + 1 < G; ++k) {
      if (k + (PassesProduct ? 1 : 0) < j) add_product<true>(column, column, t[k], reducer.lowest[j - k]);
    }
    column = column + carry;
    Vector quotient = column;
    Lanes::multiply_by_stored(quotient, reducer.inverse);
    quotient = quotient & lane_digit_mask;
    t[j] = quotient;
    add_product<true>(column, column, quotient, reducer.lowest[0]);
    carry = column >> lane_digit_bits;
    if constexpr (PassesProduct) add_product<true>(carry, carry, quotient, reducer.lowest[1]);
  }
};

}  // namespace mpkara::detail::inline MPKARA_ABI
