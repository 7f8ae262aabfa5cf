// A number times one word: the inner loop of operand scanning.
#pragma once

#include <cstddef>
#include <type_traits>

#include "../base/config.hpp"
#include "../base/word.hpp"
#include "row_cortex_m.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// A row may take variable time only if all its numbers are public, and gains from that only where has_vartime_row.
enum class Timing : bool { constant, variable };
inline constexpr bool has_vartime_row = MPKARA_HAS_VARTIME_ROW != 0;

template <class Word>
inline constexpr bool has_row_by_halves = MPKARA_HAS_ROW_BY_HALVES != 0 && std::is_same_v<Word, Limb>;

template <class Word>
MPKARA_INLINE constexpr Word add_plain_row(Word* r, const Word* a, std::size_t size, Word b, Word carry) {
  MPKARA_UNROLL_UNLESS_SMALL(4)
  for (std::size_t j = 0; j < size; ++j) r[j] = multiply_add(a[j], b, r[j], carry);
  return carry;
}

// Inside a larger function, GCC spills this loop's pointers around UMAAL, and doubles its length.
MPKARA_NOINLINE inline Limb add_row_out_of_line(Limb* r, const Limb* a, std::size_t size, Limb b, Limb carry) {
  return add_plain_row(r, a, size, b, carry);
}

// r[0..size) += a * b + carry. Returns the word that overflows.
template <Timing Time = Timing::constant, class Word>
MPKARA_INLINE constexpr Word add_row(Word* r, const Word* a, std::size_t size, Word b, Word carry = 0) {
  if constexpr (Time == Timing::variable) {
    if (!std::is_constant_evaluated()) return add_row_vartime(r, a, carry, b, a + size);
  } else if constexpr (has_row_by_halves<Word>) {
    if (!std::is_constant_evaluated()) return add_row_by_halves(r, a, carry, b, a + size);
  } else if constexpr (has_umaal && is_microcontroller && std::is_same_v<Word, Limb>) {
    if (!std::is_constant_evaluated()) return add_row_out_of_line(r, a, size, b, carry);
  }
  return add_plain_row(r, a, size, b, carry);
}

}  // namespace mpkara::detail::inline MPKARA_ABI
