// What <string.h> would declare, where there is no C library. bare_runtime.c defines these.
#pragma once

#include <stddef.h>

void* memset(void* target, int byte, size_t size);
void* memcpy(void* target, const void* source, size_t size);
void* memmove(void* target, const void* source, size_t size);
size_t strlen(const char* text);
