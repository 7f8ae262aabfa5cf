// A SHA-256 peripheral, as a vendor's C driver offers one: it holds one message at a time.
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

void hash_engine_start(void);
void hash_engine_update(const uint8_t* bytes, size_t size);
void hash_engine_finish(uint8_t digest[32]);

#ifdef __cplusplus
}
#endif
