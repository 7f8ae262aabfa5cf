// From reset to main on any Cortex-M. There are no constructors to run and no heap to set up.
#include <stdint.h>

#include "board.h"

extern uint32_t data_in_flash[], data_start[], data_end[], bss_start[], bss_end[], stack_top[];  // from sections.ld

int main(void);

void reset(void) {
#ifdef __ARM_FP
  *(volatile uint32_t*)0xE000ED88 |= 0xFU << 20;  // CPACR: the compiler may keep integers in the FPU's registers
  __asm__ volatile("dsb; isb" ::: "memory");
#endif
  const uint32_t* from = data_in_flash;
  for (uint32_t* to = data_start; to != data_end; ++to) *to = *from++;
  for (uint32_t* to = bss_start; to != bss_end; ++to) *to = 0;
  board_exit(main());
}

static void fault(void) {
  board_print("fault\n");
  board_exit(3);
}

// The other faults are disabled at reset, and so become hard faults.
__attribute__((section(".vectors"), used)) static const struct {
  uint32_t* stack;
  void (*reset)(void), (*nmi)(void), (*hard_fault)(void);
} vectors = {stack_top, reset, fault, fault};
