/* The memory of QEMU's mps2-an386, a Cortex-M4, cut down to the sizes of a small part. */
MEMORY {
  FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 64K
  SLOT  (r)  : ORIGIN = 0x00010000, LENGTH = 1M
  RAM   (rw) : ORIGIN = 0x20000000, LENGTH = 8K
}

slot_start = ORIGIN(SLOT);
slot_end = ORIGIN(SLOT) + LENGTH(SLOT);
