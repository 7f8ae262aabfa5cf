// A strip of six digits times the digits of another number, two rows at a time, by Karatsuba on even and odd digits.
//
// (a0 + a1 B)(b0 + b1 B) is a0 b0 + ((a0 + a1)(b0 + b1) - a0 b0 - a1 b1) B + a1 b1 B^2. The strip's three pairs of
// digits share the subtractions. So two rows take nine products, not twelve, and still twelve additions or
// subtractions.
#pragma once

#include <cstddef>

#include "../../base/config.hpp"
#include "steps.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// Numbers have two digits to a lane. Beyond what LaneSteps asks for, Lanes has read_digit(r, a, j), which puts digit j
// of a into the low half of each lane.
template <class Lanes>
class LaneStrip {
  using Steps = LaneSteps<Lanes>;
  using Vector = typename Lanes::Vector;
  static constexpr std::size_t pairs = 3;
  static_assert(2 * pairs == strip_digits);
  // Bound: a sum of two doubled digits fits half a lane, and three of its products with a sum of two digits fit a lane.
  // After the subtractions, a column gets what plain rows would bring it.
  static_assert(4 * lane_digit_mask <= 0xFFFFFFFF &&
                4 * lane_digit_mask * pairs <= ~std::uint64_t{0} / (2 * lane_digit_mask));

 public:
  // AVX2 has no registers left for these digits. If they were members, the whole strip would stay in memory.
  struct Room {
    Vector odd[pairs], sums[pairs];
  };

  MPKARA_INLINE explicit LaneStrip(Room& room) : room_(room) {}

  // Makes a's lowest six digits the strip.
  MPKARA_INLINE void take_digits(const Vector* a) {
    MPKARA_EACH_DIGIT for (std::size_t k = 0; k < pairs; ++k) {
      Vector even;
      Vector odd;
      read_digit(even, a, 2 * k);
      read_digit(odd, a, (2 * k) + 1);
      take_pair(k, even, odd);
    }
  }

  // Makes a's lowest six digits, doubled, the strip. Their own square goes to t[0..6) and the running columns.
  template <bool Adds>
  MPKARA_INLINE void take_doubled_digits(Vector* t, const Vector* a) {
    MPKARA_EACH_DIGIT for (std::size_t k = 0; k < pairs; ++k) two_rows<Adds, true>(t, a, 2 * k);
  }

  // Makes the six quotient digits at q the strip. The running columns start with those products of the quotient and the
  // modulus's lowest digits that find_quotient<true> has left. It has put the last digit's product with the modulus's
  // second digit into its carry.
  MPKARA_INLINE void take_quotient(const Vector* q, const typename Steps::Reducer& reducer) {
    MPKARA_EACH_DIGIT for (std::size_t k = 0; k < pairs; ++k) {
      const Vector even = q[2 * k];
      const Vector odd = q[(2 * k) + 1];
      take_pair(k, even, odd);
      MPKARA_EACH_DIGIT for (std::size_t j = 1; j < pairs; ++j) {
        const Vector* const m = reducer.lowest + (2 * j);
        if (j + k == pairs - 1) Steps::template add_product<true>(last_odd_, last_odd_, odd, m[1]);
        if (j + k < pairs) continue;
        const std::size_t column = j + k - pairs;
        Steps::template add_product<true>(even_[column], even_[column], even, m[0]);
        Steps::template add_product<true>(odd_[column], odd_[column], odd, m[1]);
        Steps::add_product(sums_[column], sums_[column], even + odd, m[0] + m[1]);
      }
    }
  }

  // Adds the strip times b's digits j and j + 1, where j is even, and the two lowest columns leave for t[j] and
  // t[j + 1]. Without Adds they overwrite t. With IsDiagonal, the two digits are squared too, and join the strip.
  template <bool Adds, bool IsDiagonal = false>
  MPKARA_INLINE void two_rows(Vector* t, const Vector* b, std::size_t j) {
    const std::size_t length = IsDiagonal ? j / 2 : pairs;
    Vector low;
    Vector high;
    Vector even;
    Vector middle;
    read_digit(low, b, j);
    row<false>(even, even_, even_digits_, length, low);
    put<Adds>(t[j], last_odd_ + even);
    read_digit(high, b, j + 1);
    row<true>(middle, sums_, room_.sums, length, low + high);
    middle = middle - even;
    row<true>(last_odd_, odd_, room_.odd, length, high);
    put<Adds>(t[j + 1], middle - last_odd_);
  }

  // The five running columns leave for t.
  template <bool Adds>
  MPKARA_INLINE void finish(Vector* t) {
    MPKARA_EACH_DIGIT for (std::size_t k = 0; k + 1 < pairs; ++k) {
      put<Adds>(t[2 * k], last_odd_ + even_[k]);
      last_odd_ = odd_[k];
      put<Adds>(t[(2 * k) + 1], sums_[k] - even_[k] - last_odd_);
    }
    put<Adds>(t[strip_digits - 2], last_odd_);
  }

 private:
  using Columns = Vector[pairs - 1];

  MPKARA_INLINE static void read_digit(Vector& r, const Vector* a, std::size_t j) {
    Vector digit;
    Lanes::read_digit(digit, a, j);
    r = digit;
  }

  template <bool Adds>
  MPKARA_INLINE static void put(Vector& t, const Vector& column) {
    Vector value = column;
    Lanes::keep(value);
    t = Adds ? t + value : value;
  }

  MPKARA_INLINE void take_pair(std::size_t k, const Vector& even, const Vector& odd) {
    even_digits_[k] = even;
    room_.odd[k] = odd;
    room_.sums[k] = even + odd;
  }

  // One of Karatsuba's three products takes a row, and its lowest column leaves. A short row is on the diagonal: it
  // ends with the factor's own square, and twice the factor becomes the next digit.
  template <bool IsStored>
  MPKARA_INLINE static void row(Vector& lowest, Columns& columns, Vector* digits, std::size_t length,
                                const Vector& factor) {
    MPKARA_EACH_DIGIT for (std::size_t k = 0; k < pairs; ++k) {
      Vector& result = k == 0 ? lowest : columns[k - 1];
      if (k < length) {
        Steps::template add_product<IsStored>(result, k + 1 < pairs ? columns[k] : Vector{}, factor, digits[k]);
      } else if (k == length) {
        Steps::add_product(result, Vector{}, factor, factor);
        digits[k] = factor + factor;
      }
    }
  }

  Room& room_;
  Vector even_digits_[pairs];
  Columns even_{}, odd_{}, sums_{};
  Vector last_odd_{};  // the column that last left odd_, which also belongs to the next even one
};

}  // namespace mpkara::detail::inline MPKARA_ABI
