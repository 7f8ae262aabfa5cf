// Always built with optimisation: between painting the stack and reading it, nothing here may call a function.
#include "probe.h"

#include "board.h"

#define INLINE static inline __attribute__((always_inline))
#define TIMER ((volatile uint32_t*)0x40000000)

enum { timer_control, timer_value, timer_reload };

static const uint32_t paint = 0xC5A3E17B;

extern uint32_t bss_end[];  // where the stack ends

void report_bytes(const char* name, const uint8_t* bytes, size_t size) {
  static const char digits[] = "0123456789abcdef";
  board_print(name);
  board_print(" ");
  for (size_t i = 0; i < size; ++i) board_print((const char[]){digits[bytes[i] >> 4], digits[bytes[i] & 15], 0});
  board_print("\n");
}

void report_number(const char* name, uint32_t number) {
  number = __builtin_bswap32(number);
  report_bytes(name, (const uint8_t*)&number, sizeof number);
}

static void report_field(const char* name, const char* field, uint32_t number) {
  board_print(name);
  report_number(field, number);
}

static uint32_t last_ticks, turns;

void start_clock(void) {
  last_ticks = turns = 0;
  TIMER[timer_control] = 0;
  TIMER[timer_reload] = UINT32_MAX;
  TIMER[timer_value] = UINT32_MAX;
  TIMER[timer_control] = 1;
}

uint32_t clock_ticks(void) { return ~TIMER[timer_value]; }

uint32_t clock_turns(void) {
  const uint32_t now = clock_ticks();
  turns += now < last_ticks;
  last_ticks = now;
  return turns;
}

static uint32_t random_state;

void seed_bytes(uint32_t state) { random_state = state; }

void seeded_bytes(uint8_t* bytes, size_t size) {
  for (size_t i = 0; i < size; ++i) {
    random_state ^= random_state << 13;
    random_state ^= random_state >> 17;
    random_state ^= random_state << 5;
    bytes[i] = (uint8_t)random_state;
  }
}

// Returns the stack pointer.
INLINE volatile uint32_t* paint_stack(void) {
  volatile uint32_t* top;
  __asm__ volatile("mov %0, sp" : "=r"(top));
  for (volatile uint32_t* word = bss_end; word != top; ++word) *word = paint;
  return top;
}

INLINE volatile uint32_t* deepest_word(void) {
  volatile uint32_t* word = bss_end;
  if (*word != paint) {
    board_print("the stack overflowed\n");
    board_exit(3);
  }
  while (*word == paint) ++word;
  return word;
}

void measure(const char* name, uint32_t (*function)(const uint8_t*, const uint8_t*), const uint8_t* first,
             const uint8_t* second) {
  start_clock();
  volatile uint32_t* const top = paint_stack();
  const uint32_t before = TIMER[timer_value];
  const uint32_t status = function(first, second);
  const uint32_t after = TIMER[timer_value];
  volatile uint32_t* const deepest = deepest_word();
  report_field(name, ".status", status);
  report_field(name, ".ticks", before - after);
  report_field(name, ".stack", (uint32_t)(top - deepest) * sizeof *top);
}

void search_stack_after(const char* name, uint32_t (*function)(void), const uint32_t* secrets, size_t count) {
  volatile uint32_t* const top = paint_stack();
  const uint32_t status = function();
  uint32_t left = 0;
  for (volatile uint32_t* word = deepest_word(); word < top; ++word) {
    for (size_t i = 0; i < count; ++i) left += *word == secrets[i];
  }
  report_field(name, ".status", status);
  report_field(name, ".left", left);
}
