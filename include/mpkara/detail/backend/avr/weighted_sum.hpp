// A sum of two numbers with small constant weights, on the AVR. It is the linear step of a curve's field, and the
// first step of its reduction.
#pragma once

#include <cstddef>
#include <cstdint>

#include "../../base/avr.hpp"
#include "../../base/config.hpp"
#include "../../base/word.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

#if MPKARA_HAS_AVR

// The bytes that the running sum needs.
consteval int avr_sum_bytes(std::int64_t a, std::int64_t b, std::int64_t start) {
  const auto size = [](std::int64_t x) { return x < 0 ? -x : x; };
  const std::int64_t largest = (256 * (size(a) + size(b))) + size(start);
  return static_cast<int>(divide_up(bit_width(static_cast<std::uint64_t>(largest)) + (a < 0 || b < 0 ? 1 : 0), 8));
}

// r[0..size) = Aa + Bb + Start, where Start is negative only if a weight is. Returns what lies above, in two's
// complement. r may be a or b.
template <std::int32_t A, std::int32_t B, std::int32_t Start>
  requires(avr_sum_bytes(A, B, Start) <= 4)
MPKARA_AVR_ROUTINE Limb avr_weighted_sum(Limb* /*r*/, const Limb* /*a*/, const Limb* /*b*/, std::uint8_t /*size*/) {
  //   X  a     Y  r     Z  b     r22 to r25  the running sum, in turn     r19  zero
  __asm__ volatile(MPKARA_AVR_ENTER("18") R"(
    ; Adds a register to byte `at` of the sum, or subtracts it.
    .macro put at, register, negative, first
      .set .L_sum, 22 + (.L_k + \at) %% 4
      .if \negative && \first
        sub .L_sum, \register
      .elseif \negative
        sbc .L_sum, \register
      .elseif \first
        add .L_sum, \register
      .else
        adc .L_sum, \register
      .endif
    .endm

    .macro add_number at, low, high, negative
      put \at, \low, \negative, 1
      put (\at+1), \high, \negative, 0
      .rept %[bytes] - \at - 2
        .set .L_above, .L_above + 1
        put (\at+.L_above), r19, \negative, 0
      .endr
      .set .L_above, 1
    .endm

    .macro add_term pointer, weight, negative
      .if \weight
        ld r20, \pointer+
      .endif
      .if \weight == 1
        add_number 0, r20, r19, \negative
      .else
        .irp at, 0, 1, 2
          .if (\weight >> (8 * \at)) & 255
            ldi r21, (\weight >> (8 * \at)) & 255
            mul r20, r21
            add_number \at, r0, r1, \negative
          .endif
        .endr
      .endif
    .endm

    ; Sets byte `at` of the sum to the sign of the one below it.
    .macro extend at
      .set .L_sum, 22 + (\at) %% 4
      .if %[a_negative] + %[b_negative]
        mov .L_sum, 22 + (\at + 3) %% 4
        lsl .L_sum
        sbc .L_sum, .L_sum
      .else
        clr .L_sum
      .endif
    .endm

    movw r28, r24
    movw r26, r22
    movw r30, r20
    clr r19
    .irp at, 0, 1, 2, 3
      .if \at < %[bytes]
        ldi 22 + \at, (%[start] >> (8 * \at)) & 255
      .endif
    .endr
    .set .L_above, 1
1:  .set .L_k, 0
    .rept 4
      add_term X, %[a], %[a_negative]
      add_term Z, %[b], %[b_negative]
      st Y+, 22 + .L_k
      extend (.L_k+%[bytes])
      .set .L_k, .L_k + 1
    .endr
    dec r18
    breq 2f
    rjmp 1b
2:  .irp at, 2, 3
      .if \at >= %[bytes]
        extend \at
      .endif
    .endr

    .irp name, put, add_number, add_term, extend
      .purgem \name
    .endr
  )" MPKARA_AVR_RETURN("18")
                   :
                   : [a] "n"(A < 0 ? -A : A), [a_negative] "n"(int{A < 0}), [b] "n"(B < 0 ? -B : B),
                     [b_negative] "n"(int{B < 0}), [start] "n"(Start), [bytes] "n"(avr_sum_bytes(A, B, Start)));
}

#endif

}  // namespace mpkara::detail::inline MPKARA_ABI
