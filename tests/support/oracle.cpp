#include "support/oracle.hpp"

#include <array>
#include <iterator>
#include <utility>

namespace mpkara::test {

Big big_from_bytes(std::span<const std::uint8_t> bytes) {
  Big value;
  if (!bytes.empty()) import_bits(value, bytes.begin(), bytes.end(), 8);
  return value;
}

Bytes bytes_of(const Big& value, std::size_t size) {
  Bytes bytes;
  export_bits(value, std::back_inserter(bytes), 8);
  if (bytes.size() < size) bytes.insert(bytes.begin(), size - bytes.size(), 0);
  return bytes;
}

Big power_of_two(std::size_t exponent) { return Big(1) << exponent; }

std::size_t bit_length(const Big& value) { return value == 0 ? 0 : msb(value) + 1; }

Big power_modulo(const Big& base, const Big& exponent, const Big& modulus) {
  Big power = 1;
  for (std::size_t bit = bit_length(exponent); bit-- > 0;) {
    power = power * power % modulus;
    if (bit_test(exponent, static_cast<unsigned>(bit))) power = power * base % modulus;
  }
  return power;
}

Big inverse_modulo(const Big& value, const Big& modulus) {
  Big a = value % modulus;
  Big b = modulus;
  Big u = 1;
  Big v = 0;
  while (a != 0) {
    const Big quotient = b / a;
    b = std::exchange(a, b - (quotient * a));
    v = std::exchange(u, v - (quotient * u));
  }
  return b == 1 ? (v + modulus) % modulus : Big(0);
}

Big common_divisor(const Big& a, const Big& b) { return gcd(a, b); }

Bytes Operands::bytes(std::size_t size) {
  Bytes bytes(size);
  for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(engine_());
  return bytes;
}

Big Operands::random(std::size_t bits) { return big_from_bytes(bytes((bits + 7) / 8)) & (power_of_two(bits) - 1); }

Big Operands::carry_heavy(std::size_t bits) {
  constexpr std::array<unsigned, 6> radices = {28, 32, 32, 52, 64, 64};
  const unsigned radix = radices.at(static_cast<std::size_t>(engine_() % radices.size()));
  const std::uint64_t ones = ~std::uint64_t{0} >> (64 - radix);
  Big value;
  std::uint64_t limb = 0;
  for (std::size_t done = 0; done < bits; done += radix) {
    // Repeating the last limb makes long runs, which a carry must cross.
    const std::array<std::uint64_t, 10> choices = {
        0, 1, ones, ones, ones - 1, std::uint64_t{1} << (engine_() % radix), ones / 2 + 1, limb, limb, limb};
    limb = choices.at(static_cast<std::size_t>(engine_() % choices.size()));
    value |= Big(limb) << done;
  }
  return value & (power_of_two(bits) - 1);
}

std::vector<Big> Operands::mixed(std::size_t bits, std::size_t each) {
  const Big ones = power_of_two(bits) - 1;
  const Big half = random(bits / 2) | 1;
  const Big twice = (half << (bits / 2)) | half;
  std::vector<Big> values = {ones, ones - 1, 0, 1, power_of_two(bits - 1), ones >> (bits / 2)};
  values.insert(values.end(), {twice, twice - 1, twice - power_of_two(bits / 2)});
  for (std::size_t i = 0; i < each; ++i) values.insert(values.end(), {random(bits), carry_heavy(bits)});
  return values;
}

}  // namespace mpkara::test
