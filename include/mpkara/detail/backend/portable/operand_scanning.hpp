// Operand scanning in plain C++, for any word size and for constant evaluation.
#pragma once

#include <cstddef>

#include "../../base/mask.hpp"
#include "../../base/word.hpp"
#include "../../kernel/row.hpp"
#include "../../limbs/copy.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// Row i of double-operand scanning with one-word blocks: a[i] times itself, and word i of 2a times the words above
// a[i]. Adds that to r[2i..size + i), and returns the word that overflows. All rows take size (size + 1)/2 products.
// The bit that doubling moves into word i meets a[i] too, and so starts the carry.
template <Timing Time, class Word>
MPKARA_INLINE constexpr Word add_square_row(Word* r, const Word* a, std::size_t size, std::size_t i) {
  const Word below = i == 0 ? Word{0} : a[i - 1];
  const Word bit = below >> (word_bits<Word> - 1);
  Word carry = Mask<Word>::from_bit(bit).keep(a[i]);
  r[2 * i] = multiply_add(a[i], a[i], r[2 * i], carry);
  const Word doubled = (a[i] << 1U) | bit;
  return add_row<Time>(r + (2 * i) + 1, a + i + 1, size - i - 1, doubled, carry);
}

template <class WordType = Limb, Timing Time = Timing::constant>
struct PortableKernel {
  using Word = WordType;
  static constexpr bool is_scalar = true;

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

  template <std::size_t N>
  static constexpr void square(Word* r, const Word* a, Word* /*scratch*/) {
    set_zero<N>(r);
    for (std::size_t i = 0; i < N; ++i) r[N + i] = add_square_row<Time>(r, a, N, i);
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
