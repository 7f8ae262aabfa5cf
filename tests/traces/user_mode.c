// The entry point and the output of a program with no C library, which qemu-user runs by Linux's system calls.
#include <stdint.h>

#include "../firmware/bare_runtime.h"

#include "board.h"

int main(void);

#if defined(__XTENSA__)
enum { write_call = 13, exit_call = 118 };
#elif defined(__riscv)
enum { write_call = 64, exit_call = 93 };
#else
enum { write_call = 4, exit_call = 1 };
#endif

static void system_call(long number, long first, const void* second, size_t third) {
#if defined(__XTENSA__)
  register long n __asm__("a2") = number, a __asm__("a6") = first;
  register const void* b __asm__("a3") = second;
  register size_t c __asm__("a4") = third;
  __asm__ volatile("syscall" : "+r"(n), "+r"(a) : "r"(b), "r"(c) : "memory");
#elif defined(__riscv)
  register long n __asm__("a7") = number, a __asm__("a0") = first;
  register const void* b __asm__("a1") = second;
  register size_t c __asm__("a2") = third;
  __asm__ volatile("ecall" : "+r"(n), "+r"(a) : "r"(b), "r"(c) : "memory");
#else
  register long n __asm__("r3") = number, a __asm__("r0") = first;
  register const void* b __asm__("r1") = second;
  register size_t c __asm__("r2") = third;
  // The number goes in r7, which is Thumb's frame pointer.
  __asm__ volatile("push {r7}\n movs r7, r3\n svc 0\n pop {r7}" : "+r"(n), "+r"(a) : "r"(b), "r"(c) : "memory");
#endif
}

#if defined(__XTENSA__)
// The ESP8266 has these in its ROM, so its libgcc leaves them out.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
uint64_t __udivdi3(uint64_t dividend, uint64_t divisor);
uint32_t __udivsi3(uint32_t dividend, uint32_t divisor) { return (uint32_t)__udivdi3(dividend, divisor); }
uint32_t __umodsi3(uint32_t dividend, uint32_t divisor) { return dividend - (divisor * __udivsi3(dividend, divisor)); }

uint64_t __muldi3(uint64_t a, uint64_t b) {
  uint64_t product = 0;
  for (; b != 0; a <<= 1, b >>= 1) product += (b & 1) != 0 ? a : 0;
  return product;
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
#endif

#if defined(__arm__)
// Clang calls these in place of the C library's.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
#define FOR_ALIGNMENT(n)                                                                                  \
  void __aeabi_memclr##n(void* target, size_t size) { memset(target, 0, size); }                          \
  void __aeabi_memset##n(void* target, size_t size, int byte) { memset(target, byte, size); }             \
  void __aeabi_memcpy##n(void* target, const void* source, size_t size) { memcpy(target, source, size); } \
  void __aeabi_memmove##n(void* target, const void* source, size_t size) { memmove(target, source, size); }
FOR_ALIGNMENT()
FOR_ALIGNMENT(4)
FOR_ALIGNMENT(8)
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
#endif

void board_print(const char* text) { system_call(write_call, 1, text, strlen(text)); }

void start(void) { system_call(exit_call, main(), NULL, 0); }
