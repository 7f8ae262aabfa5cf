// Montgomery products in radix B = 2^29 on many numbers at once, one in each 64-bit lane, so that no lane ever moves.
//
// This is operand scanning in strips of six digits, whose running columns stay in registers.
#pragma once

#include <cstddef>
#include <cstdint>

#include "../../base/config.hpp"
#include "steps.hpp"
#include "strip.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// A number has D digits, two to a lane, which halves the table of an exponentiation. R is B^D. Lanes is as for
// LaneStrip.
template <class Lanes, std::size_t D>
class LaneProduct {
  using Steps = LaneSteps<Lanes>;
  using Strip = LaneStrip<Lanes>;
  using Vector = typename Lanes::Vector;
  static constexpr std::size_t G = strip_digits;
  static_assert(D % G == 0 && D >= 2 * G);

 public:
  using Reducer = typename Steps::Reducer;

  // t[0..2D) = a * b, with carries left in the columns.
  MPKARA_INLINE static void multiply(Vector* t, const Vector* a, const Vector* b) {
    product_strip<false>(t, a, b);
    MPKARA_UNROLL_ALWAYS(1)
    for (std::size_t i = G, strips = 1; i < D; i += G, ++strips) {
      if (is_full<G>(strips)) split(t + i, D - 1);
      product_strip<true>(t + i, a + (i / 2), b);
    }
  }

  // The same for a^2, with each cross product formed once from a doubled digit.
  MPKARA_INLINE static void square(Vector* t, const Vector* a) {
    square_strip<false>(t, a, D);
    MPKARA_UNROLL_ALWAYS(1)
    for (std::size_t i = G, strips = 1; i < D; i += G, ++strips) {
      if (is_full<2 * G>(strips)) split(t + (2 * i), D - i - 1);
      square_strip<true>(t + (2 * i), a + (i / 2), D - i);
    }
  }

  // r = (t + qm) / R, which must be below R. q overwrites the lower half of t.
  MPKARA_INLINE static void reduce(Vector* r, Vector* t, const Vector* m, const Reducer& reducer) {
    Vector carry{};
    MPKARA_EACH_DIGIT for (std::size_t j = 0; j < G; ++j) Steps::template find_quotient<true>(t, j, carry, reducer);
    // The columns at either end have room for the products of both halves of the work.
    constexpr std::size_t end = most_products / 2;
    if constexpr (D > end) split(t + end, (2 * (D - end)) - 1);
    MPKARA_UNROLL_ALWAYS(1)
    for (std::size_t strips = 1; strips < D / G; ++strips) {
      reducing_strip<true>(t, m, carry, reducer);
      t += G;
      // Finding the quotients ahead has already brought the lowest columns the products of one more strip.
      if (is_full<G + 1>(strips)) split(t + G, D - 1);
    }
    reducing_strip<false>(t, m, carry, reducer);
    pack(r, t + G, carry);
  }

 private:
  static constexpr std::size_t most_products = Steps::most_products;

  // Whether a column could overflow in the next strip, if each brings it so many products.
  template <std::size_t Products>
  MPKARA_INLINE static bool is_full(std::size_t strips_done) {
    return D > most_products && strips_done % (most_products / Products) == 0;
  }

  MPKARA_INLINE static void split(Vector* t, std::size_t size) { Steps::template split<lane_digit_bits>(t, size); }

  // A row for each of b's digits from `first` to `end`, which are whole strips apart.
  template <bool Adds>
  MPKARA_INLINE static void rows(Strip& x, Vector* t, const Vector* b, std::size_t first, std::size_t end) {
    const Vector* const last = t + end;
    MPKARA_UNROLL_ALWAYS(1)
    for (t += first, b += first / 2; t != last; t += G, b += G / 2) {
      MPKARA_EACH_DIGIT for (std::size_t j = 0; j < G; j += 2) x.template two_rows<Adds>(t, b, j);
    }
  }

  MPKARA_INLINE static void store_top(Vector* t, Strip& x) {
    x.template finish<false>(t);
    t[G - 1] = Vector{};
  }

  template <bool Adds>
  MPKARA_INLINE static void product_strip(Vector* t, const Vector* a, const Vector* b) {
    typename Strip::Room room;
    Strip x(room);
    x.take_digits(a);
    rows<Adds>(x, t, b, 0, D);
    store_top(t + D, x);
  }

  // Each of a's lowest six digits times itself, and twice times every digit above it.
  template <bool Adds>
  MPKARA_INLINE static void square_strip(Vector* t, const Vector* a, std::size_t size) {
    typename Strip::Room room;
    Strip x(room);
    x.template take_doubled_digits<Adds>(t, a);
    rows<Adds>(x, t, a, G, size);
    store_top(t + size, x);
  }

  // Adds the rest of m times the six quotient digits at t. Each quotient digit waits for the one before, so those of
  // the next strip are found between the rows of this one.
  template <bool FindsNext>
  MPKARA_INLINE static void reducing_strip(Vector* t, const Vector* m, Vector& carry, const Reducer& reducer) {
    constexpr std::size_t rows_a_quotient = !FindsNext ? 0 : D / G > 5 ? 5 : (D / G) - 1;
    typename Strip::Room room;
    Strip x(room);
    x.take_quotient(t, reducer);
    if constexpr (FindsNext) {
      MPKARA_EACH_DIGIT for (std::size_t j = 0; j < G * rows_a_quotient; ++j) {
        if (j % 2 == 0) x.template two_rows<true>(t, m, G + j);
        if (j % rows_a_quotient != 0) continue;
        Steps::template find_quotient<true>(t + G, j / rows_a_quotient, carry, reducer);
        MPKARA_KEEP_STORES(t);  // There is no register left to hold the digit.
      }
    }
    rows<true>(x, t, m, G * (1 + rows_a_quotient), D);
    x.template finish<true>(t + D);
  }

  MPKARA_INLINE static void pack(Vector* r, const Vector* t, Vector& carry) {
    MPKARA_UNROLL(3)
    for (std::size_t j = 0; j < D / 2; ++j) {
      const Vector low = t[2 * j] + carry;
      const Vector high = t[(2 * j) + 1] + (low >> lane_digit_bits);
      carry = high >> lane_digit_bits;
      r[j] = (low & lane_digit_mask) | ((high & lane_digit_mask) << 32U);
    }
  }
};

}  // namespace mpkara::detail::inline MPKARA_ABI
