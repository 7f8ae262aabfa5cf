// EMSA-PSS (RFC 8017, section 9.1).
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "../../../concepts.hpp"
#include "../../../result.hpp"
#include "../../../rsa_schemes.hpp"
#include "../../base/byte_view.hpp"
#include "../../base/random.hpp"
#include "../../base/slice.hpp"
#include "../../codec/key_algorithm.hpp"
#include "../../hash/mgf1.hpp"
#include "../../hash/traits.hpp"
#include "../key/key_shape.hpp"
#include "signature_encoding.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// The encoded message is maskedDB, H and 0xBC. It has one bit fewer than the modulus, which can mean one byte fewer.
struct PssLayout {
  std::span<std::uint8_t> data;  // DB: zeros, 0x01 and the salt
  std::span<std::uint8_t> hash;
  std::uint8_t first_byte_mask = 0;
  std::size_t salt_length = 0;  // with max_salt resolved

  Error place(std::span<std::uint8_t> block, std::size_t modulus_bits, std::size_t hash_size, std::size_t salt) {
    const std::size_t size = (modulus_bits + 6) / 8;
    if (size < hash_size + 2) return Error::wrong_key_size;
    data = block.last(size).first(size - hash_size - 1);
    hash = block.last(hash_size + 1).first(hash_size);
    first_byte_mask = static_cast<std::uint8_t>(0xFFU >> ((8 * size) - (modulus_bits - 1)));
    salt_length = salt == max_salt ? data.size() - 1 : salt;
    return salt_length < data.size() || salt == any_salt ? Error::none : Error::invalid_salt_length;
  }
};

// `Hashes` has message(scheme) and mask(scheme), which give the two hashes as values such as FixedHash.
template <class Scheme, class Hashes>
struct PssEncoding {
  static Error encode(Scheme scheme, std::span<std::uint8_t> block, const KeyShape& key, ByteView digest,
                      const Random& rng, auto&... slice) {
    if (scheme.salt_length == any_salt) return Error::invalid_salt_length;
    PssLayout at;
    if (const Error error = prepare(at, scheme, block, key); error != Error::none) return error;
    const auto salt = at.data.last(at.salt_length);
    constexpr bool in_slices = sizeof...(slice) != 0;
    if (is_due(slice_budget, slice...)) {
      for (std::uint8_t& byte : block) byte = 0;
      if (!rng.fill(salt)) return Error::random_failed;
      if constexpr (in_slices) MPKARA_MEMCPY(at.hash.data(), digest.data(), at.hash.size());  // for the next slice
    }
    if (is_due(hash_cost(at.hash.size(), at.hash.size() + salt.size()), slice...)) {
      const auto hash = salted_hash(scheme, in_slices ? ByteView(at.hash) : digest, salt);
      for (std::size_t i = 0; i < at.hash.size(); ++i) at.hash[i] = hash[i];
      at.data[at.data.size() - salt.size() - 1] = 0x01;
    }
    apply_mgf1(at.data, at.hash, Hashes::mask(scheme), slice...);
    at.data[0] &= at.first_byte_mask;
    block.back() = trailer;
    return Error::none;
  }

  static Error verify(Scheme scheme, std::span<std::uint8_t> block, const KeyShape& key, ByteView digest,
                      auto&... slice) {
    PssLayout at;
    if (const Error error = prepare(at, scheme, block, key); error != Error::none) return error;
    const bool too_long = (at.data.data() != block.data() && block[0] != 0) || at.data[0] > at.first_byte_mask;
    if (is_due(0, slice...) && (too_long || block.back() != trailer)) return Error::invalid_signature;
    apply_mgf1(at.data, at.hash, Hashes::mask(scheme), slice...);
    if (!is_due(hash_cost(at.hash.size(), at.data.size()), slice...)) return Error::in_progress;
    at.data[0] &= at.first_byte_mask;

    std::size_t separator = 0;
    while (separator + 1 < at.data.size() && at.data[separator] == 0) ++separator;
    const auto salt = at.data.subspan(separator + 1);
    if (at.data[separator] != 0x01) return Error::invalid_signature;
    if (at.salt_length != any_salt && salt.size() != at.salt_length) return Error::invalid_signature;

    const auto hash = salted_hash(scheme, digest, salt);
    unsigned difference = 0;
    for (std::size_t i = 0; i < at.hash.size(); ++i) difference |= unsigned{hash[i]} ^ at.hash[i];
    if (difference != 0) return Error::invalid_signature;
    return allows(scheme, *key.algorithm, salt.size()) ? Error::none : Error::key_restricted;
  }

 private:
  static constexpr std::uint8_t trailer = 0xBC;

  static auto salted_hash(Scheme scheme, ByteView digest, ByteView salt) {
    const std::uint8_t zeros[8] = {};
    return Hashes::message(scheme).of(zeros, digest, salt);
  }

  // RFC 4055, section 3.3: a key's parameters fix both hashes and the least salt length.
  static bool allows(Scheme scheme, const KeyAlgorithm& key, std::size_t salt_length) {
    const auto names = [](const ObjectId& id, ByteView oid) { return !oid.empty() && same_oid(id, oid); };
    return !key.has_parameters ||
           (names(key.hash, Hashes::message(scheme).oid()) && names(key.mgf1_hash, Hashes::mask(scheme).oid()) &&
            salt_length >= key.min_salt_length);
  }

  static Error prepare(PssLayout& at, Scheme scheme, std::span<std::uint8_t> block, const KeyShape& key) {
    const Error error = at.place(block, key.bits, Hashes::message(scheme).size(), scheme.salt_length);
    return error == Error::none && !allows(scheme, *key.algorithm, at.salt_length) ? Error::key_restricted : error;
  }
};

template <class H, class MgfHash>
struct PssHashes {
  MPKARA_INLINE static FixedHash<H> message(Pss<H, MgfHash> /*scheme*/) { return {}; }
  MPKARA_INLINE static FixedHash<MgfHash> mask(Pss<H, MgfHash> /*scheme*/) { return {}; }
};

template <class H, class MgfHash>
struct SignatureEncoding<Pss<H, MgfHash>> : PssEncoding<Pss<H, MgfHash>, PssHashes<H, MgfHash>> {
  using Hash = H;
  static constexpr bool needs_random = true;
};

}  // namespace mpkara::detail::inline MPKARA_ABI
