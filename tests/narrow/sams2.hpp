// SAMS2 for the AVR, to measure Tiny Montgomery against: shift, add, multiply, subtract and subtract. It has the same
// lane, products and butterflies, so only the reduction differs. tests/support/sams2.hpp is for 32-bit lanes.
#pragma once

#include <cstdint>
#include <mpkara/detail/lattice/lanes/lanes.hpp>

namespace narrow {

template <std::uint32_t Q>
struct BySams2 {
  static_assert(Q == 7681 || Q == 12289);
  using Lanes = mpkara::detail::AvrLane;
  using Word = std::uint16_t;
  using Vector = std::uint16_t;

  static constexpr std::uint32_t q = Q;
  static constexpr std::uint32_t one = 1;

  MPKARA_INLINE static Vector multiply(Vector a, Vector b) { return reduce(mpkara::detail::avr_multiply_halves(a, b)); }
  MPKARA_INLINE static Vector twiddle(Vector a, Vector b) { return multiply(a, b) - Word{Q}; }

  // The high half is brought down by one product, so that the sum is in reduce's range.
  MPKARA_INLINE static Vector enter(const std::uint32_t* p) {
    return reduce(mpkara::detail::avr_multiply_halves(*p >> 16U, 0x10000 % Q) + (*p & 0xFFFFU));
  }

 private:
  // From below 4Q^2 to below 2Q. The estimate of the quotient keeps a byte below the point, and is lowered by half a
  // unit, so it is right or 1 too small. Shifts by 8 cost nothing, and each sum is built on those before it:
  //   2^13 / 7681 is nearly 1 + 2^-4 + 2^-8 + 2^-13
  //   2^14 / 12289 is nearly (1 + 2^-2) (1 + 2^-4) (1 + 2^-8) (1 - 2^-14)
  MPKARA_INLINE static Vector reduce(std::uint32_t z) {
    auto low = static_cast<Word>(z);
    auto whole = static_cast<Word>(z >> 16U);
    Word copy;
    __asm__(R"(
      .macro add_shifted count          ; whole and the byte below it, plus themselves shifted
        movw %A[copy], %A[whole]
        mov r0, %B[low]
        .rept \count
          lsr %B[copy]
          ror %A[copy]
          ror r0
        .endr
        add %B[low], r0
        adc %A[whole], %A[copy]
        adc %B[whole], %B[copy]
      .endm
      .rept %[up]
        lsl %A[low]
        rol %B[low]
        rol %A[whole]
        rol %B[whole]
      .endr
      .if %[up] == 3
        mov %A[low], %A[whole]
        mov r1, %B[whole]
        add_shifted 4
        add %B[low], %A[low]
        adc %A[whole], r1
        clr r1
        adc %B[whole], r1
        lsr %B[copy]
        ror %A[copy]
        add %B[low], %A[copy]
        adc %A[whole], %B[copy]
        adc %B[whole], r1
      .else
        add_shifted 2
        add_shifted 4
        add %B[low], %A[whole]
        adc %A[whole], %B[whole]
        adc %B[whole], r1
        movw %A[copy], %A[whole]
        clr r0
        .rept 2
          lsl %A[copy]
          rol %B[copy]
          rol r0
        .endr
        sub %B[low], %B[copy]
        sbc %A[whole], r0
        sbc %B[whole], r1
      .endif
      subi %B[low], 128
      sbc %A[whole], r1
      sbc %B[whole], r1
      .purgem add_shifted
    )"
            : [whole] "+&r"(whole), [low] "+&d"(low), [copy] "=&r"(copy)
            : [up] "n"(Q == 7681 ? 3 : 2)
            : "cc");
    return static_cast<Word>(z) - mpkara::detail::avr_multiply_low(whole, Word{Q});
  }
};

}  // namespace narrow
