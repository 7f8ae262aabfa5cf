// What both Karatsuba methods share: the split, and the last addition.
#pragma once

#include <cstddef>

#include "../limbs/add.hpp"
#include "../limbs/copy.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// An odd count gives the extra word to the low half.
template <std::size_t N>
struct Halves {
  static_assert(N >= 2);
  static constexpr std::size_t low = (N + 1) / 2;
  static constexpr std::size_t high = N - low;
};

// A leaf may bring levels of its own, where its assembly for the additions makes them cheaper:
//   splits_itself(limbs, depth, square)   whether it has this level
//   level_words(limbs, depth, square)     the scratch that the level takes; its halves have equal sizes
//   multiply_halves<N, Depth>, square_halves<N, Depth>
template <class Leaf, std::size_t N, int Depth, bool Square>
concept SplitsItself = Leaf::splits_itself(N, Depth, Square);

// Adds the middle term, middle[0..2 low) and the word `top` above it, to r[low..2N). The full product fits r, so
// nothing overflows. `middle` has room for 3 low words.
template <std::size_t N, class Word>
MPKARA_INLINE constexpr void add_middle_term(Word* r, Word* middle, Word top) {
  constexpr std::size_t low = Halves<N>::low;
  constexpr std::size_t span = (2 * N) - low;
  if constexpr (span > 2 * low) set_word<span - (2 * low)>(middle + (2 * low), top);
  add<span>(r + low, r + low, middle);
}

}  // namespace mpkara::detail::inline MPKARA_ABI
