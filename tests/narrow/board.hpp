// How the program talks to whatever runs it: simulator.c on the AVR, mspdebug on the MSP430, and a shell on the host.
#pragma once

#include <cstdint>

#if defined(__AVR__)

namespace board {

inline std::uint8_t read_byte() {
  std::uint8_t byte;
  __asm__ volatile("in %0, 0x2B" : "=r"(byte));
  return byte;
}

inline void write_byte(std::uint8_t byte) { __asm__ volatile("out 0x2A, %0" : : "r"(byte)); }
inline void end_line() { __asm__ volatile("out 0x1E, %0" : : "r"(std::uint8_t{3})); }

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

#elif defined(__MSP430__)

// The simulator serves one request. It stops at each of the three marks, to load or to save memory.
// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables)
extern "C" volatile std::uint8_t transfer[];
extern "C" inline volatile std::uint16_t transferred = 0;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

namespace board {

inline std::uint8_t read_byte() {
  const std::uint16_t at = transferred;
  transferred = at + 1;
  return transfer[at];
}

inline void write_byte(std::uint8_t byte) {
  transfer[transferred] = byte;
  transferred = transferred + 1;
}

[[gnu::noinline]] inline void end_line() { __asm__ volatile("line_ends: nop"); }

[[gnu::noinline]] inline void measure(void (*work)()) {
  transferred = 0;
  __asm__ volatile("mov r1, r10\n mov #work_top, r1\n region_begins: call %0\n region_ends: mov r10, r1"
                   :
                   : "r"(work)
                   : "r10", "r11", "r12", "r13", "r14", "r15", "memory");
}

}  // namespace board

#else

#include <cstdio>
#include <cstdlib>

namespace board {

inline std::uint8_t read_byte() {
  const int byte = std::getchar();
  if (byte < 0) std::exit(0);  // NOLINT(concurrency-mt-unsafe)
  return static_cast<std::uint8_t>(byte);
}

inline void write_byte(std::uint8_t byte) { std::printf("%02x", byte); }

inline void end_line() { std::putchar('\n'); }

// Nothing is measured here.
inline void measure(void (*work)()) {
  work();
  std::printf("0 0 0 0 0 ");
}

}  // namespace board

#endif
