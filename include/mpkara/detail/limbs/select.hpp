// Copying limbs, plainly or under a mask. Throughout limbs/, numbers are arrays with the least significant limb first.
#pragma once

#include <cstddef>

#include "../base/mask.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

template <std::size_t N, class Word>
MPKARA_INLINE constexpr void set_zero(Word* r) {
  // A plain loop becomes a call of memset, which small C libraries run byte by byte.
  const Word zero = is_microcontroller ? value_barrier(Word{0}) : Word{0};
  for (std::size_t i = 0; i != N; ++i) r[i] = zero;
}

// r = a, zero-extended from Given limbs to N.
template <std::size_t N, std::size_t Given = N, class Word>
MPKARA_INLINE constexpr void copy(Word* __restrict r, const Word* __restrict a) {
  static_assert(Given <= N);
  for (std::size_t i = 0; i != Given; ++i) r[i] = a[i];
  set_zero<N - Given>(r + Given);
}

template <std::size_t N, class Word>
MPKARA_INLINE constexpr void set_word(Word* r, Word value) {
  r[0] = value;
  set_zero<N - 1>(r + 1);
}

// r = a if the mask is set, else 0.
template <std::size_t N, class Word>
MPKARA_INLINE constexpr void copy_or_zero(Word* __restrict r, const Word* __restrict a, Mask<Word> mask) {
  for (std::size_t i = 0; i != N; ++i) r[i] = mask.keep(a[i]);
}

// r = a if the mask is set, else r stays.
template <std::size_t N, class Word>
MPKARA_INLINE constexpr void copy_if(Word* __restrict r, const Word* __restrict a, Mask<Word> mask) {
  for (std::size_t i = 0; i != N; ++i) r[i] = mask.select(a[i], r[i]);
}

}  // namespace mpkara::detail::inline MPKARA_ABI
