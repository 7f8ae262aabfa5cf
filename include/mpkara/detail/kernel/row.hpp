// A number times one word: the inner loop of operand scanning.
#pragma once

#include <cstddef>
#include <type_traits>

#include "../base/config.hpp"
#include "../base/word.hpp"
#include "row_thumb1.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

template <class Word>
inline constexpr bool has_thumb1_row = MPKARA_THUMB1 != 0 && std::is_same_v<Word, Limb>;

// r[0..size) += a * b + carry. Returns the word that overflows.
template <class Word>
MPKARA_INLINE constexpr Word add_row(Word* r, const Word* a, std::size_t size, Word b, Word carry = 0) {
  if constexpr (has_thumb1_row<Word>) {
    if (!std::is_constant_evaluated()) return thumb1_add_row(r, a, a + size, b, carry);
  }
  MPKARA_UNROLL_UNLESS_SMALL(4)
  for (std::size_t j = 0; j < size; ++j) r[j] = multiply_add(a[j], b, r[j], carry);
  return carry;
}

}  // namespace mpkara::detail::inline MPKARA_ABI
