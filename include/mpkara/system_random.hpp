// SystemRandom: the operating system's random source. No other mpkara header makes a system call.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "detail/base/config.hpp"

#if !MPKARA_HAS_SYSTEM_RANDOM
#error "SystemRandom knows Linux, macOS, the BSDs and Windows. Elsewhere, pass a random source of your own."
#elif defined(_WIN32)
// RtlGenRandom, from advapi32, which every Windows program links. Declaring it spares users <windows.h>.
extern "C" unsigned char __stdcall SystemFunction036(void* buffer, unsigned long size);
#elif defined(__linux__) || defined(__APPLE__)
#include <sys/random.h>
#include <unistd.h>
#else
#include <unistd.h>
#endif

namespace mpkara {

/// A random source on getentropy, or RtlGenRandom on Windows. It has no state, so threads and forks can share it.
/// Early in boot it waits until the system's generator is seeded.
struct SystemRandom {
  MPKARA_API [[nodiscard]] bool operator()(std::span<std::uint8_t> bytes) const {
    constexpr std::size_t most_at_once = 256;  // getentropy's limit
    while (!bytes.empty()) {
      const std::size_t size = bytes.size() < most_at_once ? bytes.size() : most_at_once;
#if defined(_WIN32)
      if (SystemFunction036(bytes.data(), static_cast<unsigned long>(size)) == 0) return false;
#else
      if (getentropy(bytes.data(), size) != 0) return false;
#endif
      bytes = bytes.subspan(size);
    }
    return true;
  }
};

}  // namespace mpkara
