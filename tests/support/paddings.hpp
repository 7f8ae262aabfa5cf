// The paddings of RFC 8017, valid or not. They share only the hashes with the library.
#pragma once

#include <cstddef>
#include <cstdint>

#include "support/der_builder.hpp"

namespace mpkara::test::padding {

using der::Bytes;
using der::join;
using Hash = Bytes (*)(const Bytes&);

template <class H>
Bytes digest(const Bytes& message) {
  const auto bytes = H::hash(message);
  return {bytes.begin(), bytes.end()};
}

inline Bytes masked(Bytes data, const Bytes& seed, Hash mgf_hash) {
  Bytes mask;
  for (std::uint8_t counter = 0; mask.size() < data.size(); ++counter) {
    mask = join({mask, mgf_hash(join({seed, {0, 0, 0, counter}}))});
  }
  for (std::size_t i = 0; i < data.size(); ++i) data[i] ^= mask[i];
  return data;
}

// Each of these holds the fields before masking, which a test may change before it takes the block.
struct PssFields {
  std::size_t bits;
  Hash mgf_hash;
  Bytes salted_hash, data;

  PssFields(std::size_t modulus_bits, const Bytes& message, const Bytes& salt, Hash hash, Hash mgf)
      : bits(modulus_bits - 1),
        mgf_hash(mgf),
        salted_hash(hash(join({Bytes(8), hash(message), salt}))),
        data(join({Bytes(((bits + 7) / 8) - salted_hash.size() - salt.size() - 2), {1}, salt})) {}

  [[nodiscard]] Bytes block() const {
    Bytes bytes = join({masked(data, salted_hash, mgf_hash), salted_hash, {0xBC}});
    if (bits % 8 != 0) bytes[0] = static_cast<std::uint8_t>(bytes[0] % (1U << (bits % 8)));
    return bytes;
  }
};

struct OaepFields {
  Hash mgf_hash;
  Bytes seed, data;

  OaepFields(std::size_t size, const Bytes& message, const Bytes& label, const Bytes& random, Hash hash, Hash mgf)
      : mgf_hash(mgf),
        seed(random),
        data(join({hash(label), Bytes(size - message.size() - (2 * seed.size()) - 2), {1}, message})) {}

  [[nodiscard]] Bytes block() const {
    const Bytes masked_data = masked(data, seed, mgf_hash);
    return join({{0}, masked(seed, masked_data, mgf_hash), masked_data});
  }
};

}  // namespace mpkara::test::padding
