// Instruments for programs that run under QEMU: a clock, a painted stack, seeded bytes and a channel to the host.
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Sends a line of "name hex" to the host. A number goes as four bytes, the highest first.
void report_bytes(const char* name, const uint8_t* bytes, size_t size);
void report_number(const char* name, uint32_t number);

// The timer of the MPS2 boards, counting up. Under -icount, QEMU advances it by the same time for each instruction.
// It wraps after 1.3 billion of them. clock_turns counts the wraps, if it is called at least once in each.
void start_clock(void);
uint32_t clock_ticks(void);
uint32_t clock_turns(void);

// The low bytes of xorshift32, from a state that is not 0.
void seed_bytes(uint32_t state);
void seeded_bytes(uint8_t* bytes, size_t size);

// Calls the function, and reports NAME.status (what it returned), NAME.ticks and NAME.stack (in bytes).
void measure(const char* name, uint32_t (*function)(const uint8_t*, const uint8_t*), const uint8_t* first,
             const uint8_t* second);

// Calls the function, and reports NAME.status and NAME.left: how many words of the stack that it used are among
// `secrets`. This one needs no timer.
void search_stack_after(const char* name, uint32_t (*function)(void), const uint32_t* secrets, size_t count);

#ifdef __cplusplus
}
#endif
