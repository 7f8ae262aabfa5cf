// Hexadecimal text to bytes and back.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace mpkara::test {

// An odd count of digits gets a leading zero. Throws on anything but digits.
inline std::vector<std::uint8_t> bytes_from_hex(std::string_view hex) {
  constexpr std::string_view digits = "0123456789abcdef0123456789ABCDEF";
  std::vector<std::uint8_t> bytes((hex.size() + 1) / 2);
  for (std::size_t i = 0; i < hex.size(); ++i) {
    const std::size_t position = digits.find(hex[i]);
    if (position == std::string_view::npos) throw std::invalid_argument("Not hexadecimal: " + std::string(hex));
    std::uint8_t& byte = bytes[(i + (hex.size() % 2)) / 2];
    byte = static_cast<std::uint8_t>((std::size_t{byte} * 16) + (position % 16));
  }
  return bytes;
}

inline std::string hex_from_bytes(std::span<const std::uint8_t> bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string hex;
  for (const std::uint8_t byte : bytes) {
    hex += digits[byte / 16U];
    hex += digits[byte % 16U];
  }
  return hex;
}

}  // namespace mpkara::test
