// The row of method/interleaved.hpp on UMAAL: the smallest Montgomery product that is still fast.
#pragma once

#include <cstddef>
#include <cstdint>

#include "../../base/config.hpp"
#include "../../base/word.hpp"
#include "../../method/interleaved.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

struct UmaalFusedRow;

#if MPKARA_HAS_UMAAL

// Two words a turn, up to the end of a. Returns the sum of the two carries.
//
//   r0  t, advancing     r2  m, advancing     r4  b     r6, r7   words of t             r12  the carry of a * b
//   r1  a, advancing     r3  the end of a     r5  q     r8, r10  words of a, then m     lr   the carry of m * q
// NOLINTNEXTLINE(readability-non-const-parameter): the assembly writes through t
MPKARA_NOINLINE inline std::uint64_t umaal_fused_row(Limb* t, const Limb* a, const Limb* m, const Limb* end, Limb b,
                                                     Limb q) {
  MPKARA_IN_REGISTER(r0, reinterpret_cast<std::uintptr_t>(t));
  MPKARA_IN_REGISTER(r1, reinterpret_cast<std::uintptr_t>(a));
  MPKARA_IN_REGISTER(r2, m);
  MPKARA_IN_REGISTER(r3, end);
  MPKARA_IN_REGISTER(r4, b);
  MPKARA_IN_REGISTER(r5, q);
  __asm__ volatile(
      "push {r6-r8, r10}\n mov r12, #0\n mov lr, r12\n"
      "1: ldrd r6, r7, [r0, #4]\n"
      "ldm r1!, {r8, r10}\n umaal r6, r12, r8, r4\n umaal r7, r12, r10, r4\n"
      "ldm r2!, {r8, r10}\n umaal r6, lr, r8, r5\n umaal r7, lr, r10, r5\n"
      "stm r0!, {r6, r7}\n cmp r1, r3\n bne 1b\n"
      "movs r1, #0\n adds r0, r12, lr\n adcs r1, r1, r1\n pop {r6-r8, r10}"
      : "+&r"(r0), "+&r"(r1), "+&r"(r2)
      : "r"(r3), "r"(r4), "r"(r5)
      : "r12", "lr", "cc", "memory");
  return (std::uint64_t{r1} << limb_bits) | r0;
}

struct UmaalFusedRow {
  template <std::size_t N>
  MPKARA_INLINE static Limb add(Limb* t, const Limb* a, Limb b, const Limb* m, Limb q, Limb overflow) {
    if constexpr (N % 2 != 0) {
      return PortableFusedRow<>::add<N>(t, a, b, m, q, overflow);
    } else {
      const std::uint64_t top = umaal_fused_row(t, a, m, a + N, b, q) + overflow;
      t[N] = static_cast<Limb>(top);
      return static_cast<Limb>(top >> limb_bits);
    }
  }
};

#endif

}  // namespace mpkara::detail::inline MPKARA_ABI
