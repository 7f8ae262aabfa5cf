// Hexadecimal digits, converted without tables or branches because the number may be a secret.
#pragma once

#include <cstddef>
#include <string_view>

#include "../base/mask.hpp"
#include "../base/word.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

inline constexpr std::size_t hex_digits_per_limb = limb_bits / 4;

struct HexVerdict {
  Mask<> all_digits;
  Mask<> fits;
};

// r is zero on entry.
constexpr HexVerdict limbs_from_hex(Limb* r, std::size_t size, std::string_view text) {
  Mask<> all_digits = Mask<>::from_bit(1);
  Limb excess = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const Limb character = static_cast<unsigned char>(text[text.size() - 1 - i]);
    const Limb as_decimal = character - Limb{'0'};
    const Limb as_letter = (character | 0x20U) - Limb{'a'};
    const auto is_decimal = Mask<>::less(as_decimal, 10);
    const auto is_letter = Mask<>::less(as_letter, 6);
    all_digits &= is_decimal | is_letter;
    const Limb digit = is_decimal.keep(as_decimal) | is_letter.keep(as_letter + 10);
    if (i / hex_digits_per_limb < size) {
      r[i / hex_digits_per_limb] |= digit << (4 * (i % hex_digits_per_limb));
    } else {
      excess |= digit;
    }
  }
  return {all_digits, Mask<>::is_zero(excess)};
}

// Writes the `count` least significant digits of a, in lower case.
constexpr void limbs_to_hex(char* text, std::size_t count, const Limb* a) {
  for (std::size_t i = 0; i < count; ++i) {
    const Limb digit = (a[i / hex_digits_per_limb] >> (4 * (i % hex_digits_per_limb))) & 15U;
    text[count - 1 - i] = static_cast<char>(digit + Mask<>::less(digit, 10).select('0', 'a' - 10));
  }
}

}  // namespace mpkara::detail::inline MPKARA_ABI
