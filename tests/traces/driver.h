// What driver.c and operations.cpp share.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

enum { trace_buffer_bytes = 4096 };  // NOLINT(performance-enum-size): C has no underlying types

// Data addresses are traced too, so every case finds its input in the same place. Both are aligned to 16 bytes.
extern unsigned char trace_input[trace_buffer_bytes], trace_output[trace_buffer_bytes];
extern unsigned trace_input_size;

// An operation sets these: its mpkara::Error, and how much of trace_output it filled.
extern unsigned trace_error, trace_output_size;

// Returns null for an unknown name.
void (*find_operation(unsigned tuning, const char* name))(void);

#ifdef __cplusplus
}
#endif
