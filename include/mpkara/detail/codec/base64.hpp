// Base64 digits in constant time: no table, and no branch on a digit's value.
//
// For a and b below 256, bits 8 and up of a - b are all set if a < b and all clear otherwise. The barriers hide that
// the operands are so small, so the optimiser cannot see a comparison in that and compile it to a branch.
#pragma once

#include <cstdint>

#include "../base/config.hpp"
#include "../base/mask.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// Reveals whether the character is a digit, and nothing about which.
MPKARA_INLINE constexpr bool is_base64_digit(char character) {
  const auto c = value_barrier<std::uint32_t>(static_cast<std::uint8_t>(character));
  const std::uint32_t lower = c | 0x20U, letter = ('a' - 1U - lower) & (lower - 'z' - 1U),
                      slash_or_number = ('/' - 1U - c) & (c - '9' - 1U), plus = (c ^ '+') - 1U;
  return declassify<Reveal::text_layout>((letter | slash_or_number | plus) & 0x100U) != 0;
}

// In ASCII order the runs are + / 0-9 A-Z a-z. Each term moves from one run's offset to that of the next.
MPKARA_INLINE constexpr std::uint32_t base64_value(char digit) {
  const auto c = value_barrier<std::uint32_t>(static_cast<std::uint8_t>(digit));
  return c + 19U - ((('/' - 1U - c) >> 8U) & 3U) - ((('0' - 1U - c) >> 8U) & 12U) - ((('A' - 1U - c) >> 8U) & 69U) -
         ((('a' - 1U - c) >> 8U) & 6U);
}

// The digit for the low six bits. In order of value the runs are A-Z a-z 0-9 + /.
MPKARA_INLINE constexpr char base64_digit(std::uint32_t bits) {
  const auto v = value_barrier<std::uint32_t>(bits & 63U);
  return static_cast<char>(v + 'A' + (((25U - v) >> 8U) & 6U) - (((51U - v) >> 8U) & 75U) - (((61U - v) >> 8U) & 15U) +
                           (((62U - v) >> 8U) & 3U));
}

}  // namespace mpkara::detail::inline MPKARA_ABI
