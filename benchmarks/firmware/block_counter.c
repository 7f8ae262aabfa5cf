// A QEMU plugin that counts how often each block of code runs between the guest's two marker functions.
//
// Arguments:
//   log=FILE      gets, for each region, a line "START END RUNS JUMPS" for each block that ran, and then an empty line.
//                 JUMPS is how many of the runs ended in a taken branch. All are hexadecimal.
//   begin, end    the markers' addresses, in hexadecimal
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "qemu_plugin.h"

const int qemu_plugin_version = 1;

struct Block {
  uint64_t start, end, runs, jumps;
  struct Block* next;
};

static FILE* log_file;
static uint64_t begin, end;
static struct Block* blocks;
static struct Block* last;  // the block that ran last, or null outside a region

static void end_region(void) {
  for (struct Block* block = blocks; block != NULL; block = block->next) {
    if (block->runs == 0) continue;
    fprintf(log_file, "%" PRIx64 " %" PRIx64 " %" PRIx64 " %" PRIx64 "\n", block->start, block->end, block->runs,
            block->jumps);
    block->runs = block->jumps = 0;
  }
  fputc('\n', log_file);
  fflush(log_file);
  last = NULL;
}

static void on_block(unsigned cpu, void* data) {
  (void)cpu;
  struct Block* const block = data;
  if (last == NULL && block->start != begin) return;
  // Where a Thumb instruction lies across two pages, QEMU 7 counts its first two bytes in the block before it too.
  // A real branch never looks like this: to land two bytes before its block's end, it would have to jump to itself.
  if (last != NULL && last->end == block->start + 2) last->end = block->start;
  if (last != NULL && last->end != block->start) ++last->jumps;
  if (block->start == end) {
    end_region();
  } else {
    ++block->runs;
    last = block;
  }
}

static void on_translation(uint64_t id, struct qemu_plugin_tb* code) {
  (void)id;
  struct Block* const block = calloc(1, sizeof *block);
  if (block == NULL) abort();
  block->start = block->end = qemu_plugin_tb_vaddr(code);
  for (size_t i = 0; i < qemu_plugin_tb_n_insns(code); ++i) {
    block->end += qemu_plugin_insn_size(qemu_plugin_tb_get_insn(code, i));
  }
  block->next = blocks;
  blocks = block;
  qemu_plugin_register_vcpu_tb_exec_cb(code, on_block, no_registers, block);
}

int qemu_plugin_install(uint64_t id, const void* information, int count, char** arguments) {
  (void)information;
  for (int i = 0; i < count; ++i) {
    const char* const text = arguments[i];
    if (strncmp(text, "log=", 4) == 0) log_file = fopen(text + 4, "w");
    if (strncmp(text, "begin=", 6) == 0) begin = strtoull(text + 6, NULL, 16);
    if (strncmp(text, "end=", 4) == 0) end = strtoull(text + 4, NULL, 16);
  }
  qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
  return log_file == NULL || begin == 0 || end == 0;
}
