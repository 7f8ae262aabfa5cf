// Montgomery products in radix B = 2^29 on one number of 36 digits, four to a vector.
//
// A row is one digit times the whole other operand. Its ten vectors of columns stay in registers, and the operand is
// read from up to three digits lower, so that it lands on them. All but the last four rows of the reduction fold: they
// multiply a low digit by 1 / B^4, and so wait for no quotient.
//
// After each row, other work gets a turn. The rows are unrolled whole, since the branches and counters of a loop would
// cost that work most of what it gains.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "../../base/config.hpp"
#include "../many_lanes/steps.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// Beyond what LaneSteps asks for, Lanes has:
//   spread(r, word)           that word in each lane
//   multiply_by_words(x, p)   as multiply, for the four words at p, which need no alignment
//   rotate_up(x)              each lane goes one up, and the top one to the bottom
//   replace_lowest(x, y)      x with y's lowest lane
// `turns` has turn<Row>(), and in a reduction also finish().
template <class Lanes>
class RowProduct {
  using Steps = LaneSteps<Lanes>;
  using Vector = typename Lanes::Vector;
  using Word = std::uint64_t;

 public:
  static constexpr std::size_t G = 4;  // digits in a vector
  static constexpr std::size_t V = 9;  // vectors in a number
  static constexpr std::size_t D = G * V;

  using Reducer = typename Steps::Reducer;

  // A number between two vectors of zeros.
  struct Operand {
    alignas(sizeof(Vector)) Word words[G + D + G];
  };

  // t[0..2V) = a * b, with carries left in the columns.
  MPKARA_INLINE static void multiply(Vector* t, const Word* a, const Word* b, Operand& room, auto turns) {
    Vector sum[2 * V];
    begin(sum, room, b);
    each_row(turns, [&](std::size_t i) MPKARA_INLINE_LAMBDA { product_row(t, sum, a, room, i); });
    copy_vectors(t + V, sum + V);
  }

  MPKARA_INLINE static void square(Vector* t, const Word* a, Operand& room, auto turns) {
    Vector sum[2 * V];
    begin(sum, room, a);
    each_row(turns, [&](std::size_t i) MPKARA_INLINE_LAMBDA { square_row(t, sum, room, i); });
  }

  // r = t / R modulo m, below t / R + 3m. `fold` is 1 / B^4 modulo m, and at most m. r's digits are at most B + 64.
  template <class Turns>
  MPKARA_INLINE static void reduce(Word* r, Vector* t, const Operand& m, const Operand& fold, const Reducer& reducer,
                                   Turns turns) {
    // Only the vectors from `first` to `end` need room made for the reduction's products.
    // Bound: column c takes up to c + 1 products and then G fewer, and also up to 2D - 1 - c and then G more.
    constexpr std::size_t first = 8;
    constexpr std::size_t end = 11;
    static_assert((2 * G * first) - G < Steps::most_products);
    static_assert((2 * ((2 * D) - 1 - (G * end))) + G < Steps::most_products);
    Vector carry{};
    pass_carries<end - first>(t + first, carry);
    t[end] = t[end] + (carry & Vector{all, 0, 0, 0});

    Vector sum[2 * V];
    Vector quotients[G];
    copy_vectors(sum + 1, t + 1);
    carry = Vector{};
    each_row(turns, [&](std::size_t i) MPKARA_INLINE_LAMBDA {
      i + G < D ? folding_row(t, sum, carry, fold, i) : quotient_row(t, sum, carry, quotients, m, reducer, i);
    });

    pass_carries<V>(sum + V, carry);
    turns.finish();
    carry = Vector{};
    pass_carries<V>(sum + V, carry);
    copy_vectors(reinterpret_cast<Vector*>(r), sum + V);
  }

 private:
  static constexpr Word all = ~Word{0};

  template <std::size_t... Row>
  MPKARA_INLINE static void each_row(auto& turns, const auto& row, std::index_sequence<Row...> /*rows*/) {
    ((row(Row), turns.template turn<Row>()), ...);
  }
  MPKARA_INLINE static void each_row(auto& turns, const auto& row) {
    each_row(turns, row, std::make_index_sequence<D>{});
  }

  MPKARA_INLINE static void product_row(Vector* t, Vector* sum, const Word* a, const Operand& b, std::size_t i) {
    Vector digit;
    spread(digit, a[i]);
    add_row(sum, i / G, digit, i, b);
    if (i % G == G - 1) t[i / G] = sum[i / G];
  }

  // Digit i meets itself, in column 2i, and twice the digits above it.
  MPKARA_INLINE static void square_row(Vector* t, Vector* sum, const Operand& a, std::size_t i) {
    const std::size_t lowest = i / 2;
    Vector digit;
    spread(digit, a.words[G + i]);
    const Vector twice = digit + digit;
    const Vector diagonal = i % 2 == 0 ? digit + (digit & Vector{0, all, all, all})
                                       : (digit & Vector{0, 0, all, 0}) | (twice & Vector{0, 0, 0, all});
    add_product(sum, lowest, diagonal, i, a);
    add_row(sum, lowest + 1, twice, i, a);
    if (i % 2 != 0) t[lowest] = sum[lowest];
  }

  MPKARA_INLINE static void folding_row(Vector* t, Vector* sum, Vector& carry, const Operand& fold, std::size_t i) {
    const std::size_t next = (i / G) + 1;
    Vector column;
    spread(column, reinterpret_cast<const Word*>(t)[i]);
    if (i % G == 0) sum[next + V] = t[next + V];
    column = column + carry;
    carry = column >> lane_digit_bits;
    add_row(sum, next, column & lane_digit_mask, G + i, fold);
    if (i % G == G - 1) {
      t[next] = sum[next];
      MPKARA_KEEP_STORES(t);  // Spreading a word is cheaper from memory than from a register.
    }
  }

  MPKARA_INLINE static void quotient_row(const Vector* t, Vector* sum, Vector& carry, Vector* quotients,
                                         const Operand& m, const Reducer& reducer, std::size_t i) {
    spread(quotients[i % G], reinterpret_cast<const Word*>(t)[i]);
    Steps::find_quotient(quotients, i % G, carry, reducer);
    add_row(sum, V, quotients[i % G], i, m);
  }

  // The barrier stops Clang from calling memmove, which would leave the columns in memory.
  MPKARA_INLINE static void copy_vectors(Vector* r, const Vector* a) {
    MPKARA_EACH_DIGIT for (std::size_t v = 0; v < V; ++v) {
      Vector each = a[v];
      Lanes::keep(each);
      r[v] = each;
    }
  }

  MPKARA_INLINE static void begin(Vector (&sum)[2 * V], Operand& room, const Word* b) {
    MPKARA_EACH_DIGIT for (Vector& column : sum) column = Vector{};
    copy_vectors(reinterpret_cast<Vector*>(room.words + G), reinterpret_cast<const Vector*>(b));
  }

  // As in LaneSteps, the lanes' steps get only copies. Without the barrier, GCC does the next steps on the word, in
  // registers that the turns need.
  MPKARA_INLINE static void spread(Vector& r, const Word& word) {
    Vector each;
    Lanes::spread(each, word);
    Lanes::keep(each);
    r = each;
  }

  // Adds vector v of the product of b and a digit in column i.
  MPKARA_INLINE static void add_product(Vector* sum, std::size_t v, const Vector& digit, std::size_t i,
                                        const Operand& b) {
    Vector value = digit;
    Lanes::multiply_by_words(value, b.words + (G + (G * v) - i));
    value = sum[v] + value;
    Lanes::keep(value);
    sum[v] = value;
  }

  // Likewise for each vector from `first` up.
  MPKARA_INLINE static void add_row(Vector* sum, std::size_t first, const Vector& digit, std::size_t i,
                                    const Operand& b) {
    MPKARA_EACH_DIGIT for (std::size_t v = first; G * v < D + i; ++v) add_product(sum, v, digit, i, b);
  }

  // Each column passes what is above B on to the next, and none waits for another. `carry` comes in and goes out in
  // its lowest lane.
  template <std::size_t Size>
  MPKARA_INLINE static void pass_carries(Vector* columns, Vector& carry) {
    MPKARA_EACH_DIGIT for (std::size_t v = 0; v < Size; ++v) {
      const Vector below = carry;
      Vector high = columns[v] >> lane_digit_bits;
      Lanes::rotate_up(high);
      carry = high;
      Lanes::replace_lowest(high, below);
      columns[v] = (columns[v] & lane_digit_mask) + high;
    }
  }
};

}  // namespace mpkara::detail::inline MPKARA_ABI
