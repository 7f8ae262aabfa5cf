// Montgomery products in radix B = 2^29 on RSA's two primes side by side. A vector holds two neighbouring digits of
// each.
//
// A strip keeps six digits in registers, each in both halves of its vector. The even ones meet the other operand's
// vectors as they lie, and the odd ones meet them a digit lower, so that all products land on whole vectors.
// All but the last strip of the reduction fold: they multiply six low digits by 1 / B^6, and so wait for no quotient.
#pragma once

#include <cstddef>
#include <cstdint>

#include "../../base/config.hpp"
#include "../many_lanes/steps.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// A number has D digits in D / 2 vectors, and R is B^D. Beyond what LaneSteps asks for, Lanes has:
//   repeat(r, a, j)          digit j of a, in both halves
//   straddle(r, a, j)        digits 2j - 1 and 2j
//   join(x, y)               x = its own low half, and y's high half
template <class Lanes, std::size_t D>
class PairProduct {
  using Steps = LaneSteps<Lanes>;
  using Vector = typename Lanes::Vector;
  static constexpr std::size_t G = strip_digits;
  static constexpr std::size_t H = G / 2;
  static constexpr std::size_t V = D / 2;
  static_assert(D % G == 0 && D >= 3 * G);

 public:
  using Reducer = typename Steps::Reducer;

  // t[0..D) = a * b, with carries left in the columns.
  MPKARA_INLINE static void multiply(Vector* t, const Vector* a, const Vector* b) {
    product_strip<false>(t, a, b);
    MPKARA_UNROLL_ALWAYS(1)
    for (std::size_t i = H, strips = 1; i < V; i += H, ++strips) {
      if (is_full<G>(strips)) split(t + i, V - 1);
      product_strip<true>(t + i, a + i, b);
    }
  }

  MPKARA_INLINE static void square(Vector* t, const Vector* a) {
    square_strip<false>(t, a, V);
    MPKARA_UNROLL_ALWAYS(1)
    for (std::size_t i = H, strips = 1; i < V; i += H, ++strips) {
      if (is_full<2 * G>(strips)) split(t + (2 * i), V - i - 1);
      square_strip<true>(t + (2 * i), a + i, V - i);
    }
  }

  // r = t / R modulo m, below t / R + 3m. `fold` is 1 / B^6 modulo m, and at most m.
  MPKARA_INLINE static void reduce(Vector* r, Vector* t, const Vector* m, const Vector* fold, const Reducer& reducer) {
    Vector digits[G];
    Vector carry{};
    MPKARA_EACH_DIGIT for (std::size_t j = 0; j < G; ++j) take_digit(digits[j], t, j, carry);
    // The columns at either end have room for the products of both halves of the work.
    constexpr std::size_t end = D < most_products ? (most_products - D) / 2 : H;
    if constexpr (end < V) split(t + (end > H ? end : H), D - 1 - end - (end > H ? end : H));

    MPKARA_UNROLL_ALWAYS(1)
    for (std::size_t strips = 1; strips + 1 < D / G; ++strips) {
      t += H;
      reducing_strip<Next::digits>(t, fold, digits, carry, reducer);
      if (is_full<G + 1>(strips)) split(t + H, V - 1);
    }
    t += H;
    reducing_strip<Next::quotients>(t, fold, digits, carry, reducer);
    if (is_full<G + 1>((D / G) - 1)) split(t + H, V - 1);
    reducing_strip<Next::nothing>(t, m, digits, carry, reducer);

    MPKARA_UNROLL(3)
    for (std::size_t j = 0; j < V; ++j) {
      Vector low;
      Vector high;
      take_digit(low, t + H + j, 0, carry);
      take_digit(high, t + H + j, 1, carry);
      Lanes::join(low, high);
      r[j] = low;
    }
  }

 private:
  // What a strip of the reduction makes of its lowest six columns, for the next one to multiply by.
  enum class Next : std::uint8_t { digits, quotients, nothing };

  static constexpr std::size_t most_products = Steps::most_products - 1;  // a split leaves as much as one

  struct Strip {
    Vector digit[G];
    Vector column[H - 1];
  };

  template <std::size_t Products>
  MPKARA_INLINE static bool is_full(std::size_t strips_done) {
    return D > most_products && strips_done % (most_products / Products) == 0;
  }

  // Each column passes what is above B^2 on to the next vector, in the same lane.
  MPKARA_INLINE static void split(Vector* t, std::size_t size) { Steps::template split<2 * lane_digit_bits>(t, size); }

  MPKARA_INLINE static void repeat(Vector& r, const Vector* a, std::size_t j) {
    Vector digit;
    Lanes::repeat(digit, a, j);
    r = digit;
  }

  MPKARA_INLINE static void join(Vector& r, const Vector& low, const Vector& high) {
    Vector both = low;
    const Vector other = high;
    Lanes::join(both, other);
    r = both;
  }

  MPKARA_INLINE static void take_digit(Vector& digit, const Vector* t, std::size_t j, Vector& carry) {
    Vector column;
    repeat(column, t, j);
    column = column + carry;
    digit = column & lane_digit_mask;
    carry = column >> lane_digit_bits;
  }

  // Adds the strip's first `evens` even digits times `whole`, and its first `odds` odd ones times `straddling`. The
  // lowest column leaves for t, where the first strip finds nothing to add to.
  template <bool Adds>
  MPKARA_INLINE static void row(Strip& x, Vector& t, const Vector& whole, const Vector& straddling,
                                std::size_t evens = H, std::size_t odds = H) {
    MPKARA_EACH_DIGIT for (std::size_t k = 0; k < H; ++k) {
      Vector sum{};
      if (k + 1 < H) sum = x.column[k];
      if (k < evens) Steps::add_product(sum, sum, whole, x.digit[2 * k]);
      if (k < odds) Steps::add_product(sum, sum, straddling, x.digit[(2 * k) + 1]);
      if (k == 0) {
        t = Adds ? t + sum : sum;
      } else {
        x.column[k - 1] = sum;
      }
    }
  }

  template <bool Adds>
  MPKARA_INLINE static void row_at(Strip& x, Vector* t, const Vector* b, std::size_t j, std::size_t evens = H,
                                   std::size_t odds = H) {
    Vector whole = b[j];
    Vector straddling;
    Lanes::keep(whole);
    Lanes::straddle(straddling, b, j);
    row<Adds>(x, t[j], whole, straddling, evens, odds);
  }

  // The rows for b's lowest three vectors, below which there is no digit.
  template <bool Adds>
  MPKARA_INLINE static void first_rows(Strip& x, Vector* t, const Vector* b) {
    MPKARA_EACH_DIGIT for (Vector& column : x.column) column = Vector{};
    Vector straddling;
    repeat(straddling, b, 0);
    join(straddling, Vector{}, straddling);
    row<Adds>(x, t[0], b[0], straddling);
    MPKARA_EACH_DIGIT for (std::size_t j = 1; j < H; ++j) row_at<Adds>(x, t, b, j);
  }

  // The rows from vector `first` to the end of b. The top three vectors of t are new unless AddsTop.
  template <bool Adds, bool AddsTop>
  MPKARA_INLINE static void last_rows(Strip& x, Vector* t, const Vector* b, std::size_t first, std::size_t end) {
    const Vector* const last = t + end;
    MPKARA_UNROLL_ALWAYS(1)
    for (t += first, b += first; t != last; t += H, b += H) {
      MPKARA_EACH_DIGIT for (std::size_t j = 0; j < H; ++j) row_at<Adds>(x, t, b, j);
    }
    Vector straddling;
    repeat(straddling, b - 1, 1);
    join(straddling, straddling, Vector{});
    row<AddsTop>(x, t[0], Vector{}, straddling, 0);
    MPKARA_EACH_DIGIT for (std::size_t k = 1; k < H; ++k) t[k] = AddsTop ? t[k] + x.column[k - 1] : x.column[k - 1];
  }

  template <bool Adds>
  MPKARA_INLINE static void product_strip(Vector* t, const Vector* a, const Vector* b) {
    Strip x;
    MPKARA_EACH_DIGIT for (std::size_t k = 0; k < G; ++k) repeat(x.digit[k], a, k);
    first_rows<Adds>(x, t, b);
    last_rows<Adds, false>(x, t, b, H, V);
  }

  // A digit's row starts at that digit. There it counts once in the low half, and from then on twice.
  template <bool Adds>
  MPKARA_INLINE static void square_strip(Vector* t, const Vector* a, std::size_t size) {
    Strip x;
    MPKARA_EACH_DIGIT for (Vector& column : x.column) column = Vector{};
    MPKARA_EACH_DIGIT for (std::size_t j = 0; j < H; ++j) {
      Vector twice[2];
      MPKARA_EACH_DIGIT for (std::size_t k = 0; k < 2; ++k) {
        if (k > 2 * j) continue;
        repeat(x.digit[(2 * j) - k], a, (2 * j) - k);
        twice[k] = x.digit[(2 * j) - k] + x.digit[(2 * j) - k];
        join(x.digit[(2 * j) - k], x.digit[(2 * j) - k], twice[k]);
      }
      if (j == 0) {
        row<Adds>(x, t[0], a[0], Vector{}, 1, 0);
      } else {
        row_at<Adds>(x, t, a, j, j + 1, j);
        x.digit[(2 * j) - 1] = twice[1];
      }
      x.digit[2 * j] = twice[0];
    }
    // The last digit's row would start in the loop. Doubling it would count its square twice, so that is taken off.
    Vector last;
    Vector excess;
    repeat(last, a, G - 1);
    x.digit[G - 1] = last + last;
    join(excess, last, Vector{});
    Steps::add_product(excess, Vector{}, excess, last);
    last_rows<Adds, false>(x, t, a, H, size);
    t[G - 1] = t[G - 1] - excess;
  }

  // Adds b times the six digits, and replaces them by those of the next strip as soon as their columns are complete.
  template <Next Kind>
  MPKARA_INLINE static void reducing_strip(Vector* t, const Vector* b, Vector* digits, Vector& carry,
                                           const Reducer& reducer) {
    constexpr std::size_t spacing = Kind == Next::nothing ? 0 : V >= 15 ? 2 : 1;
    Strip x;
    MPKARA_KEEP_STORES(digits);
    MPKARA_EACH_DIGIT for (std::size_t k = 0; k < G; ++k) x.digit[k] = digits[k];
    first_rows<true>(x, t, b);
    if constexpr (Kind != Next::nothing) {
      MPKARA_EACH_DIGIT for (std::size_t j = 0; j < G * spacing; ++j) {
        if (j % spacing == 0) {
          if constexpr (Kind == Next::digits) {
            take_digit(digits[j / spacing], t, j / spacing, carry);
          } else {
            repeat(digits[j / spacing], t, j / spacing);
            Steps::find_quotient(digits, j / spacing, carry, reducer);
          }
          MPKARA_KEEP_STORES(digits);  // There is no register left to hold the digit.
        }
        row_at<true>(x, t, b, H + j);
      }
    }
    last_rows<true, true>(x, t, b, H + (G * spacing), V);
  }
};

}  // namespace mpkara::detail::inline MPKARA_ABI
