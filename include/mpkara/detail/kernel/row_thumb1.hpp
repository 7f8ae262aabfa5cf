// One row of a product for Cortex-M0, M0+ and M23, whose multiplier gives only the low 32 bits.
#pragma once

#include "../base/config.hpp"
#include "../base/word.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// With n = end - a: r[0..n) += a * b + carry. Returns the word that overflows.
//
// Each word product is four products of 16-bit halves, so nothing calls __aeabi_lmul, which branches on its operands.
// It needs all eight low registers, which only a function without a compiler's frame has at every optimisation level.
//
//   r0  r, advancing     r2  the carry, then the high word     r4  the low word     r12  the end of a
//   r1  a, advancing     r3  the low half of b                 r5 to r7  products   lr   the high half of b
#if MPKARA_THUMB1

// NOLINTNEXTLINE(readability-named-parameter): a naked function cannot use its parameters by name
MPKARA_NAKED Limb thumb1_add_row(Limb* /*r*/, const Limb* /*a*/, const Limb* /*end*/, Limb /*b*/, Limb /*carry*/) {
  __asm__(
      ".syntax unified\n push {r4-r7, lr}\n mov r12, r2\n ldr r2, [sp, #20]\n"
      "lsrs r4, r3, #16\n mov lr, r4\n uxth r3, r3\n b 2f\n"
      "1: ldr r4, [r0]\n adds r4, r4, r2\n movs r2, #0\n adcs r2, r2\n"
      "ldm r1!, {r5}\n uxth r6, r5\n lsrs r5, r5, #16\n"
      // The product of the low halves. MULS and MOV leave its carry for the product of the high halves.
      "mov r7, r6\n muls r7, r3\n adds r4, r4, r7\n"
      "mov r7, lr\n muls r6, r7\n muls r7, r5\n adcs r2, r7\n muls r5, r3\n"
      "lsls r7, r6, #16\n lsrs r6, r6, #16\n adds r4, r4, r7\n adcs r2, r6\n"
      "lsls r7, r5, #16\n lsrs r5, r5, #16\n adds r4, r4, r7\n adcs r2, r5\n"
      "stm r0!, {r4}\n 2: cmp r1, r12\n bne 1b\n"
      "mov r0, r2\n pop {r4-r7, pc}\n");
}

#else

Limb thumb1_add_row(Limb* r, const Limb* a, const Limb* end, Limb b, Limb carry);

#endif

}  // namespace mpkara::detail::inline MPKARA_ABI
