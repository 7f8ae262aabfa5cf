// Erasing variables in ways that the optimiser cannot drop. stack.hpp erases what the compiler copied elsewhere.
#pragma once

#include <cstddef>
#include <type_traits>

#include "avr.hpp"
#include "config.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

inline void wipe_bytes(void* bytes, std::size_t size) {
  if constexpr (has_avr) {
    avr_clear(bytes, size);
  } else {
    MPKARA_MEMSET(bytes, 0, size);
  }
  MPKARA_KEEP_STORES(bytes);
}

template <class T>
  requires std::is_trivially_copyable_v<T>
constexpr void wipe(T& object) {
  if (!std::is_constant_evaluated()) wipe_bytes(&object, sizeof object);
}

// A local variable that is wiped when its scope ends. It starts uninitialised, like the plain variable.
template <class T>
struct Secret {
  static_assert(sizeof(T) != 0, "An array of no elements is not C++, though compilers let it pass.");

  T value;

  constexpr Secret() { claim_storage(value); }
  Secret(const Secret&) = delete;
  Secret& operator=(const Secret&) = delete;
  constexpr ~Secret() { wipe(value); }
};

}  // namespace mpkara::detail::inline MPKARA_ABI
