// What the boot loader needs from its board. Under QEMU or a debugger, both calls go through semihosting.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

void board_print(const char* text);
__attribute__((noreturn)) void board_exit(int status);

#ifdef __cplusplus
}
#endif
