// Karatsuba around a leaf kernel, which is itself a kernel.
#pragma once

#include <cstddef>

#include "../base/stack.hpp"
#include "../base/word.hpp"
#include "concept.hpp"
#include "karatsuba_multiply.hpp"
#include "karatsuba_square.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// Splits while that pays and the halves need no more padding than the whole. On a leaf that has levels of its own, no
// other level pays.
template <LeafKernel Leaf>
constexpr int paying_depth(std::size_t limbs, bool square) {
  int depth = 0;
  for (; limbs * limb_bits >= (square ? Leaf::square_threshold : Leaf::multiply_threshold); ++depth) {
    const std::size_t half = (limbs + 1) / 2;
    if (Leaf::block_words > 1 && 2 * round_up(half, Leaf::block_words) > round_up(limbs, Leaf::block_words)) break;
    if constexpr (requires { Leaf::splits_itself(limbs, 1, square); }) {
      if (!Leaf::splits_itself(limbs, 1, square)) break;
    }
    limbs = half;
  }
  return depth;
}

// Scratch for Depth levels that each take three or four times their low half, and for the leaves below them. A level
// also borrows a low half from below, for a masked copy.
template <Kernel Leaf, std::size_t N, int Depth, bool Square>
consteval std::size_t karatsuba_scratch() {
  if constexpr (Depth == 0) {
    return Leaf::template scratch_words<N>;
  } else if constexpr (SplitsItself<Leaf, N, Depth, Square>) {
    return Leaf::level_words(N, Depth, Square) + karatsuba_scratch<Leaf, Halves<N>::low, Depth - 1, Square>();
  } else {
    return ((Square ? 3 : 4) * Halves<N>::low) +
           larger(larger(Halves<N>::low, karatsuba_scratch<Leaf, Halves<N>::low, Depth - 1, Square>()),
                  karatsuba_scratch<Leaf, Halves<N>::high, Depth - 1, Square>());
  }
}

template <Kernel Leaf, std::size_t N, int Depth>
consteval std::size_t karatsuba_stack_bytes() {
  return (Depth * level_stack_bytes) + stack_bytes_of<Leaf, divide_up(N, std::size_t{1} << Depth)>();
}

template <Kernel Leaf, int MultiplyDepth, int SquareDepth, bool SquareAsProduct = false>
struct Karatsuba {
  using Word = typename Leaf::Word;
  static constexpr bool keeps_arrays = KeepsArrays<Leaf>;
  static constexpr bool is_scalar = ScalarKernel<Leaf>;

  // The two depths may differ, and so may the sizes of their leaves.
  template <std::size_t N, bool Square>
  static constexpr std::size_t one_product_stack_bytes =
      karatsuba_stack_bytes<Leaf, N, Square ? SquareDepth : MultiplyDepth>();

  template <std::size_t N>
  static constexpr std::size_t stack_bytes =
      larger(one_product_stack_bytes<N, false>, one_product_stack_bytes<N, true>);

  template <std::size_t N>
  static constexpr std::size_t scratch_words =
      larger(Leaf::template scratch_words<N>, larger(karatsuba_scratch<Leaf, N, MultiplyDepth, false>(),
                                                     karatsuba_scratch<Leaf, N, SquareDepth, !SquareAsProduct>()));

  template <std::size_t N>
  static constexpr void multiply(Word* r, const Word* a, const Word* b, Word* scratch) {
    karatsuba_multiply<Leaf, N, MultiplyDepth>(r, a, b, scratch);
  }

  template <std::size_t N>
  static constexpr void square(Word* r, const Word* a, Word* scratch) {
    if constexpr (SquareAsProduct) {
      karatsuba_multiply<Leaf, N, SquareDepth>(r, a, a, scratch);
    } else {
      karatsuba_square<Leaf, N, SquareDepth>(r, a, scratch);
    }
  }

  template <std::size_t N>
  static constexpr Word reduce(Word* t, const Word* m, Word inverse, Word* scratch) {
    return Leaf::template reduce<N>(t, m, inverse, scratch);
  }
};

}  // namespace mpkara::detail::inline MPKARA_ABI
