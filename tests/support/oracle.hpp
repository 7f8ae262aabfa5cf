// Between the oracle's numbers and the library's, and operands that provoke carries.
#pragma once

#include <cstddef>
#include <cstdint>
#include <mpkara/uint.hpp>
#include <random>
#include <span>
#include <vector>

#include "support/big.hpp"

namespace mpkara::test {

// These four are called so often that inlining them would slow the build.
template <std::size_t Bits>
[[gnu::noinline]] Big big(const Uint<Bits>& value) {
  return big_from_bytes(value.to_bytes());
}

template <std::size_t Bits>
[[gnu::noinline]] Uint<Bits> uint(const Big& value) {
  return Uint<Bits>::from_bytes(bytes_of(value)).value();
}

template <class Word>
[[gnu::noinline]] std::vector<Word> words_of(const Big& value, std::size_t count) {
  const Bytes bytes = bytes_of(value, count * sizeof(Word));
  std::vector<Word> words(count);
  for (std::size_t i = 0; i < count * sizeof(Word); ++i) {
    Word& word = words[count - 1 - (i / sizeof(Word))];
    word = (word << 8U) | bytes[i];
  }
  return words;
}

template <class Word>
[[gnu::noinline]] Big big_from_words(const Word* words, std::size_t count) {
  Bytes bytes;
  for (std::size_t i = count * sizeof(Word); i-- > 0;) {
    bytes.push_back(static_cast<std::uint8_t>(words[i / sizeof(Word)] >> (8 * (i % sizeof(Word)))));
  }
  return big_from_bytes(bytes);
}

// A seeded source of numbers below 2^bits.
class Operands {
 public:
  explicit Operands(std::uint64_t seed) : engine_(seed) {}

  Big random(std::size_t bits);
  // Limbs of 0, 1, all ones, nearly all ones and single bits, at one of the radices that back ends use.
  Big carry_heavy(std::size_t bits);
  // The extremes, halves that are equal or differ in the last bit, and `each` of both kinds above.
  std::vector<Big> mixed(std::size_t bits, std::size_t each);
  Bytes bytes(std::size_t size);

 private:
  std::mt19937_64 engine_;
};

}  // namespace mpkara::test
