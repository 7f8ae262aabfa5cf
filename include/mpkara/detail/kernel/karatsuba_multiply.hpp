// Constant-time additive Karatsuba multiplication (Seo et al., Algorithm 2).
#pragma once

#include <cstddef>

#include "../base/mask.hpp"
#include "../limbs/add.hpp"
#include "../limbs/copy.hpp"
#include "concept.hpp"
#include "karatsuba_halves.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// r[0..2N) = a * b, in 3^Depth leaf products. Each level takes 4 low words of scratch.
// One function a level: inlining the recursion would triple the code with each.
template <Kernel Leaf, std::size_t N, int Depth, class Word = typename Leaf::Word>
constexpr void karatsuba_multiply(Word* r, const Word* a, const Word* b, Word* scratch) {
  if constexpr (Depth == 0) {
    Leaf::template multiply<N>(r, a, b, scratch);
  } else if constexpr (SplitsItself<Leaf, N, Depth, false>) {
    Leaf::template multiply_halves<N, Depth>(r, a, b, scratch);
  } else {
    constexpr std::size_t low = Halves<N>::low;
    constexpr std::size_t high = Halves<N>::high;
    Word* const middle = scratch;
    Word* const a_sum = scratch + (2 * low);
    Word* const b_sum = scratch + (3 * low);
    Word* const deeper = scratch + (4 * low);

    karatsuba_multiply<Leaf, low, Depth - 1>(r, a, b, deeper);
    karatsuba_multiply<Leaf, high, Depth - 1>(r + (2 * low), a + low, b + low, deeper);
    const Word a_carry = add<low, high>(a_sum, a, a + low);
    const Word b_carry = add<low, high>(b_sum, b, b + low);
    karatsuba_multiply<Leaf, low, Depth - 1>(middle, a_sum, b_sum, deeper);

    // Steps 6 to 8. The product of the carries weighs 2^m, not the paper's 2^(m/2), so it goes into `top`.
    // Bound: the sums' full product is below 4 * 2^m, so top is at most 3.
    Word top = a_carry & b_carry;
    copy_or_zero<low>(deeper, b_sum, Mask<Word>::from_bit(a_carry));
    top = top + add<low>(middle + low, middle + low, deeper);
    copy_or_zero<low>(deeper, a_sum, Mask<Word>::from_bit(b_carry));
    top = top + add<low>(middle + low, middle + low, deeper);
    MPKARA_CHECK_BOUND(top <= 3);

    // Step 9.
    top = top - subtract<2 * low>(middle, middle, r);
    top = top - subtract<2 * low, 2 * high>(middle, middle, r + (2 * low));
    add_middle_term<N>(r, middle, top);
  }
}

}  // namespace mpkara::detail::inline MPKARA_ABI
