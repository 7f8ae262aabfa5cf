// From a Tuning to the kernel that it names.
#pragma once

#include <cstddef>
#include <type_traits>

#include "../../tuning.hpp"
#include "../base/config.hpp"
#include "../base/word.hpp"
#include "../kernel/concept.hpp"
#include "../kernel/portable.hpp"
#include "../kernel/simd2.hpp"
#include "kernel.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

constexpr bool depth_fits(int depth, std::size_t bits) {
  return depth == automatic || (depth >= 0 && depth < 16 && (bits >> static_cast<unsigned>(depth)) >= 64);
}

template <Tuning T, std::size_t Bits>
consteval bool check_tuning() {
  static_assert(T.backend != Backend::simd2 || MPKARA_HAS_SIMD2 != 0,
                "Backend::simd2 needs xsimd on the include path, and a little-endian target with NEON or SSE2.");
  static_assert(T.backend <= Backend::simd2, "This back end is reserved: no build has it.");
  static_assert(depth_fits(T.mul_depth, Bits) && depth_fits(T.sqr_depth, Bits),
                "A Karatsuba depth must be automatic, or from 0 up to the depth that leaves pieces of 64 bits.");
  static_assert(T.squaring != Squaring::sliding_block, "This squaring method is reserved: no build has it.");
  static_assert(T.reduction <= Reduction::separated, "This reduction method is reserved: no build has it.");
  static_assert(T.exponentiation <= Exponentiation::window, "This exponentiation method is reserved: no build has it.");
  static_assert(T.window == automatic || (T.window >= 1 && T.window <= 8),
                "The window must be automatic, or from 1 to 8 bits.");
  return true;
}

constexpr bool prefers_size(const Tuning& tuning) {
  return tuning.prefer == Prefer::automatic ? MPKARA_OPTIMIZE_SIZE != 0 : tuning.prefer == Prefer::size;
}

// The tuning of RSA's half-width arithmetic.
constexpr Tuning halved(Tuning tuning) {
  if (tuning.mul_depth > 0) --tuning.mul_depth;
  if (tuning.sqr_depth > 0) --tuning.sqr_depth;
  return tuning;
}

// Splits while that pays and the halves need no more padding than the whole.
template <LeafKernel Leaf>
constexpr int depth_for(int named, std::size_t limbs, std::size_t threshold, bool small) {
  if (named != automatic) return named;
  int depth = 0;
  for (; !small && limbs * limb_bits >= threshold; ++depth) {
    const std::size_t half = (limbs + 1) / 2;
    if (Leaf::block_words > 1 && 2 * round_up(half, Leaf::block_words) > round_up(limbs, Leaf::block_words)) break;
    limbs = half;
  }
  return depth;
}

template <LeafKernel Leaf, Tuning T, std::size_t N>
struct TunedKaratsuba {
  static constexpr bool small = prefers_size(T);
  static constexpr bool as_product =
      T.squaring == Squaring::as_product || (T.squaring == Squaring::automatic && small && T.sqr_depth == automatic);
  static constexpr int multiply_depth = depth_for<Leaf>(T.mul_depth, N, Leaf::multiply_threshold, small);
  static constexpr int square_depth = as_product && T.sqr_depth == automatic
                                          ? multiply_depth
                                          : depth_for<Leaf>(T.sqr_depth, N, Leaf::square_threshold, small);
  using Type = Karatsuba<Leaf, multiply_depth, square_depth, as_product>;
};

// Two 32-bit lanes beat a 32-bit multiplier, once a number fills a block, and lose to a 64-bit one.
constexpr Backend kernel_backend(const Tuning& tuning, std::size_t limbs) {
  if (tuning.backend != Backend::automatic) return tuning.backend;
  return MPKARA_HAS_SIMD2 != 0 && limb_bits == 32 && limbs >= cos_block ? Backend::simd2 : Backend::portable;
}

template <LeafKernel Leaf, Tuning T, std::size_t N, class Operation>
MPKARA_INLINE constexpr auto run_on_leaf(const Operation& operation) {
  return operation(typename TunedKaratsuba<Leaf, T, N>::Type{});
}

// Calls operation(K{}), where K is the tuning's kernel for N limbs. Constant evaluation always gets a portable one.
template <Tuning T, std::size_t N, class Operation>
MPKARA_INLINE constexpr auto with_kernel(const Operation& operation) {
  if constexpr (MPKARA_HAS_SIMD2 != 0 && kernel_backend(T, N) == Backend::simd2) {
    using Lanes = std::enable_if_t<N != 0, NativeLanes>;  // dependent, since NativeLanes may be incomplete
    if (!std::is_constant_evaluated()) return run_on_leaf<Simd2Kernel<Lanes>, T, N>(operation);
  }
  return run_on_leaf<PortableKernel<>, T, N>(operation);
}

}  // namespace mpkara::detail::inline MPKARA_ABI
