// The Uno's serial port at 9600 baud, a clock, and a gauge of how much RAM has been used.
#pragma once

#include <avr/io.h>

#include <cstdint>

extern "C" std::uint8_t __heap_start;  // NOLINT: the linker's name for the end of the variables

namespace board {

inline constexpr std::uint32_t hertz = 16'000'000;
inline constexpr std::uint8_t unused = 0xA5;

inline void start() {
  UBRR0 = (hertz / 16 / 9600) - 1;
  UCSR0B = 1U << TXEN0;
  for (volatile std::uint8_t* byte = &__heap_start; reinterpret_cast<std::uintptr_t>(byte) < SP; ++byte) *byte = unused;
}

// The variables, and the stack at its deepest. If the two have met, this is all of the RAM.
inline std::uint16_t ram_used() {
  std::uint16_t used = RAMEND + 1 - RAMSTART;
  for (const volatile std::uint8_t* byte = &__heap_start; *byte == unused; ++byte) --used;
  return used;
}

// Timer 1 counts every 1024th cycle, so it lasts four seconds.
inline void start_clock() {
  TCCR1B = (1U << CS12) | (1U << CS10);
  TCNT1 = 0;
  TIFR1 = 1U << TOV1;
}

inline bool clock_ran_out() { return (TIFR1 & (1U << TOV1)) != 0; }

inline std::uint16_t milliseconds() { return static_cast<std::uint16_t>(std::uint32_t{TCNT1} * 1024 / (hertz / 1000)); }

inline void print(char character) {
  while ((UCSR0A & (1U << UDRE0)) == 0) {
  }
  UDR0 = static_cast<std::uint8_t>(character);
}

inline void print(const char* text) {
  while (*text != '\0') print(*text++);
}

inline void print(std::uint16_t number) {
  std::uint16_t unit = 1;
  while (number / unit >= 10) unit *= 10;
  for (; unit != 0; unit /= 10) print(static_cast<char>('0' + (number / unit % 10)));
}

// Idle sleep lets the last character go out. With interrupts off, it also ends a simulation.
inline void stop() {
  SMCR = 1U << SE;
  __asm__ volatile("cli\n sleep");
}

}  // namespace board
