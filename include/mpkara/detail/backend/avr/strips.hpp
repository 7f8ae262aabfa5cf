// Product scanning with operand caching (Hutter and Wenger), for products and for Montgomery reduction of any width.
//
// A strip keeps Width bytes of one operand in registers, and a window of as many slides along the other. So a column of
// Width products loads one byte of an operand, and loads and stores one of the result.
#pragma once

#include <cstddef>
#include <cstdint>

#include "../../base/avr.hpp"
#include "../../base/config.hpp"
#include "../../base/word.hpp"
#include "column.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

#if MPKARA_HAS_AVR

enum class Strips : std::uint8_t { multiply, reduce, reduce_from_flash };

// Both lengths are in bytes, and are multiples of Width above zero.
//   multiply   r[0..b_bytes + a_bytes) = r[0..b_bytes) + ab, where `source` is the address of a
//   reduce     as a kernel's reduce, modulo b. Here a is the quotient, whose bytes each strip finds in its first
//              columns, and `source` is -1/b modulo 256
template <unsigned Width, Strips Kind>
  requires(Width == 4 || Width == 8)
MPKARA_AVR_ROUTINE std::uint8_t avr_strips(Limb* /*r*/, const Limb* /*b*/, std::size_t /*b_bytes*/,
                                           std::size_t /*a_bytes*/, std::uintptr_t /*source*/) {
  //   X  b_bytes     r21  zero                 r23:r22  the address of a; or the last strip's carry, and the inverse
  //   Y  r           r18 to r20  the column    r25:r24  the end of b
  //   Z  b           below r18  the window on b, and below that the bytes of a
  __asm__ volatile(MPKARA_AVR_COLUMN_MACROS MPKARA_AVR_ENTER("18 - 2 * %[width]") R"(
    .set .L_zero, 21
    .set .L_b, 18 - %[width]
    .set .L_a, .L_b - %[width]

    ; Column .L_k of a strip that is two blocks long. A longer strip repeats the second block.
    .macro strip_column
      take_turn .L_turn, 18, 3
      .set .L_turn, .L_turn + 1
      .if .L_k < 2 * %[width]
        .if %[kind] == 2
          lpm .L_b + .L_k %% %[width], Z+
        .else
          ld .L_b + .L_k %% %[width], Z+
        .endif
      .endif
      .if (.L_k %% 2 == 0) && (.L_k < %[columns_read])
        add_two_bytes Y, 0
      .endif
      .set .L_done, .L_low
      .set .L_i, 0
      .rept %[width]
        .if (%[kind] != 0) && (.L_i == .L_k)
          mul .L_low, r22
          mov .L_a + .L_i, r0
          .set .L_done, .L_a + .L_i
        .endif
        .if (.L_i <= .L_k) && (.L_k - .L_i < 2 * %[width])
          add_product (.L_a+.L_i), (.L_b+(.L_k-.L_i)%%%[width])
        .endif
        .set .L_i, .L_i + 1
      .endr
      st Y+, .L_done
      .set .L_k, .L_k + 1
    .endm

    movw r28, r24
    movw r30, r22
    movw r26, r20
    movw r24, r22
    add r24, r26
    adc r25, r27
    movw r22, r16
    clr r21

1:  push r18            ; the bytes of a that are left
    push r19
    .if %[kind] == 0
      movw r18, r30
      movw r30, r22
      .set .L_i, 0
      .rept %[width]
        ld .L_a + .L_i, Z+
        .set .L_i, .L_i + 1
      .endr
      movw r22, r30
      movw r30, r18
    .endif
    clr r18
    clr r19
    .set .L_k, 0
    .set .L_turn, 0
    .rept %[width]
      strip_column
    .endr
    rjmp 3f

2:  .rept %[width]
      strip_column
    .endr
    .if %[width] == 8   ; back to the registers in which a block starts
      mov r18, r20
      mov r20, r19
    .else
      mov r19, r20
      mov r20, r18
    .endif
3:  cp r30, r24
    cpc r31, r25
    breq 4f
    rjmp 2b

4:  .set .L_turn, %[width]
    .if %[kind] != 0
      add 18 + %[width] %% 3, r23
      adc 18 + (%[width] + 1) %% 3, r21
    .endif
    .rept %[width]
      strip_column
    .endr
    .if %[kind] != 0
      mov r23, .L_middle
    .endif

    sub r28, r26
    sbc r29, r27
    sub r30, r26
    sbc r31, r27
    pop r19
    pop r18
    subi r18, %[width]
    sbci r19, 0
    breq 5f
    rjmp 1b
5:  mov r24, r23
    clr r25
    .purgem strip_column
  )" MPKARA_AVR_RETURN("18 - 2 * %[width]") MPKARA_AVR_END_COLUMN_MACROS
                   :
                   : [width] "n"(Width), [kind] "n"(static_cast<int>(Kind)),
                     [columns_read] "n"((Kind == Strips::multiply ? 2 : 3) * Width));
}

#endif

}  // namespace mpkara::detail::inline MPKARA_ABI
