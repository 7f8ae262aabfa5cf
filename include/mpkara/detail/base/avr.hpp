// The AVR's assembly for single words and for clearing memory, and the pieces that its other routines share.
//
// A routine gets its arguments in r25:r24, r23:r22, r21:r20, r19:r18 and r17:r16, a byte in the lower of the two. It
// returns its result in r24 or r25:r22. It must keep r2 to r17, r28 and r29, and leave r1 zero. X, Y and Z are r27:r26,
// r29:r28 and r31:r30. Assemblers take a number for a register, so a macro can compute which one to use.
#pragma once

#include <cstddef>
#include <cstdint>

#include "config.hpp"

// Saves Y, and the registers from `first` to r17. The second restores them, and returns.
#define MPKARA_AVR_ENTER(first) \
  ".set .L_i, " first "\n .rept 18 - .L_i\n push .L_i\n .set .L_i, .L_i + 1\n .endr\n push r28\n push r29\n"
#define MPKARA_AVR_RETURN(first)                           \
  "pop r29\n pop r28\n .set .L_i, 17\n .rept 18 - (" first \
  ")\n pop .L_i\n .set .L_i, .L_i - 1\n .endr\n clr r1\n " \
  "ret\n"

// Repeats the text for each byte of as many limbs as the two registers count, and leaves the carry flag alone.
#define MPKARA_AVR_EACH_BYTE(low, high, text) \
  "inc " low "\n rjmp 2f\n 1: .rept 4\n" text "\n .endr\n 2: dec " low "\n brne 1b\n dec " high "\n brpl 1b\n"

namespace mpkara::detail::inline MPKARA_ABI {

inline constexpr bool has_avr = MPKARA_HAS_AVR != 0;

#if defined(__AVR__)

// Zeros the memory from `lowest` up to the stack pointer, which points to the first free byte.
MPKARA_AVR_ROUTINE inline void avr_clear_below_stack(std::uintptr_t /*lowest*/) {
  __asm__ volatile(R"(
    in r26, 0x3D
    in r27, 0x3E
    adiw r26, 1
    adiw r24, 7         ; eight bytes a turn, and none below the lowest
    rjmp 2f
1:  .rept 8
      st -X, r1
    .endr
2:  cp r24, r26
    cpc r25, r27
    brlo 1b
    ret
  )");
}

#endif

#if MPKARA_HAS_AVR

// avr-libc's memset takes six cycles a byte, and this under three.
MPKARA_AVR_ROUTINE inline void avr_clear(void* /*bytes*/, std::size_t /*size*/) {
  __asm__ volatile(R"(
    movw r26, r24
    movw r24, r22
    rjmp 2f
1:  .rept 8
      st X+, r1
    .endr
2:  sbiw r24, 8
    brsh 1b
    adiw r24, 8
    breq 4f
3:  st X+, r1
    dec r24
    brne 3b
4:  ret
  )");
}

// Adds b to a, or subtracts it, and counts the carry or the borrow.
template <bool Subtract>
MPKARA_INLINE std::uint32_t avr_add(std::uint32_t a, std::uint32_t b, std::uint8_t& carries) {
  auto low = static_cast<std::uint16_t>(a);
  auto high = static_cast<std::uint16_t>(a >> 16U);
  __asm__(
      ".if %5\n sub %A0, %A3\n sbc %B0, %B3\n sbc %A1, %A4\n sbc %B1, %B4\n"
      ".else\n add %A0, %A3\n adc %B0, %B3\n adc %A1, %A4\n adc %B1, %B4\n .endif\n adc %2, r1"
      : "+&r"(low), "+&r"(high), "+&r"(carries)
      : "r"(static_cast<std::uint16_t>(b)), "r"(static_cast<std::uint16_t>(b >> 16U)), "n"(int{Subtract})
      : "cc");
  return (std::uint32_t{high} << 16U) | low;
}

// The product of the low halves. The compilers' own routine for it is no promise of constant time.
MPKARA_INLINE std::uint32_t avr_multiply_halves(std::uint32_t a, std::uint32_t b) {
  std::uint16_t low, high;  // NOLINT(readability-isolate-declaration)
  __asm__(
      "mul %A2, %A3\n movw %A0, r0\n mul %B2, %B3\n movw %A1, r0\n"
      "mul %A2, %B3\n add %B0, r0\n adc %A1, r1\n clr r1\n adc %B1, r1\n"
      "mul %B2, %A3\n add %B0, r0\n adc %A1, r1\n clr r1\n adc %B1, r1"
      : "=&r"(low), "=&r"(high)
      : "r"(static_cast<std::uint16_t>(a)), "r"(static_cast<std::uint16_t>(b))
      : "cc");
  return (std::uint32_t{high} << 16U) | low;
}

MPKARA_INLINE std::uint16_t avr_multiply_low(std::uint16_t a, std::uint16_t b) {
  std::uint16_t low;
  __asm__("mul %A1, %A2\n movw %A0, r0\n mul %A1, %B2\n add %B0, r0\n mul %B1, %A2\n add %B0, r0\n clr r1"
          : "=&r"(low)
          : "r"(a), "r"(b)
          : "cc");
  return low;
}

inline std::uint32_t avr_multiply_low(std::uint32_t a, std::uint32_t b) {
  const auto cross = [](std::uint32_t x, std::uint32_t y) {
    return avr_multiply_low(static_cast<std::uint16_t>(x >> 16U), static_cast<std::uint16_t>(y));
  };
  return avr_multiply_halves(a, b) + (std::uint32_t{cross(a, b) + cross(b, a)} << 16U);
}

#else

void avr_clear(void* bytes, std::size_t size);
std::uint32_t avr_multiply_halves(std::uint32_t a, std::uint32_t b);
std::uint32_t avr_multiply_low(std::uint32_t a, std::uint32_t b);

#endif

}  // namespace mpkara::detail::inline MPKARA_ABI
