// The last level of subtractive Karatsuba on the AVR, whose halves fit the registers. So do their differences and the
// product of those, which never reach memory.
#pragma once

#include <cstddef>

#include "../../base/avr.hpp"
#include "../../base/config.hpp"
#include "../../base/word.hpp"
#include "column.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

#if MPKARA_HAS_AVR

// r[0..2N) = a * b. In halves of h bytes, with L and H the products of the low and the high ones, M that of the
// differences, and T = H + L1, the result's quarters are L0, L0 + T0 - M0, T0 + T1 - M1 and T1.
template <std::size_t N>
  requires(N == 3 || N == 4)
MPKARA_AVR_ROUTINE void avr_register_karatsuba(Limb* /*r*/, const Limb* /*a*/, const Limb* /*b*/) {
  //   X  a     Y  b     Z  r     r18  zero     below r18  a half of b, and below that a half of a
  __asm__ volatile(MPKARA_AVR_COLUMN_MACROS MPKARA_AVR_ENTER("18 - 2 * %[h]") R"(
    .set .L_zero, 18
    .set .L_b, 18 - %[h]
    .set .L_a, .L_b - %[h]

    ; Runs an instruction for each byte of a half, whose index is .L_i.
    .macro each text:vararg
      .set .L_i, 0
      .rept %[h]
        \text
        .set .L_i, .L_i + 1
      .endr
    .endm

    ; Byte k of M goes to r19 and up, and then to the bytes of a that are no longer needed.
    .macro place name, k
      .set \name, 19 + \k
      .if \k > 10
        .set \name, .L_a + \k - 11
      .endif
    .endm

    .macro add_if_in_column
      .if (.L_i <= .L_k) && (.L_k - .L_i < %[h])
        add_product (.L_a+.L_i), (.L_b+.L_k-.L_i)
      .endif
    .endm

    ; The product of the two halves in registers: 0 for L, 1 for T and 2 for M.
    .macro scan part
      .set .L_k, 0
      .rept 2 * %[h] - 1
        .if \part == 2
          place .L_low, .L_k
          place .L_middle, (.L_k+1)
          place .L_high, (.L_k+2)
          .if .L_k < 2 * %[h] - 2
            clr .L_high
          .endif
        .else
          take_turn .L_k, 19, 3
        .endif
        .if .L_k == 0
          mul .L_a, .L_b
          mov r19, r0
          mov r20, r1
        .elseif .L_k == 2 * %[h] - 2  ; the product fits, so its last column has no carry
          mul .L_a + %[h] - 1, .L_b + %[h] - 1
          add .L_low, r0
          adc .L_middle, r1
        .else
          each add_if_in_column
        .endif
        .if (\part == 1) && (.L_k < %[h]) && (.L_k %% 2 == 0)
          add_two_bytes Z, (%[h]+.L_k)
        .endif
        .if \part != 2
          std Z+(2 * %[h] * \part + .L_k), .L_low
        .endif
        .set .L_k, .L_k + 1
      .endr
      .if \part != 2
        std Z+(2 * %[h] * \part + .L_k), .L_middle
      .endif
    .endm

    .macro subtract_next half, pointer
      ld r0, \pointer+
      sbc \half + .L_i, r0
    .endm

    ; Turns a high half into its distance from the low one, and sets `sign` to all ones if it was the smaller.
    .macro take_distance half, pointer, register, sign
      sbiw \register, 2 * %[h]        ; which clears the carry
      each subtract_next \half, \pointer
      sbc \sign, \sign
      each eor (\half+.L_i), \sign
      clc
      each sbc (\half+.L_i), \sign
    .endm

    .macro on_middle half, text:vararg
      place .L_m, (\half*%[h]+.L_i)
      \text
    .endm
    .macro add_stored at
      ldd r0, Z+(\at + .L_i)
      adc .L_m, r0
    .endm

    movw r30, r24
    movw r26, r22
    movw r28, r20
    clr r18
    .irp part, 0, 1
      each ld (.L_a+.L_i), X+
      each ld (.L_b+.L_i), Y+
      scan \part
    .endr
    take_distance .L_a, X, r26, r19
    take_distance .L_b, Y, r28, r20
    eor r19, r20
    bst r19, 0
    scan 2

    clr r1
    bld r1, 0
    dec r1                            ; all ones if M is to be subtracted
    each on_middle 0, eor .L_m, r1
    each on_middle 1, eor .L_m, r1
    each ldd (.L_b+.L_i), Z+(2*%[h]+.L_i)
    cp r18, r1                        ; the 1 that completes a negation
    each on_middle 0, add_stored 0
    each on_middle 1, adc .L_m, (.L_b+.L_i)
    adc r1, r18                       ; from here on, what goes into the last quarter
    clc
    each on_middle 0, adc .L_m, (.L_b+.L_i)
    each ldd (.L_b+.L_i), Z+(3*%[h]+.L_i)
    each on_middle 1, adc .L_m, (.L_b+.L_i)
    adc r1, r18
    each on_middle 0, std Z+(%[h]+.L_i), .L_m
    each on_middle 1, std Z+(2*%[h]+.L_i), .L_m
    mov r0, r1
    lsl r0
    sbc r0, r0
    add .L_b, r1
    .set .L_i, 1
    .rept %[h] - 1
      adc .L_b + .L_i, r0
      .set .L_i, .L_i + 1
    .endr
    each std Z+(3*%[h]+.L_i), (.L_b+.L_i)

    .irp name, each, place, add_if_in_column, scan, subtract_next, take_distance, on_middle, add_stored
      .purgem \name
    .endr
  )" MPKARA_AVR_RETURN("18 - 2 * %[h]") MPKARA_AVR_END_COLUMN_MACROS
                   :
                   : [h] "n"(2 * N));
}

#endif

}  // namespace mpkara::detail::inline MPKARA_ABI
