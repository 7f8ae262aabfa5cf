// EME-OAEP (RFC 8017, section 7.1). The block is 0x00, the masked seed, and the masked DB.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "../../../rsa_schemes.hpp"
#include "../../base/byte_view.hpp"
#include "../../base/mask.hpp"
#include "../../base/random.hpp"
#include "../../base/slice.hpp"
#include "../../base/word.hpp"
#include "../../hash/mgf1.hpp"
#include "../../hash/traits.hpp"
#include "encryption_encoding.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// DB is the label's hash, zeros, 0x01 and the message.
inline void lay_out_oaep_data(std::span<std::uint8_t> data, ByteView label_hash, ByteView message) {
  std::size_t at = 0;
  for (const std::uint8_t byte : label_hash) data[at++] = byte;
  while (at + 1 + message.size() < data.size()) data[at++] = 0;
  data[at++] = 0x01;
  for (const std::uint8_t byte : message) data[at++] = byte;
}

// Reads every byte whatever it finds: an attacker who could tell one fault from another could decrypt (Manger).
inline Mask<> parse_oaep_data(ByteView data, ByteView label_hash, Limb& length) {
  Limb difference = 0;
  for (std::size_t i = 0; i < label_hash.size(); ++i) difference |= Limb{data[i]} ^ label_hash[i];
  Mask<> in_message;
  length = 0;
  for (std::size_t i = label_hash.size(); i < data.size(); ++i) {
    length += in_message.bit();
    difference |= (~in_message).keep(data[i] & 0xFEU);
    in_message |= ~Mask<>::is_zero(data[i]);
  }
  return in_message & Mask<>::is_zero(difference);
}

template <class Hash, class MgfHash>
struct EncryptionEncoding<Oaep<Hash, MgfHash>> {
  static constexpr std::size_t overhead = (2 * digest_size<Hash>)+2;
  static constexpr bool needs_d = false;
  using Found = Decoding;

  static bool encode(const Oaep<Hash, MgfHash>& scheme, std::span<std::uint8_t> block, ByteView message,
                     const Random& rng) {
    const auto seed = block.subspan(1, digest_size<Hash>);
    const auto data = block.subspan(1 + digest_size<Hash>);
    if (!rng.fill(seed)) return false;
    block[0] = 0;
    lay_out_oaep_data(data, hash_of<Hash>(scheme.label), message);
    apply_mgf1(data, seed, FixedHash<MgfHash>{});
    apply_mgf1(seed, data, FixedHash<MgfHash>{});
    return true;
  }

  static void decode(const Oaep<Hash, MgfHash>& scheme, std::span<std::uint8_t> block, const auto& /*context*/,
                     Decoding& found, auto&... slice) {
    const auto seed = block.subspan(1, digest_size<Hash>);
    const auto data = block.subspan(1 + digest_size<Hash>);
    apply_mgf1(seed, data, FixedHash<MgfHash>{}, slice...);
    apply_mgf1(data, seed, FixedHash<MgfHash>{}, slice...);
    if (is_due(slice_budget, slice...)) {
      const Mask<> parses = parse_oaep_data(data, hash_of<Hash>(scheme.label), found.length);
      found.is_valid = (Mask<>::is_zero(block[0]) & parses).bit();
    }
  }
};

}  // namespace mpkara::detail::inline MPKARA_ABI
