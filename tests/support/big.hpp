// The oracle's signed integers. Boost.Multiprecision does the work in big.cpp, so that no test has to compile it.
#pragma once

#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

namespace mpkara::test {

using Bytes = std::vector<std::uint8_t>;

// All is noexcept, which spares every caller the code that unwinds. A division by zero ends the program.
class Big {
 public:
  struct Value;

  Big() noexcept;
  Big(std::int64_t value) noexcept;
  Big(std::uint64_t value) noexcept;
  template <std::integral T>
  Big(T value) noexcept
      : Big(static_cast<std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>>(value)) {}
  // Decimal, or hexadecimal after "0x".
  explicit Big(const std::string& digits) noexcept;
  explicit Big(Value value) noexcept;
  Big(const Big& other) noexcept;
  Big& operator=(const Big& other) noexcept;
  ~Big();

  [[nodiscard]] const Value& value() const noexcept { return *value_; }
  // In capitals, with no prefix.
  [[nodiscard]] std::string to_hex() const noexcept;
  template <std::unsigned_integral T>
  explicit operator T() const noexcept {
    return static_cast<T>(low_word());
  }

  friend Big operator+(const Big& a, const Big& b) noexcept;
  friend Big operator-(const Big& a, const Big& b) noexcept;
  friend Big operator*(const Big& a, const Big& b) noexcept;
  friend Big operator/(const Big& a, const Big& b) noexcept;
  friend Big operator%(const Big& a, const Big& b) noexcept;
  friend Big operator&(const Big& a, const Big& b) noexcept;
  friend Big operator|(const Big& a, const Big& b) noexcept;
  friend Big operator^(const Big& a, const Big& b) noexcept;
  friend Big operator<<(const Big& a, std::size_t bits) noexcept;
  friend Big operator>>(const Big& a, std::size_t bits) noexcept;
  friend bool operator==(const Big& a, const Big& b) noexcept;
  friend std::strong_ordering operator<=>(const Big& a, const Big& b) noexcept;
  friend std::ostream& operator<<(std::ostream& stream, const Big& a);

  Big& operator+=(const Big& b) noexcept { return *this = *this + b; }
  Big& operator-=(const Big& b) noexcept { return *this = *this - b; }
  Big& operator*=(const Big& b) noexcept { return *this = *this * b; }
  Big& operator/=(const Big& b) noexcept { return *this = *this / b; }
  Big& operator%=(const Big& b) noexcept { return *this = *this % b; }
  Big& operator&=(const Big& b) noexcept { return *this = *this & b; }
  Big& operator|=(const Big& b) noexcept { return *this = *this | b; }
  Big& operator<<=(std::size_t bits) noexcept { return *this = *this << bits; }
  Big& operator>>=(std::size_t bits) noexcept { return *this = *this >> bits; }

 private:
  [[nodiscard]] std::uint64_t low_word() const noexcept;

  Value* value_;  // owned, and never null
};

Big big_from_bytes(std::span<const std::uint8_t> bytes) noexcept;
// Big-endian, padded with leading zeros to `size` bytes.
Bytes bytes_of(const Big& value, std::size_t size = 0) noexcept;
Big power_of_two(std::size_t exponent) noexcept;
std::size_t bit_length(const Big& value) noexcept;
Big power_modulo(const Big& base, const Big& exponent, const Big& modulus) noexcept;
// Zero if there is none.
Big inverse_modulo(const Big& value, const Big& modulus) noexcept;
Big common_divisor(const Big& a, const Big& b) noexcept;

}  // namespace mpkara::test
