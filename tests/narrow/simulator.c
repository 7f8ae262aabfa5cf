// simulator MCU IMAGE CYCLES [TRACE]: runs an AVR program in simavr, which counts cycles exactly, and gives up on an
// operation after so many. board.hpp is the program's side.
//
// The program reads standard input, and its output goes out in hexadecimal. Each line starts with what its measured
// region cost: cycles, the part of them in PUSH and POP, bytes of RAM, and a hash of what it left on the stack.
#include <inttypes.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>
#include <simavr/sim_io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { marker_port = 0x3E, output_port = 0x4A, input_port = 0x4B };  // GPIOR0 to GPIOR2
enum { region_begins = 1, region_ends = 2, line_ends = 3 };
enum { paint = 0xA5 };

struct Region {
  unsigned statics_end;
  unsigned stack_top;
  uint64_t first_cycle;
  uint64_t saving_cycles;
  FILE* trace;  // of the address of each instruction, if that was asked for
  int is_open;
};

static void fail(const char* cause) {
  (void)fprintf(stderr, "simulator: %s\n", cause);
  exit(1);
}

static void end_region(avr_t* avr, const struct Region* region) {
  unsigned lowest = region->statics_end;
  while (lowest <= region->stack_top && avr->data[lowest] == paint) ++lowest;
  if (lowest == region->statics_end) fail("the stack has run into the variables");
  uint64_t hash = 0xCBF29CE484222325U;  // FNV-1a
  for (unsigned at = lowest; at <= region->stack_top; ++at) hash = (hash ^ avr->data[at]) * 0x100000001B3U;
  const unsigned ram = (region->statics_end - (avr->ioend + 1U)) + (avr->ramend + 1U - lowest);
  printf("%" PRIu64 " %" PRIu64 " %u %u %" PRIu64 " ", avr->cycle - region->first_cycle, region->saving_cycles, ram,
         region->stack_top + 1 - lowest, hash);
}

static void on_marker(avr_t* avr, avr_io_addr_t port, uint8_t marker, void* context) {
  (void)port;
  struct Region* const region = context;
  region->is_open = marker == region_begins;
  if (marker == region_begins) {
    region->stack_top = avr->data[R_SPL] | (unsigned)avr->data[R_SPH] << 8U;
    if (region->stack_top < region->statics_end) fail("the stack has run into the variables");
    memset(avr->data + region->statics_end, paint, region->stack_top + 1 - region->statics_end);
    region->first_cycle = avr->cycle;
    region->saving_cycles = 0;
  } else if (marker == region_ends) {
    end_region(avr, region);
  } else {
    putchar('\n');
  }
}

static void on_output(avr_t* avr, avr_io_addr_t port, uint8_t byte, void* context) {
  (void)avr, (void)port, (void)context;
  printf("%02x", byte);
}

static uint8_t on_input(avr_t* avr, avr_io_addr_t port, void* context) {
  (void)avr, (void)port, (void)context;
  const int byte = getchar();
  if (byte == EOF) exit(0);
  return (uint8_t)byte;
}

static void log_errors(avr_t* avr, int level, const char* format, va_list arguments) {
  (void)avr;
  if (level <= LOG_ERROR && level != LOG_OUTPUT) (void)vfprintf(stderr, format, arguments);
}

int main(int argc, char** argv) {
  static elf_firmware_t firmware;
  avr_global_logger_set(log_errors);
  if (argc < 4) fail("usage: simulator MCU IMAGE CYCLES [TRACE]");
  const uint64_t patience = strtoull(argv[3], NULL, 10);
  avr_t* const avr = avr_make_mcu_by_name(argv[1]);
  if (avr == NULL || elf_read_firmware(argv[2], &firmware) != 0) fail("no such MCU or image");
  avr_init(avr);
  avr_load_firmware(avr, &firmware);

  struct Region region = {.statics_end = avr->ioend + 1U + firmware.datasize + firmware.bsssize};
  if (argc > 4) region.trace = fopen(argv[4], "wb");
  avr_register_io_write(avr, marker_port, on_marker, &region);
  avr_register_io_write(avr, output_port, on_output, NULL);
  avr_register_io_read(avr, input_port, on_input, NULL);
  for (;;) {
    const avr_flashaddr_t at = avr->pc;
    if ((avr->flash[at + 1] & 0xFCU) == 0x90 && (avr->flash[at] & 0x0FU) == 0x0F) region.saving_cycles += 2;
    if (region.trace != NULL && region.is_open) (void)fwrite(&at, sizeof at, 1, region.trace);
    const int state = avr_run(avr);
    if (state == cpu_Done || state == cpu_Crashed || avr->pc == at || avr->pc == 0) {
      (void)fprintf(stderr, "after the instruction at %#x\n", at);
      fail("the program has stopped");
    }
    if (avr->cycle - region.first_cycle > patience) fail("the program does not end");
  }
}
