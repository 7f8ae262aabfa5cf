// QEMU's board has no hash peripheral, so software stands in for it. Link your part's driver in place of this file.
#include "hash_engine.h"

#include <mpkara/sha2.hpp>

namespace {
constinit mpkara::Sha256 engine;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)
}

void hash_engine_start() { engine = {}; }

void hash_engine_update(const std::uint8_t* bytes, std::size_t size) { engine.update(std::span(bytes, size)); }

void hash_engine_finish(std::uint8_t digest[32]) {
  for (const std::uint8_t byte : engine.finish()) *digest++ = byte;
}
