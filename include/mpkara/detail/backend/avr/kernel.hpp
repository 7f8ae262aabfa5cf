// The AVR's routines as a kernel.
#pragma once

#include <cstddef>
#include <cstdint>

#include "../../base/config.hpp"
#include "../../base/stack.hpp"
#include "../../base/word.hpp"
#include "../../kernel/karatsuba.hpp"
#include "../../limbs/add.hpp"
#include "../../limbs/avr.hpp"
#include "../../limbs/copy.hpp"
#include "karatsuba.hpp"
#include "register_karatsuba.hpp"
#include "sliding_block.hpp"
#include "strips.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

#if MPKARA_HAS_AVR

struct AvrKernel {
  using Word = Limb;

  static constexpr std::size_t multiply_threshold = 96;
  static constexpr std::size_t square_threshold = (avr_square_limbs + 1) * limb_bits;
  static constexpr std::size_t hybrid_threshold = 1024;
  static constexpr std::size_t block_words = 1;

  // A routine saves at most 18 registers, so most of this is for the frames of the ring above it.
  template <std::size_t N>
  static constexpr std::size_t stack_bytes = MPKARA_HAS_LARGE_FRAMES ? leaf_stack_bytes : 96;

  // Limbs of a strip, which must divide the width.
  template <std::size_t N>
  static constexpr std::size_t strip = N % 2 == 0 ? 2 : 1;

  template <std::size_t N>
  static constexpr std::size_t scratch_words = N > avr_square_limbs ? 2 * strip<N> : 0;

  template <std::size_t N>
  static void multiply(Limb* r, const Limb* a, const Limb* b, Limb* /*scratch*/) {
    set_zero<N>(r);
    add_product<strip<N>>(r, a, N, b, N);
  }

  // A wider square is sliding block doubling on whole strips: their cross products, doubled, and then their squares.
  template <std::size_t N>
  MPKARA_INLINE static void square(Limb* r, const Limb* a, Limb* scratch) {
    if constexpr (N <= avr_square_limbs) {
      avr_sliding_block<N>(r, a);
    } else {
      square_by_strips<strip<N>>(r, a, N, scratch);
    }
  }

  template <std::size_t N, Strips Kind = Strips::reduce>
  MPKARA_INLINE static Limb reduce(Limb* t, const Limb* m, Limb inverse, Limb* /*scratch*/) {
    return avr_strips<4 * strip<N>, Kind>(t, m, 4 * N, 4 * N, static_cast<std::uint8_t>(inverse));
  }

  // ---- Subtractive Karatsuba, as karatsuba_halves.hpp describes it

  static constexpr bool splits_itself(std::size_t limbs, int depth, bool square) {
    return limbs % 2 == 0 || in_registers(limbs, depth, square);
  }

  static constexpr std::size_t level_words(std::size_t limbs, int depth, bool square) {
    return in_registers(limbs, depth, square) ? 0 : limbs;
  }

  // The distances wait in r, until the halves' own products need it.
  template <std::size_t N, int Depth>
  MPKARA_INLINE static void multiply_halves(Limb* r, const Limb* a, const Limb* b, Limb* scratch) {
    if constexpr (in_registers(N, Depth, false)) {
      avr_register_karatsuba<N>(r, a, b);
    } else {
      constexpr std::size_t H = N / 2;
      const std::uint8_t a_sign = avr_distance<H>(r, a);
      const auto same_signs = static_cast<std::uint8_t>(~(a_sign ^ avr_distance<H>(r + H, b)));
      karatsuba_multiply<AvrKernel, H, Depth - 1>(scratch, r, r + H, scratch + N);
      karatsuba_multiply<AvrKernel, H, Depth - 1>(r, a, b, scratch + N);
      karatsuba_multiply<AvrKernel, H, Depth - 1>(r + N, a + H, b + H, scratch + N);
      avr_add_middle_term<H>(r, scratch, same_signs);
    }
  }

  template <std::size_t N, int Depth>
  MPKARA_INLINE static void square_halves(Limb* r, const Limb* a, Limb* scratch) {
    constexpr std::size_t H = N / 2;
    avr_distance<H>(r, a);
    karatsuba_square<AvrKernel, H, Depth - 1>(scratch, r, scratch + N);
    karatsuba_square<AvrKernel, H, Depth - 1>(r, a, scratch + N);
    karatsuba_square<AvrKernel, H, Depth - 1>(r + N, a + H, scratch + N);
    avr_add_middle_term<H>(r, scratch, 0xFF);
  }

 private:
  static constexpr bool in_registers(std::size_t limbs, int depth, bool square) {
    return !square && depth == 1 && (limbs == 3 || limbs == 4);
  }

  // r[0..a_size + b_size) = r[0..b_size) + ab.
  template <std::size_t S>
  MPKARA_INLINE static void add_product(Limb* r, const Limb* a, std::size_t a_size, const Limb* b, std::size_t b_size) {
    avr_strips<4 * S, Strips::multiply>(r, b, 4 * b_size, 4 * a_size, reinterpret_cast<std::uintptr_t>(a));
  }

  template <std::size_t S>
  MPKARA_NOINLINE static void square_by_strips(Limb* r, const Limb* a, std::size_t size, Limb* block) {
    avr_clear(r, 2 * size * sizeof(Limb));
    for (std::size_t i = S; i < size; i += S) add_product<S>(r + (2 * i) - S, a + i - S, S, a + i, size - i);
    avr_chain<false, ChainOperand::plain>(r, r, r, 2 * size);
    std::uint8_t carry = 0;
    for (std::size_t i = 0; i < size; i += S, r += 2 * S) {
      avr_sliding_block<S>(block, a + i);
      avr_add_word(carry, block, 2 * S);  // a square leaves room for it
      carry = avr_chain<false, ChainOperand::plain>(r, r, block, 2 * S);
    }
  }
};

#endif

}  // namespace mpkara::detail::inline MPKARA_ABI
