/* mspdebug's simulator has 64 KiB of memory, all of it writable. */
ENTRY(start)
SECTIONS {
  transfer = 0x200; /* the request, and later the result */
  .data 0x1000 : { *(.data*) *(.bss*) SHORT(0) . = ALIGN(2); variables_end = .; }
  stack_top = 0x3800;
  work_top = stack_top - 64; /* where the measured work starts its stack */
  .text 0x3800 : { *(.text*) *(.rodata*) }
  .reset 0xFFFE : { SHORT(start) }
}
