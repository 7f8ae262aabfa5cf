// One lane of 16 bits on the AVR, where a lane of 32 would take twice the instructions. lanes.hpp lists the members.
#pragma once

#include <cstddef>
#include <cstdint>

#include "../../base/avr.hpp"
#include "../../base/config.hpp"
#include "../../base/mask.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

struct AvrLane {
  using Word = std::uint16_t;
  using Vector = std::uint16_t;
  static constexpr std::size_t size = 1;

  MPKARA_INLINE static Vector splat(Word word) { return word; }
  MPKARA_INLINE static Vector load(const Word* p) { return *p; }
  MPKARA_INLINE static void store(Word* p, Vector x) { *p = x; }
  MPKARA_INLINE static void store_wide(std::uint32_t* p, Vector x) { *p = x; }

  MPKARA_INLINE static void load_wide(Vector& low, Vector& high, const std::uint32_t* p) {
    low = static_cast<Word>(*p);
    high = high_half(*p);
  }

  MPKARA_INLINE static Vector subtract_if_fits(Vector x, Vector m) {
    __asm__(
        "sub %A0, %A1\n sbc %B0, %B1\n sbc r0, r0\n mov r1, r0\n and r0, %A1\n and r1, %B1\n"
        "add %A0, r0\n adc %B0, r1\n clr r1"
        : "+&r"(x)
        : "r"(m)
        : "cc");
    return x;
  }

  MPKARA_INLINE static Vector montgomery(Vector a, Vector b, Vector q, Vector inverse) {
    return montgomery_near_zero(a, b, q, inverse) + q;
  }

  // Eleven byte products. The low halves of the two whole products are equal, so only the high ones are subtracted.
  MPKARA_INLINE static Vector montgomery_near_zero(Vector a, Vector b, Vector q, Vector inverse) {
    const std::uint32_t product = avr_multiply_halves(a, b);
    return high_half(product) -
           high_half(avr_multiply_halves(avr_multiply_low(static_cast<Word>(product), inverse), q));
  }

 private:
  MPKARA_INLINE static Word high_half(std::uint32_t x) { return static_cast<Word>(x >> 16U); }
};

}  // namespace mpkara::detail::inline MPKARA_ABI
