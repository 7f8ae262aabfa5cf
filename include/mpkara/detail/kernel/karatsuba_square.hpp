// Constant-time subtractive Karatsuba squaring (Seo et al., Algorithm 3).
#pragma once

#include <cstddef>

#include "../base/mask.hpp"
#include "../limbs/add.hpp"
#include "concept.hpp"
#include "karatsuba_halves.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// r[0..2N) = a^2, in 3^Depth leaf squares. Each level takes 3 low words of scratch.
template <Kernel Leaf, std::size_t N, int Depth, class Word = typename Leaf::Word>
constexpr void karatsuba_square(Word* r, const Word* a, Word* scratch) {
  if constexpr (Depth == 0) {
    Leaf::template square<N>(r, a, scratch);
  } else if constexpr (SplitsItself<Leaf, N, Depth, true>) {
    Leaf::template square_halves<N, Depth>(r, a, scratch);
  } else {
    constexpr std::size_t low = Halves<N>::low;
    constexpr std::size_t high = Halves<N>::high;
    Word* const middle = scratch;
    Word* const difference = scratch + (2 * low);
    Word* const deeper = scratch + (3 * low);

    // Steps 3 to 5 come first, so that their stores have landed when the vector loads of step 6 need them.
    negate_if<low>(difference, Mask<Word>::from_bit(subtract<low, high>(difference, a, a + low)), middle);
    karatsuba_square<Leaf, low, Depth - 1>(r, a, deeper);
    karatsuba_square<Leaf, high, Depth - 1>(r + (2 * low), a + low, deeper);
    karatsuba_square<Leaf, low, Depth - 1>(middle, difference, deeper);

    // Step 7. L + H - M is twice the halves' product, so top is 0 or 1.
    const Word borrow = subtract<2 * low>(middle, r, middle);
    const Word top = add<2 * low, 2 * high>(middle, middle, r + (2 * low)) - borrow;
    add_middle_term<N>(r, middle, top);
  }
}

}  // namespace mpkara::detail::inline MPKARA_ABI
