#include "support/oracle.hpp"

#include <array>

namespace mpkara::test {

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
