// The row of interleaved.hpp on UMAAL: the smallest Montgomery product that is still fast.
#pragma once

#include <cstddef>
#include <cstdint>

#include "../base/config.hpp"
#include "../base/word.hpp"
#include "interleaved.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

struct UmaalFusedRow;

#if MPKARA_HAS_UMAAL

// Two words a turn, up to the end of a. Returns the sum of the two carries.
//
//   r0  t, advancing     r2  m, advancing     r4, r5  words of t            r8  b     r12  the carry of a * b
//   r1  a, advancing     r3  the end of a     r6, r7  words of a, then m    r10 q     lr   the carry of m * q
// NOLINTNEXTLINE(readability-named-parameter): a naked function cannot use its parameters by name
MPKARA_NAKED std::uint64_t umaal_fused_row(Limb* /*t*/, const Limb* /*a*/, const Limb* /*m*/, const Limb* /*end*/,
                                           Limb /*b*/, Limb /*q*/) {
  __asm__(
      ".syntax unified\n push {r4-r8, r10, lr}\n ldr r8, [sp, #28]\n ldr r10, [sp, #32]\n mov r12, #0\n mov lr, r12\n"
      "1: ldrd r4, r5, [r0, #4]\n"
      "ldm r1!, {r6, r7}\n umaal r4, r12, r6, r8\n umaal r5, r12, r7, r8\n"
      "ldm r2!, {r6, r7}\n umaal r4, lr, r6, r10\n umaal r5, lr, r7, r10\n"
      "stm r0!, {r4, r5}\n cmp r1, r3\n bne 1b\n"
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
      "movs r1, #0\n adds r0, r12, lr\n adcs r1, r1, r1\n"
#else
      "movs r0, #0\n adds r1, r12, lr\n adcs r0, r0, r0\n"
#endif
      "pop {r4-r8, r10, pc}\n");
}

struct UmaalFusedRow {
  template <std::size_t N>
  MPKARA_INLINE static Limb add(Limb* t, const Limb* a, Limb b, const Limb* m, Limb q, Limb overflow) {
    if constexpr (N % 2 != 0) {
      return PortableFusedRow::add<N>(t, a, b, m, q, overflow);
    } else {
      const std::uint64_t top = umaal_fused_row(t, a, m, a + N, b, q) + overflow;
      t[N] = static_cast<Limb>(top);
      return static_cast<Limb>(top >> limb_bits);
    }
  }
};

#endif

}  // namespace mpkara::detail::inline MPKARA_ABI
