#include "board.h"

#include <stdint.h>

enum { sys_write0 = 0x04, sys_exit_extended = 0x20, application_exit = 0x20026 };

static void semihost(uint32_t operation, const void* argument) {
  register uint32_t r0 __asm__("r0") = operation;
  register const void* r1 __asm__("r1") = argument;
  __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

void board_print(const char* text) { semihost(sys_write0, text); }

void board_exit(int status) {
  const uint32_t reason[] = {application_exit, (uint32_t)status};
  for (;;) semihost(sys_exit_extended, reason);
}
