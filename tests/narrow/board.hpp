// How the program talks to whatever runs it: simulator.c on the AVR, mspdebug on the MSP430, and a shell on the host.
#pragma once

#include <cstdint>

#if defined(__AVR__)

namespace board {

inline std::uint8_t read_byte() { return *reinterpret_cast<volatile std::uint8_t*>(0x4B); }
inline void write_byte(std::uint8_t byte) { *reinterpret_cast<volatile std::uint8_t*>(0x4A) = byte; }
inline void end_line() { *reinterpret_cast<volatile std::uint8_t*>(0x3E) = 3; }

// The work starts with its registers cleared, so that none of the secrets that it saves are the caller's.
__attribute__((naked, noinline)) inline void measure(void (* /*work*/)()) {
  __asm__ volatile(R"(
    movw r30, r24
    .irp i, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29
      push \i
      clr \i
    .endr
    .irp i, 0, 18, 19, 20, 21, 22, 23, 25, 26, 27
      clr \i
    .endr
    ldi r24, 1
    out 0x1E, r24
    icall
    ldi r24, 2
    out 0x1E, r24
    .irp i, 29, 28, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2
      pop \i
    .endr
    ret
  )");
}

}  // namespace board

#else

#if defined(__MSP430__)
extern "C" int getchar();  // msp430_runtime.c
extern "C" int putchar(int character);
extern "C" void exit(int status);
#else
#include <cstdio>
#include <cstdlib>
#endif

namespace board {

inline std::uint8_t read_byte() {
  const int byte = getchar();
  if (byte < 0) exit(0);  // NOLINT(concurrency-mt-unsafe)
  return static_cast<std::uint8_t>(byte);
}

inline void write_byte(std::uint8_t byte) {
  putchar("0123456789abcdef"[byte / 16]);
  putchar("0123456789abcdef"[byte % 16]);
}

inline void end_line() { putchar('\n'); }

// Nothing is measured here.
inline void measure(void (*work)()) {
  work();
  for (const char* text = "0 0 0 0 0 "; *text != 0; ++text) putchar(*text);
}

}  // namespace board

#endif
