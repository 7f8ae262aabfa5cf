// Product scanning on the AVR: the assembler macros that sum one column of byte products in three registers.
#pragma once

// The assembly sets .L_zero to a register that holds zero, and for each column .L_low, .L_middle and .L_high to those
// of the sum. A finished column leaves its low register, and the other two start the next. Nothing is ever moved.
//
//   take_turn k, first, ring   gives column k its three out of `ring` registers from `first`, and clears the high one
//   add_product x, y           five cycles
//   add_two_bytes p, at        adds the two bytes at that distance from Y or Z, to this column and the next
//
// Bound: a column has at most 24 products and two bytes, which with its carry stay below 2^21.
#define MPKARA_AVR_COLUMN_MACROS                      \
  ".macro take_turn k, first, ring\n"                 \
  "  .set .L_low, \\first + (\\k) %% \\ring\n"        \
  "  .set .L_middle, \\first + (\\k + 1) %% \\ring\n" \
  "  .set .L_high, \\first + (\\k + 2) %% \\ring\n"   \
  "  clr .L_high\n"                                   \
  ".endm\n"                                           \
  ".macro add_product x, y\n"                         \
  "  mul \\x, \\y\n"                                  \
  "  add .L_low, r0\n"                                \
  "  adc .L_middle, r1\n"                             \
  "  adc .L_high, .L_zero\n"                          \
  ".endm\n"                                           \
  ".macro add_two_bytes p, at\n"                      \
  "  ldd r0, \\p+(\\at)\n"                            \
  "  ldd r1, \\p+(\\at + 1)\n"                        \
  "  add .L_low, r0\n"                                \
  "  adc .L_middle, r1\n"                             \
  "  adc .L_high, .L_zero\n"                          \
  ".endm\n"

// Each routine defines the macros anew, so it must forget them at its end.
#define MPKARA_AVR_END_COLUMN_MACROS ".purgem take_turn\n .purgem add_product\n .purgem add_two_bytes\n"

static_assert((26 * 0xFFFFL) + 0x2000 < 1L << 21);
