// Keys for the codec's tests, and what the reader makes of them. The codec does no arithmetic, so any numbers serve.
#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <mpkara/detail/codec/key_reader.hpp>
#include <mpkara/detail/codec/pem_reader.hpp>

#include "support/der_builder.hpp"
#include "support/hex.hpp"

namespace mpkara::test::codec {

using der::Bytes;
using der::KeyNumbers;

inline KeyNumbers sample_key(std::size_t modulus_bytes = 128, std::size_t prime_count = 2, unsigned seed = 1) {
  std::mt19937 random(seed);
  const auto number = [&](std::size_t size) {
    Bytes bytes(size);
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random());
    return bytes;
  };
  KeyNumbers key{number(modulus_bytes), {1, 0, 1}, number(modulus_bytes)};
  key.n[0] |= 0x80U;
  for (std::size_t i = 0; i < prime_count; ++i) {
    key.primes.push_back(number(modulus_bytes / prime_count));
    key.exponents.push_back(number(modulus_bytes / prime_count));
    key.coefficients.push_back(number(i == 0 ? 0 : modulus_bytes / prime_count));
  }
  return key;
}

inline Bytes ec_algorithm() { return der::sequence({der::oid("2a8648ce3d0201"), der::oid("2a8648ce3d030107")}); }
inline Bytes ec_key_info() { return der::key_info(Bytes(65, 4), ec_algorithm()); }
inline Bytes ec_private_key() { return der::sequence({der::number(1), der::octet_string(Bytes(32, 7))}); }
inline Bytes encrypted_pkcs8() {
  return der::sequence({der::sequence({der::oid("2a864886f70d01050d"), der::sequence({der::number(2048)})}),
                        der::octet_string(Bytes(160, 9))});
}

template <class Source>
Bytes content(detail::Integer<Source> integer) {
  Bytes bytes(integer.size);
  for (std::uint8_t& byte : bytes) byte = integer.bytes.next();
  return bytes;
}

// An outcome is a line of text, so that one comparison covers the error and every number.
inline std::string refused(Error error) { return describe(error); }
inline std::string public_part(const KeyNumbers& key) { return hex_from_bytes(der::pkcs1_public(key)); }
inline std::string whole(const KeyNumbers& key) { return hex_from_bytes(der::pkcs1_private(key)); }

// Input is DER as Bytes, or PEM as std::string.
template <class Input>
using SourceFor = std::conditional_t<std::is_same_v<Input, Bytes>, detail::RawSource, detail::Base64Source>;

// The input in a block of exactly its size, so that sanitizers see any read past its end.
template <class Input>
struct ExactCopy {
  explicit ExactCopy(const Input& input) : elements(input.begin(), input.end()) {}

  [[nodiscard]] auto view() const {
    using View = std::conditional_t<std::is_same_v<Input, Bytes>, detail::ByteView, std::string_view>;
    return View(elements.data(), elements.size());
  }

  std::vector<typename Input::value_type> elements;
};

template <class Input>
std::string read_public(const Input& input) {
  const ExactCopy<Input> copy(input);
  detail::PublicKeyFields<SourceFor<Input>> fields;
  const Error error = detail::read_public_key(copy.view(), fields);
  if (error != Error::none) return fields.n.size + fields.e.size == 0 ? refused(error) : "partial output";
  return public_part({content(fields.n), content(fields.e)});
}

template <class Input>
std::string read_private(const Input& input) {
  const ExactCopy<Input> copy(input);
  detail::KeyFields<SourceFor<Input>> fields;
  const Error error = detail::read_private_key(copy.view(), fields);
  if (error != Error::none) return fields.n.size + fields.d.size == 0 ? refused(error) : "partial output";
  KeyNumbers key{content(fields.n), content(fields.e), content(fields.d)};
  for (std::size_t i = 0; i < fields.prime_count; ++i) {
    key.primes.push_back(content(fields.primes[i]));
    if (fields.exponents[i].size != 0) key.exponents.push_back(content(fields.exponents[i]));
    if (i == 0 || fields.coefficients[i].size != 0) key.coefficients.push_back(content(fields.coefficients[i]));
  }
  return whole(key);
}

}  // namespace mpkara::test::codec
