// What the C++ programs under QEMU share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <mpkara/result.hpp>
#include <new>
#include <span>

#include "probe.h"

// Room for a value that is made later, with no constructor or destructor of its own.
template <class T>
struct Storage {
  alignas(T) std::byte bytes[sizeof(T)];

  [[nodiscard]] T& get() { return *std::launder(reinterpret_cast<T*>(bytes)); }
};

inline bool seeded_source(std::span<std::uint8_t> bytes) {
  seeded_bytes(bytes.data(), bytes.size());
  return true;
}

template <class T>
std::uint32_t status_of(const mpkara::Result<T>& result) {
  return static_cast<std::uint32_t>(result.error());
}

template <class Bytes>
void report(const char* name, const Bytes& bytes) {
  report_bytes(name, bytes.data(), bytes.size());
}
