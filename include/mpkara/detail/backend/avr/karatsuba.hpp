// The additions of one level of subtractive Karatsuba on the AVR, for halves of H limbs. Each reads its operands once.
#pragma once

#include <cstddef>
#include <cstdint>

#include "../../base/avr.hpp"
#include "../../base/config.hpp"
#include "../../base/word.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

#if MPKARA_HAS_AVR

// r[0..H) = the distance between the halves of a[0..2H). Returns all ones if the low half is the smaller, else zero.
// The last limbs, up to four, wait in registers for the sign.
template <std::size_t H>
MPKARA_AVR_ROUTINE std::uint8_t avr_distance(Limb* /*r*/, const Limb* /*a*/) {
  __asm__ volatile(MPKARA_AVR_ENTER("%[first]") R"(
    movw r28, r24
    movw r26, r22
    movw r30, r22
    subi r30, (-4 * %[limbs]) & 255
    sbci r31, ((-4 * %[limbs]) >> 8) & 255
    clc
    .if %[stored]
      ldi r25, (%[stored]) & 255
1:    .rept 4
        ld r24, X+
        ld r0, Z+
        sbc r24, r0
        st Y+, r24
      .endr
      dec r25
      brne 1b
    .endif
    .set .L_i, 26 - %[held]
    .rept %[held]
      ld .L_i, X+
      ld r0, Z+
      sbc .L_i, r0
      .set .L_i, .L_i + 1
    .endr
    sbc r1, r1

    .if %[stored]
      subi r28, (4 * %[stored]) & 255    ; which clears the carry
      sbci r29, ((4 * %[stored]) >> 8) & 255
      ldi r26, (%[stored]) & 255
2:    .rept 4
        ld r0, Y
        eor r0, r1
        sbc r0, r1
        st Y+, r0
      .endr
      dec r26
      brne 2b
    .else
      clc
    .endif
    .set .L_i, 26 - %[held]
    .rept %[held]
      eor .L_i, r1
      sbc .L_i, r1
      st Y+, .L_i
      .set .L_i, .L_i + 1
    .endr
    mov r24, r1
    clr r25
  )" MPKARA_AVR_RETURN("%[first]")
                   :
                   : [limbs] "n"(H), [held] "n"(H < 4 ? 4 * H : 16), [stored] "n"(H < 4 ? 0 : H - 4),
                     [first] "n"(H < 3    ? 18
                                 : H == 3 ? 14
                                          : 10));
}

// r[0..4H) holds the halves' products L and H. Adds L + H - M at limb H if the mask is all ones, or else L + H + M.
// With T = L1 + H0, the two middle quarters become T + L0 - M0 and T + H1 - M1.
template <std::size_t H>
  requires(H <= 256)
MPKARA_AVR_ROUTINE void avr_add_middle_term(Limb* /*r*/, const Limb* /*m*/, std::uint8_t /*mask*/) {
  //   X  M     Y  L     Z  H     r21:r18  a limb of T     r25:r22  a limb of the sum     r16  the mask
  //   r1, and r12 to r15  the carries of the five sums, each in the lowest bit
  __asm__ volatile(MPKARA_AVR_ENTER("12") R"(
    .macro hop pointer, distance
      .if \distance
        subi \pointer, (-(\distance)) & 255
        sbci \pointer + 1, ((-(\distance)) >> 8) & 255
      .endif
    .endm

    .macro add_limb sum, carry, pointer, at
      lsr \carry
      .irp byte, 0, 1, 2, 3
        ldd r0, \pointer+(\at + \byte)
        adc \sum + \byte, r0
      .endr
      rol \carry
    .endm

    .macro add_middle sum, carry
      lsr \carry
      .irp byte, 0, 1, 2, 3
        ld r0, X+
        eor r0, r16
        adc \sum + \byte, r0
      .endr
      rol \carry
    .endm

    ; Adds r18, with r19 in each byte above it, to the next quarter.
    .macro carry_on
      ldi r17, (%[limbs]) & 255
      clc
3:    .irp byte, r18, r19, r19, r19
        ld r0, Y
        adc r0, \byte
        st Y+, r0
      .endr
      mov r18, r19
      dec r17
      brne 3b
    .endm

    ; A displacement reaches 63 bytes. Beyond that the pointer itself moves.
    .set .L_h, 4 * %[limbs]
    .set .L_near, %[near]
    .set .L_far, .L_h - .L_near

    mov r16, r20
    movw r26, r22
    movw r28, r24
    movw r30, r24
    hop 30, (2*.L_h)
    clr r12
    clr r13
    movw r14, r12
    sub r13, r16                      ; the 1 that completes a negation
    ldi r17, (%[limbs]) & 255

1:  hop 28, .L_far
    .irp byte, 0, 1, 2, 3
      ldd 18 + \byte, Y+(.L_near + \byte)
    .endr
    hop 28, (-.L_far)
    add_limb 18, r1, Z, 0
    movw r22, r18
    movw r24, r20
    add_limb 22, r12, Y, 0
    add_middle 22, r13
    hop 28, .L_far
    .irp byte, 0, 1, 2, 3
      std Y+(.L_near + \byte), 22 + \byte
    .endr
    .if .L_far
      hop 28, (4-.L_far)
    .else
      adiw r28, 4
    .endif

    hop 30, .L_far
    add_limb 18, r14, Z, .L_near
    hop 30, (-.L_far)
    hop 26, (.L_h-4)
    add_middle 18, r15
    hop 26, (-.L_h)
    .irp byte, r18, r19, r20, r21
      st Z+, \byte
    .endr
    dec r17
    breq 2f
    rjmp 1b

2:  hop 28, .L_h
    mov r18, r1
    add r18, r12
    add r18, r13
    clr r19
    carry_on
    mov r18, r1                       ; the last quarter gets from -1 to 4
    adc r18, r14
    add r18, r15
    add r18, r16
    mov r19, r18
    lsl r19
    sbc r19, r19
    carry_on

    .irp name, hop, add_limb, add_middle, carry_on
      .purgem \name
    .endr
  )" MPKARA_AVR_RETURN("12")
                   :
                   : [limbs] "n"(H), [near] "n"(H < 16 ? 4 * H : 0));
}

#endif

}  // namespace mpkara::detail::inline MPKARA_ABI
