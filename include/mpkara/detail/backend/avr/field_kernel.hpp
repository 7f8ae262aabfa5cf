// The AVR's kernel for a curve's field.
#pragma once

#include <cstddef>
#include <cstdint>

#include "../../base/config.hpp"
#include "../../base/word.hpp"
#include "../../kernel/karatsuba.hpp"
#include "kernel.hpp"
#include "weighted_sum.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

template <bool ForSize>
struct AvrFieldKernel;

#if MPKARA_HAS_AVR

// For speed it takes every level of Karatsuba that pays. For size it takes none, and squares by strips.
template <bool ForSize>
struct AvrFieldKernel : AvrKernel {
  static constexpr bool sums_by_weights = true;

  template <std::size_t N>
  using Products = Karatsuba<AvrKernel, paying_depth<AvrKernel>(ForSize ? 0 : N, false),
                             paying_depth<AvrKernel>(ForSize ? 0 : N, true)>;

  template <std::size_t N>
  static constexpr std::size_t scratch_words = Products<N>::template scratch_words<N>;

  template <std::size_t N>
  MPKARA_INLINE static void multiply(Limb* r, const Limb* a, const Limb* b, Limb* scratch) {
    Products<N>::template multiply<N>(r, a, b, scratch);
  }

  template <std::size_t N>
  MPKARA_INLINE static void square(Limb* r, const Limb* a, Limb* scratch) {
    Products<N>::template square<N>(r, a, scratch);
  }

  template <std::int32_t A, std::int32_t B, std::int32_t Start, std::uint8_t N>
  MPKARA_INLINE static Limb weighted_sum(Limb* r, const Limb* a, const Limb* b) {
    return avr_weighted_sum<A, B, Start>(r, a, b, N);
  }
};

#endif

}  // namespace mpkara::detail::inline MPKARA_ABI
