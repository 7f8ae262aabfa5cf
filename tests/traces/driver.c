// Runs the cases in the file SCRIPT, each between the plugin's markers and on a painted stack. For each it prints a
// line of the error, the output and the dead stack, in hexadecimal.
//
// Always built with optimisation: between painting the stack and copying it, only the operation may use it.
#include "driver.h"

#include <stddef.h>
#include <stdint.h>

#include "../firmware/bare_runtime.h"

#ifdef __linux__
#include <stdio.h>
static void board_print(const char* text) { fputs(text, stdout); }
enum { stack_words = 16384 };
#else
#include "board.h"
enum { stack_words = 4096 };
#endif

#define NOINLINE __attribute__((noinline))

// A case is a name with its NUL, a tuning's number, two bytes of size with the low one first, and the input.
__asm__(".pushsection .rodata\nscript: .incbin \"" SCRIPT "\"\n.byte 0\n.popsection");
extern const char script[] __attribute__((visibility("hidden")));

_Alignas(16) unsigned char trace_input[trace_buffer_bytes], trace_output[trace_buffer_bytes];
unsigned trace_input_size, trace_error, trace_output_size;

// Nothing that differs between cases may stay in a register, which the operation would save on its stack.
static const char* volatile next_case = script;
static void (*volatile operation)(void);

static const uint32_t paint = 0xC5A3E17B;
static uint32_t dead_stack[stack_words];

// The bodies differ, so that the two cannot be folded into one.
NOINLINE void trace_begin(void) { __asm__ volatile("" ::: "memory"); }
NOINLINE void trace_end(void) { __asm__ volatile("nop" ::: "memory"); }

static NOINLINE void read_case(void) {
  const unsigned char* const header = (const unsigned char*)next_case + strlen(next_case) + 1;
  operation = find_operation(header[0], next_case);
  trace_input_size = header[1] + (256U * header[2]);
  memcpy(trace_input, header + 3, trace_input_size);
  memset(trace_output, 0, sizeof trace_output);
  trace_error = trace_output_size = 0;
  next_case = (const char*)header + 3 + trace_input_size;
}

static NOINLINE void run_case(void) {
  volatile uint32_t* stack;
#if defined(__riscv)
  __asm__ volatile("mv %0, sp" : "=r"(stack));
#else
  __asm__ volatile("mov %0, sp" : "=r"(stack));
#endif
  stack -= stack_words;
  for (size_t i = 0; i < stack_words; ++i) stack[i] = paint;
  trace_begin();
  // The arguments clear the registers that Thumb code pushes only to align its stack.
  ((void (*)(int, int, int, int))operation)(0, 0, 0, 0);
  trace_end();
  for (size_t i = 0; i < stack_words; ++i) dead_stack[i] = stack[i];
}

static void print_hex(const void* data, size_t size, const char* ending) {
  static const char digits[] = "0123456789abcdef";
  for (const unsigned char* byte = data; size != 0;) {
    char text[257] = {0};
    for (size_t i = 0; i + 1 < sizeof text && size != 0; --size, ++byte) {
      text[i++] = digits[*byte >> 4];
      text[i++] = digits[*byte & 15];
    }
    board_print(text);
  }
  board_print(ending);
}

static NOINLINE void report_case(void) {
  size_t unused = 0;
  while (unused < stack_words && dead_stack[unused] == paint) ++unused;
  print_hex(&trace_error, 1, ",");
  print_hex(trace_output, trace_output_size, ",");
  print_hex(dead_stack + unused, (stack_words - unused) * sizeof *dead_stack, "\n");
  if (unused != 0) return;
  board_print("the operation went below the painted stack\n");
  __builtin_trap();
}

int main(void) {
  while (*next_case != 0) {
    read_case();
    if (operation == NULL) {
      board_print("a case names an unknown operation\n");
      return 2;
    }
    run_case();
    report_case();
  }
  return 0;
}
