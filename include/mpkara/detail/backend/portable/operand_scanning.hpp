// Operand scanning in plain C++, for any word size and for constant evaluation.
#pragma once

#include <cstddef>

#include "../../base/mask.hpp"
#include "../../base/word.hpp"
#include "../../kernel/row.hpp"
#include "../../limbs/copy.hpp"
#include "../../limbs/shift.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

template <class WordType = Limb, Timing Time = Timing::constant>
struct PortableKernel {
  using Word = WordType;

  // Karatsuba would double a microcontroller's stack at RSA's usual sizes.
  static constexpr std::size_t multiply_threshold = is_microcontroller ? 6144 : 24 * word_bits<Word>;
  static constexpr std::size_t square_threshold = is_microcontroller ? 6144 : 48 * word_bits<Word>;
  static constexpr std::size_t hybrid_threshold = is_microcontroller ? 6144 : 64 * word_bits<Word>;
  static constexpr std::size_t block_words = 1;

  template <std::size_t N>
  static constexpr std::size_t scratch_words = 0;

  template <std::size_t N>
  static constexpr void multiply(Word* r, const Word* a, const Word* b, Word* /*scratch*/) {
    set_zero<N>(r);
    for (std::size_t i = 0; i < N; ++i) r[N + i] = add_row<Time>(r + i, a, N, b[i]);
  }

  // Double-operand scanning with one-word blocks: row i is a[i] times itself and times twice the words above it.
  // N(N + 1)/2 word products. The doubled operand lies in r's upper half, which the rows reach as they finish with it.
  template <std::size_t N>
  static constexpr void square(Word* r, const Word* a, Word* /*scratch*/) {
    Word* const doubled = r + N;
    const auto shifted_out = Mask<Word>::from_bit(double_with_bit<N>(doubled, a, Word{0}));
    set_zero<N>(r);
    Word overflow = 0;
    for (std::size_t i = 0; i < N; ++i) {
      Word carry = 0;
      r[2 * i] = multiply_add(a[i], a[i], r[2 * i], carry);
      if (i + 1 < N) doubled[i + 1] = a[i + 1] << 1U;  // without the bit that came from a[i]
      carry = add_row<Time>(r + (2 * i) + 1, doubled + i + 1, N - i - 1, a[i], carry);
      r[N + i] = add_with_carry(i + 1 < N ? shifted_out.keep(a[i]) : Word{0}, carry, overflow);
    }
  }

  // Word by word: N^2 + N word products.
  template <std::size_t N>
  static constexpr Word reduce(Word* t, const Word* m, Word inverse, Word* /*scratch*/) {
    Word overflow = 0;
    for (std::size_t i = 0; i < N; ++i) {
      const Word quotient = multiply_low(t[i], inverse);
      t[N + i] = add_with_carry(t[N + i], add_row<Time>(t + i, m, N, quotient), overflow);
      t[i] = quotient;
    }
    return overflow;
  }
};

}  // namespace mpkara::detail::inline MPKARA_ABI
