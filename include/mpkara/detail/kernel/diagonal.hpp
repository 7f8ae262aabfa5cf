// The last pass of a square whose cross products were formed once each.
#pragma once

#include <cstddef>

#include "../base/config.hpp"
#include "../base/word.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// r[0..2 size) = 2r + the squares of a's words, each at twice its index. The result fits.
template <class Word>
MPKARA_INLINE void double_and_add_diagonal(Word* r, const Word* a, std::size_t size) {
  constexpr std::size_t top = word_bits<Word> - 1;
  Word carry = 0;
  Word bit = 0;
  for (std::size_t i = 0; i < size; ++i, r += 2) {
    const Word low = (r[0] << 1U) | bit;
    const Word high = (r[1] << 1U) | (r[0] >> top);
    r[0] = multiply_add(a[i], a[i], low, carry);
    bit = r[1] >> top;
    r[1] = add_with_carry(high, Word{0}, carry);
  }
}

}  // namespace mpkara::detail::inline MPKARA_ABI
