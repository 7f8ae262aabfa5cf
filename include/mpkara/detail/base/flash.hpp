// Reading a constant that is marked MPKARA_IN_FLASH. Only on the AVR does that differ from any other read.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "config.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

inline constexpr bool has_separate_flash = MPKARA_SEPARATE_FLASH != 0;

// Each use of such a constant at run time starts here. LPM reaches only the first 64 KiB of flash, and would read other
// data for a constant that the linker has put higher. No relocation overflows for that, so the program stops instead.
template <const auto& Constant>
MPKARA_INLINE const auto& within_reach() {
#if MPKARA_SEPARATE_FLASH && defined(__AVR_HAVE_ELPM__)
  std::uint8_t bank;
  __asm__("ldi %0, hh8(%1 + %2)" : "=d"(bank) : "i"(&Constant), "n"(sizeof Constant - 1));
  if (bank != 0) MPKARA_TRAP();
#endif
  return Constant;
}

#if MPKARA_SEPARATE_FLASH

MPKARA_INLINE std::uint16_t next_word_in_flash(const void*& at) {
  std::uint16_t word;
  __asm__("lpm %A0, Z+\n lpm %B0, Z+" : "=&r"(word), "+z"(at));
  return word;
}

MPKARA_NOINLINE inline void copy_from_flash(void* target, const void* source, std::size_t size) {
  for (auto* byte = static_cast<std::uint8_t*>(target); size != 0; --size) {
    std::uint8_t value;
    __asm__("lpm %0, Z+" : "=&r"(value), "+z"(source));
    *byte++ = value;
  }
}

template <class T>
MPKARA_INLINE T from_flash(const T& constant) {
  const void* at = &constant;
  if constexpr (std::is_same_v<T, std::uint16_t>) {
    return next_word_in_flash(at);
  } else if constexpr (std::is_same_v<T, std::uint32_t>) {
    const std::uint32_t low = next_word_in_flash(at);
    return low | (std::uint32_t{next_word_in_flash(at)} << 16U);
  } else {
    T copy;
    copy_from_flash(&copy, at, sizeof copy);
    return copy;
  }
}

#else

inline void copy_from_flash(void* target, const void* source, std::size_t size) { MPKARA_MEMCPY(target, source, size); }

template <class T>
MPKARA_INLINE constexpr T from_flash(const T& constant) {
  return constant;
}

#endif

}  // namespace mpkara::detail::inline MPKARA_ABI
