// Sliding block doubling on the AVR (Seo, Liu, Choi and Kim, section 3), unrolled, with the whole operand in registers.
// Each cross product is formed once, by product scanning. A block of two finished columns is then doubled by a shift,
// and gets the square of one byte.
#pragma once

#include <cstddef>

#include "../../base/avr.hpp"
#include "../../base/config.hpp"
#include "../../base/word.hpp"
#include "column.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

#if MPKARA_HAS_AVR

inline constexpr std::size_t avr_square_limbs = 6;  // the most that the registers hold

// r[0..2N) = a * a. Up to five limbs, a block is doubled as soon as it is finished. Six leave no registers for that, so
// the cross products go to r first and are read back, as in the paper.
template <std::size_t N>
  requires(N <= avr_square_limbs)
MPKARA_AVR_ROUTINE void avr_sliding_block(Limb* /*r*/, const Limb* /*a*/) {
  __asm__ volatile(MPKARA_AVR_COLUMN_MACROS MPKARA_AVR_ENTER("%[first_saved]") R"(
    .set .L_a, %[first]
    .set .L_sums, .L_a + %[bytes]
    .set .L_zero, 29
    .set .L_carry, 28   ; minus what the last block carries, which is at most 2

    .macro cross_column
      take_turn .L_k, .L_sums, %[ring]
      .set .L_i, 0
      .rept (.L_k + 1) / 2
        .if .L_k - .L_i < %[bytes]
          add_product (.L_a+.L_i), (.L_a+.L_k-.L_i)
        .endif
        .set .L_i, .L_i + 1
      .endr
      .set .L_k, .L_k + 1
    .endm

    ; The low byte of a square is at most 249, so it takes the carry with none of its own.
    .macro double_block i, low, high
      mul .L_a+\i, .L_a+\i
      .if \i
        sub r0, .L_carry
      .endif
      lsl \low
      rol \high
      sbc .L_carry, .L_carry
      add \low, r0
      adc \high, r1
      sbc .L_carry, .L_zero
      st Z+, \low
      st Z+, \high
    .endm

    movw r28, r24
    movw r30, r22
    .set .L_i, 0
    .rept %[bytes]
      ld .L_a + .L_i, Z+
      .set .L_i, .L_i + 1
    .endr
    movw r30, r28
    clr .L_zero
    clr .L_sums
    clr .L_sums + 1

    .set .L_k, 0
    .set .L_block, 0
    .if %[ring] == 4
      .rept %[bytes]
        cross_column
        .set .L_even, .L_low
        cross_column
        double_block .L_block, .L_even, .L_low
        .set .L_block, .L_block + 1
      .endr
    .else
      .rept 2 * %[bytes]
        cross_column
        st Z+, .L_low
      .endr
      sbiw r30, 2 * %[bytes]
      .rept %[bytes]
        ld r26, Z
        ldd r27, Z+1
        double_block .L_block, r26, r27
        .set .L_block, .L_block + 1
      .endr
    .endif
    .purgem cross_column
    .purgem double_block
  )" MPKARA_AVR_RETURN("%[first_saved]") MPKARA_AVR_END_COLUMN_MACROS
                   :
                   : [bytes] "n"(4 * N), [ring] "n"(N < 6 ? 4 : 3), [first] "n"((N < 6 ? 24 : 26) - (4 * N)),
                     [first_saved] "n"(N < 2 ? 18 : (N < 6 ? 24 : 26) - (4 * N)));
}

#endif

}  // namespace mpkara::detail::inline MPKARA_ABI
