// Montgomery products in radix B = 2^29 on many numbers at once, one in each 64-bit lane, so that no lane ever moves.
//
// This is operand scanning in strips: six digits and five running columns stay in registers, so a row of six products
// costs two loads and a store.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "../../base/config.hpp"
#include "steps.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// A number has D digits, two to a lane, which halves the table of an exponentiation. R is B^D.
// Beyond what LaneSteps asks for, Lanes has read_digit(r, a, j), which puts digit j of a into the low half of each
// lane.
template <class Lanes, std::size_t D>
class LaneProduct {
  using Steps = LaneSteps<Lanes>;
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
    MPKARA_EACH_DIGIT for (std::size_t j = 0; j < G; ++j) Steps::find_quotient(t, j, carry, reducer);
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

  struct Strip {
    Vector digit[G];
    Vector column[G - 1];
  };

  // Whether a column could overflow in the next strip, if each brings it so many products.
  template <std::size_t Products>
  MPKARA_INLINE static bool is_full(std::size_t strips_done) {
    return D > most_products && strips_done % (most_products / Products) == 0;
  }

  MPKARA_INLINE static void split(Vector* t, std::size_t size) { Steps::template split<lane_digit_bits>(t, size); }

  MPKARA_INLINE static void read_digit(Vector& r, const Vector* a, std::size_t j) {
    Vector digit;
    Lanes::read_digit(digit, a, j);
    r = digit;
  }

  // Adds the strip's first `length` digits times the factor, and the lowest column leaves for t. The first strip finds
  // nothing in t to add to.
  template <bool Adds>
  MPKARA_INLINE static void row(Strip& x, Vector& t, const Vector& factor, std::size_t length = G) {
    Vector lowest;
    Steps::add_product(lowest, x.column[0], factor, x.digit[0]);
    MPKARA_EACH_DIGIT for (std::size_t k = 1; k + 1 < G; ++k) {
      if (k < length) Steps::add_product(x.column[k - 1], x.column[k], factor, x.digit[k]);
    }
    if (length == G) Steps::add_product(x.column[G - 2], Vector{}, factor, x.digit[G - 1]);
    t = Adds ? t + lowest : lowest;
  }

  // A row for each of b's digits from `first` to `end`, which are whole strips apart.
  template <bool Adds>
  MPKARA_INLINE static void rows(Strip& x, Vector* t, const Vector* b, std::size_t first, std::size_t end) {
    const Vector* const last = t + end;
    MPKARA_UNROLL_ALWAYS(1)
    for (t += first, b += first / 2; t != last; t += G, b += G / 2) {
      MPKARA_EACH_DIGIT for (std::size_t j = 0; j < G; ++j) row_for_digit<Adds>(x, t, b, j);
    }
  }

  template <bool Adds>
  MPKARA_INLINE static void row_for_digit(Strip& x, Vector* t, const Vector* b, std::size_t j) {
    Vector factor;
    read_digit(factor, b, j);
    row<Adds>(x, t[j], factor);
  }

  MPKARA_INLINE static void store_top(Vector* t, const Strip& x) {
    MPKARA_EACH_DIGIT for (std::size_t k = 0; k + 1 < G; ++k) t[k] = x.column[k];
    t[G - 1] = Vector{};
  }

  template <bool Adds>
  MPKARA_INLINE static void product_strip(Vector* t, const Vector* a, const Vector* b) {
    Strip x;
    MPKARA_EACH_DIGIT for (Vector& column : x.column) column = Vector{};
    MPKARA_EACH_DIGIT for (std::size_t k = 0; k < G; ++k) read_digit(x.digit[k], a, k);
    rows<Adds>(x, t, b, 0, D);
    store_top(t + D, x);
  }

  // Each of a's lowest six digits times itself, and twice times every digit above it.
  template <bool Adds>
  MPKARA_INLINE static void square_strip(Vector* t, const Vector* a, std::size_t size) {
    Strip x;
    MPKARA_EACH_DIGIT for (Vector& column : x.column) column = Vector{};
    MPKARA_EACH_DIGIT for (std::size_t j = 0; j < G; ++j) {
      read_digit(x.digit[j], a, j);
      row<Adds>(x, t[j], x.digit[j], j + 1);
      x.digit[j] = x.digit[j] + x.digit[j];
    }
    rows<Adds>(x, t, a, G, size);
    store_top(t + size, x);
  }

  // Starts the columns with those products of the quotient and m's lowest digits that find_quotient has left.
  template <std::size_t... J>
  MPKARA_INLINE static void add_corner(Strip& x, const Reducer& reducer, std::index_sequence<J...> /*columns*/) {
    const auto start = [&](Vector& column, std::size_t j) MPKARA_INLINE_LAMBDA {
      column = Vector{};
      MPKARA_EACH_DIGIT for (std::size_t k = 1; k < G; ++k) {
        if (k > j) Steps::template add_product<true>(column, column, x.digit[k], reducer.lowest[G + j - k]);
      }
    };
    (start(x.column[J], J), ...);
  }

  // Adds the rest of m times the six quotient digits at t. Each quotient digit waits for the one before, so those of
  // the next strip are found between the rows of this one.
  template <bool FindsNext>
  MPKARA_INLINE static void reducing_strip(Vector* t, const Vector* m, Vector& carry, const Reducer& reducer) {
    constexpr std::size_t rows_a_quotient = !FindsNext ? 0 : D / G > 5 ? 5 : (D / G) - 1;
    Strip x;
    MPKARA_EACH_DIGIT for (std::size_t k = 0; k < G; ++k) x.digit[k] = t[k];
    add_corner(x, reducer, std::make_index_sequence<G - 1>{});
    if constexpr (FindsNext) {
      MPKARA_EACH_DIGIT for (std::size_t j = 0; j < G * rows_a_quotient; ++j) {
        row_for_digit<true>(x, t, m, G + j);
        if (j % rows_a_quotient != 0) continue;
        Steps::find_quotient(t + G, j / rows_a_quotient, carry, reducer);
        MPKARA_KEEP_STORES(t);  // There is no register left to hold the digit.
      }
    }
    rows<true>(x, t, m, G * (1 + rows_a_quotient), D);
    MPKARA_EACH_DIGIT for (std::size_t k = 0; k + 1 < G; ++k) t[D + k] = t[D + k] + x.column[k];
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
