// Reduction::interleaved: a word of the reduction after each row of the product (Bos et al., Algorithm 1).
// It has no faster square, but needs N + 1 words where the separated method needs 2N, and the least code.
#pragma once

#include <cstddef>

#include "../base/word.hpp"
#include "../kernel/concept.hpp"
#include "../kernel/row.hpp"
#include "../limbs/add.hpp"
#include "../limbs/copy.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

template <Timing Time = Timing::constant>
struct PortableFusedRow {
  // The running value is t[1..N] with the bit `overflow` above it. Adds ab + mq to it and moves it down a word, into
  // t[0], which q makes zero. Returns the new overflow.
  template <std::size_t N, class Word>
  MPKARA_INLINE static constexpr Word add(Word* t, const Word* a, Word b, const Word* m, Word q, Word overflow) {
    Word product_carry = 0;
    Word reduction_carry = 0;
    if constexpr (has_row_by_halves<Word>) {
      product_carry = add_row<Time>(t + 1, a, N, b);
      reduction_carry = add_row<Time>(t + 1, m, N, q);
      for (std::size_t j = 0; j < N; ++j) t[j] = value_barrier(t[j + 1]);  // memmove may go byte by byte
    } else {
      MPKARA_UNROLL_UNLESS_SMALL(4)
      for (std::size_t j = 0; j < N; ++j) {
        t[j] = multiply_add(m[j], q, multiply_add(a[j], b, t[j + 1], product_carry), reduction_carry);
      }
    }
    t[N] = add_with_carry(product_carry, reduction_carry, overflow);
    return overflow;
  }
};

template <Kernel Base, class Row = PortableFusedRow<>>
struct Interleaved : Base {
  using Word = typename Base::Word;

  template <std::size_t N>
  static constexpr std::size_t fused_words = N + 1;

  // Bound: the running value stays below R + m.
  template <std::size_t N>
  static constexpr void montgomery_multiply(Word* r, const Word* a, const Word* b, const Word* m, Word inverse,
                                            Word* t) {
    set_zero<N>(t + 1);
    Word overflow = 0;
    for (std::size_t i = 0; i < N; ++i) {
      const Word quotient = multiply_low<Word>(t[1] + multiply_low(a[0], b[i]), inverse);
      overflow = Row::template add<N>(t, a, b[i], m, quotient, overflow);
      MPKARA_CHECK_BOUND(overflow <= 1);
    }
    subtract_times_bit(r, t + 1, m, N, overflow);
  }
};

}  // namespace mpkara::detail::inline MPKARA_ABI
