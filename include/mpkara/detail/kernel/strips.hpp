// Operand scanning in strips of eight limbs. As in COS, a strip's running columns stay in registers,
// so a row of eight products costs one load and one store.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "../base/config.hpp"
#include "../base/mask.hpp"
#include "../base/word.hpp"
#include "../limbs/copy.hpp"
#include "shape.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// Named members, since compilers keep those in registers more surely than an array's.
struct Columns {
  Limb c0, c1, c2, c3, c4, c5, c6, c7;

  MPKARA_INLINE static Columns load(const Limb* p) { return {p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7]}; }

  MPKARA_INLINE Limb operator[](std::size_t j) const {
    return j < 4 ? (j < 2 ? (j == 0 ? c0 : c1) : (j == 2 ? c2 : c3))
                 : (j < 6 ? (j == 4 ? c4 : c5) : (j == 6 ? c6 : c7));
  }

  MPKARA_INLINE void set(std::size_t index, Limb value) {
    each([&](Limb& column, std::size_t j) { column = j == index ? value : column; });
  }

  // The barrier keeps the compiler from gathering the columns into vectors first.
  MPKARA_INLINE void store(Limb* p) {
    each([&](Limb column, std::size_t j) { p[j] = value_barrier(column); });
  }

  // Calls step(column, index) from the lowest column up.
  template <class Step>
  MPKARA_INLINE void each(const Step& step) {
    step(c0, 0U), step(c1, 1U), step(c2, 2U), step(c3, 3U), step(c4, 4U), step(c5, 5U), step(c6, 6U), step(c7, 7U);
  }
};

// A kernel for multiples of eight limbs. Its loops take the size at run time, so the widths above inlined_limbs
// share one copy. backend/portable/rows.hpp says what Rows must have.
template <class Rows>
struct StripBlocks {
  using Word = Limb;
  static constexpr bool is_scalar = true;

  static constexpr std::size_t multiply_threshold = Rows::multiply_threshold;
  static constexpr std::size_t square_threshold = Rows::square_threshold;
  static constexpr std::size_t hybrid_threshold = 8192;
  static constexpr std::size_t block_words = strip_limbs;

  template <std::size_t N>
  static constexpr std::size_t scratch_words = 1;

  template <std::size_t N>
  MPKARA_INLINE static void multiply(Limb* r, const Limb* a, const Limb* b, Limb* /*scratch*/) {
    if constexpr (zeroes_first) set_zero<N>(r);
    product_strip<zeroes_first>(r, a, b, N);
    for (std::size_t i = strip_limbs; i < N; i += strip_limbs) product_strip<true>(r + i, a + i, b, N);
  }

  // Each cross product once, N(N - 1)/2 in all, and the N squares. Unless the strips double their operand, a last
  // pass doubles the cross products and adds the squares.
  template <std::size_t N>
  MPKARA_INLINE static void square(Limb* r, const Limb* a, Limb* /*scratch*/) {
    if constexpr (zeroes_first || !doubles_operand) set_zero<zeroes_first ? N : 1>(r);
    if constexpr (is_inlined<N>) {
      cross_strip<false>(r, a, N, 0);
      if constexpr (N > strip_limbs) cross_strip<true>(r + N, a + strip_limbs, strip_limbs, a[strip_limbs - 1]);
    } else {
      shared_cross_strip<zeroes_first>(r, a, N, 0);
      for (std::size_t i = strip_limbs; i < N; i += strip_limbs) {
        shared_cross_strip<true>(r + (2 * i), a + i, N - i, doubles_operand ? a[i - 1] : 0);
      }
    }
    if constexpr (!doubles_operand) Rows::double_and_add_squares(r, a, N);
  }

  template <std::size_t N>
  MPKARA_INLINE static Limb reduce(Limb* t, const Limb* m, Limb inverse, Limb* /*scratch*/) {
    Limb carry = 0;
    if constexpr (is_inlined<N>) {
      carry = reducing_strip(t, m, N, inverse, carry);
      if constexpr (N > strip_limbs) carry = reducing_strip(t + strip_limbs, m, N, inverse, carry);
    } else {
      for (std::size_t i = 0; i < N; i += strip_limbs) carry = shared_reducing_strip(t + i, m, N, inverse, carry);
    }
    return carry;
  }

 private:
  using Block = typename Rows::Block;

  // Only a block in registers can be doubled for nothing.
  static constexpr bool doubles_operand = std::is_same_v<Block, Columns>;

  // The first strip can then share the code of the others.
  static constexpr bool zeroes_first = is_microcontroller;

  static_assert(Rows::inlined_limbs <= 2 * strip_limbs);
  template <std::size_t N>
  static constexpr bool is_inlined = N <= Rows::inlined_limbs && !MPKARA_OPTIMIZE_SIZE;

  // The first strip finds nothing in r to add to.
  template <bool Adds, std::size_t Length = strip_limbs>
  MPKARA_INLINE static void row(Columns& x, Limb& r, const Block& a, Limb b) {
    r = Rows::template row<Length, Adds>(x, a, b, Adds ? r : 0);
  }

  // One row for each limb from b to end, which are whole blocks apart. Returns where r has got to.
  template <bool Adds>
  MPKARA_INLINE static Limb* rows(Columns& x, Limb* r, const Block& a, const Limb* b, const Limb* end) {
    for (; b != end; b += Rows::rows_a_turn, r += Rows::rows_a_turn) {
      MPKARA_UNROLL(8) for (std::size_t j = 0; j < Rows::rows_a_turn; ++j) row<Adds>(x, r[j], a, b[j]);
      // Otherwise Clang steps an index, for which x86-64 has no register left.
      r = hide_at_run_time(r);
      b = hide_at_run_time(b);
    }
    return r;
  }

  // Adds a[0..8) * b to r, of which the top eight limbs are not yet written.
  template <bool Adds>
  MPKARA_NOINLINE static void product_strip(Limb* r, const Limb* a, const Limb* b, std::size_t size) {
    Columns x{};
    x.store(rows<Adds>(x, r, Rows::block(a), b, b + size));
  }

  template <bool Adds, std::size_t... J>
  MPKARA_INLINE static void triangle(Columns& x, Limb* r, const Block& block, const Limb* a,
                                     std::index_sequence<0, J...> /*rows*/) {
    (row<Adds, J>(x, r[J], block, a[J]), ...);
  }

  // Double-operand scanning: a[J] meets itself and twice the limbs below it, and is then doubled in its turn. The bit
  // that doubling moves into limb J meets a[J] too, and so starts the new column.
  template <bool Adds, std::size_t... J>
  MPKARA_INLINE static void doubling_triangle(Columns& x, Limb* r, Columns& block, Limb below,
                                              std::index_sequence<J...> /*rows*/) {
    const auto step = [&]<std::size_t Row>() MPKARA_INLINE_LAMBDA {
      const Limb limb = block[Row];
      const auto bit = Mask<>::from_top_bit(below);
      x.set(Row, bit.keep(limb));
      row<Adds, Row + 1>(x, r[Row], block, limb);
      block.set(Row, (limb << 1U) - bit.word());
      below = limb;
    };
    (step.template operator()<J>(), ...);
  }

  // Likewise for each of a[0..8) times every limb above it. `below` is the limb below them.
  template <bool Adds>
  MPKARA_INLINE static void cross_strip(Limb* r, const Limb* a, std::size_t size, Limb below) {
    Columns x{};
    Block block = Rows::block(a);  // NOLINT(misc-const-correctness): it may be doubled
    if constexpr (doubles_operand) {
      doubling_triangle<Adds>(x, r, block, below, std::make_index_sequence<strip_limbs>{});
    } else {
      triangle<Adds>(x, r, block, a, std::make_index_sequence<strip_limbs>{});
    }
    x.store(rows<Adds>(x, r + strip_limbs, block, a + strip_limbs, a + size));
  }

  // Finds eight quotient limbs against m's lowest block, and then multiplies the rest of m by them.
  MPKARA_INLINE static Limb reducing_strip(Limb* t, const Limb* m, std::size_t size, Limb inverse, Limb carry) {
    Columns x = Columns::load(t);
    const Block lowest = Rows::block(m);
    for (Limb* q = t; q != t + strip_limbs; q += Rows::quotients_a_turn) {
      MPKARA_UNROLL(8) for (std::size_t j = 0; j < Rows::quotients_a_turn; ++j) {
        q[j] = multiply_low(x.c0, inverse);
        if constexpr (requires { Rows::clearing_row(x, lowest, inverse); }) {
          Rows::clearing_row(x, lowest, q[j]);
        } else {
          Rows::template row<strip_limbs, false>(x, lowest, q[j], 0);
        }
      }
    }
    return Rows::add_to(rows<true>(x, t + strip_limbs, Rows::block(t), m + strip_limbs, m + size), x, carry);
  }

  template <bool Adds>
  MPKARA_NOINLINE static void shared_cross_strip(Limb* r, const Limb* a, std::size_t size, Limb below) {
    cross_strip<Adds>(r, a, size, below);
  }

  MPKARA_NOINLINE static Limb shared_reducing_strip(Limb* t, const Limb* m, std::size_t size, Limb inverse,
                                                    Limb carry) {
    return reducing_strip(t, m, size, inverse, carry);
  }
};

}  // namespace mpkara::detail::inline MPKARA_ABI
