// The start of an MSP430 program, and the routines that Clang calls there. Debian has no libgcc for it.
// As in any libgcc, their time depends on their operands, so a secret that reaches one shows in the cycles.
#include <stdint.h>

// In a freestanding C++ program, main has a mangled name.
__attribute__((naked)) void start(void) { __asm__ volatile("mov #stack_top, r1\n call #_Z4mainv"); }

void abort(void) {
  for (;;) {
  }
}

uint32_t __mspabi_mpyl(uint32_t a, uint32_t b) {
  uint32_t product = 0;
  for (; b != 0; a += a, b >>= 1) {
    if (b % 2 != 0) product += a;
    __asm__ volatile("");
  }
  return product;
}

uint16_t __mspabi_mpyi(uint16_t a, uint16_t b) { return (uint16_t)__mspabi_mpyl(a, b); }

// Returns the quotient, and leaves the remainder in a.
static uint32_t divide(uint32_t* a, uint32_t b) {
  uint32_t quotient = 0;
  uint32_t bit = 1;
  for (; b < *a && b < 0x80000000; b += b) bit += bit;
  for (; bit != 0; bit >>= 1, b >>= 1) {
    if (*a < b) continue;
    *a -= b;
    quotient |= bit;
  }
  return quotient;
}

uint32_t __mspabi_divul(uint32_t a, uint32_t b) { return divide(&a, b); }
uint16_t __mspabi_divu(uint16_t a, uint16_t b) { return (uint16_t)__mspabi_divul(a, b); }

uint32_t __mspabi_remul(uint32_t a, uint32_t b) {
  divide(&a, b);
  return a;
}

uint16_t __mspabi_remu(uint16_t a, uint16_t b) { return (uint16_t)__mspabi_remul(a, b); }

// A shift by more than 1 would call the routine itself.
#define SHIFT(name, Type, step)                    \
  Type name(Type a, int16_t distance) {            \
    for (; distance > 0; --distance) {             \
      step;                                        \
      __asm__ volatile("" : : "r"(&a) : "memory"); \
    }                                              \
    return a;                                      \
  }

SHIFT(__mspabi_slll, uint32_t, a += a)
SHIFT(__mspabi_srll, uint32_t, a >>= 1)
SHIFT(__mspabi_sral, int32_t, a >>= 1)
SHIFT(__ashldi3, uint64_t, a += a)
SHIFT(__lshrdi3, uint64_t, a >>= 1)
