// EMSA-PKCS1-v1_5 (RFC 8017, section 9.2).
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "../../../result.hpp"
#include "../../../rsa_schemes.hpp"
#include "../../base/byte_view.hpp"
#include "../../base/random.hpp"
#include "../../hash/traits.hpp"
#include "../key/key_shape.hpp"
#include "signature_encoding.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

inline constexpr std::size_t pkcs1v15_least_padding = 11;
// The DER of a DigestInfo adds this much to the hash's identifier and the digest.
inline constexpr std::size_t digest_info_overhead = 10;

// Passes the bytes of the encoded block to put(byte), in order.
template <class Put>
constexpr void spell_pkcs1v15(std::size_t block_size, ByteView oid, ByteView digest, const Put& put) {
  const std::size_t info_size = digest_info_overhead + oid.size() + digest.size();
  const auto put_header = [&](std::uint8_t tag, std::size_t length) {
    put(tag);
    put(static_cast<std::uint8_t>(length));
  };
  put_header(0x00, 0x01);
  for (std::size_t i = 3 + info_size; i < block_size; ++i) put(0xFF);
  put(0x00);
  put_header(0x30, info_size - 2);   // DigestInfo
  put_header(0x30, oid.size() + 4);  // AlgorithmIdentifier
  put_header(0x06, oid.size());
  for (const std::uint8_t byte : oid) put(byte);
  put_header(0x05, 0);  // NULL parameters
  put_header(0x04, digest.size());
  for (const std::uint8_t byte : digest) put(byte);
}

constexpr Error check_pkcs1v15(const KeyShape& key, ByteView oid, ByteView digest) {
  if (key.algorithm->pss_only) return Error::key_restricted;
  const bool fits = pkcs1v15_least_padding + digest_info_overhead + oid.size() + digest.size() <= key.bytes();
  return fits ? Error::none : Error::wrong_key_size;
}

inline Error encode_pkcs1v15(std::span<std::uint8_t> block, const KeyShape& key, ByteView oid, ByteView digest) {
  if (const Error error = check_pkcs1v15(key, oid, digest); error != Error::none) return error;
  std::uint8_t* at = block.data();
  spell_pkcs1v15(block.size(), oid, digest, [&](std::uint8_t byte) { *at++ = byte; });
  return Error::none;
}

// Compares with the one right encoding. Parsing the block instead is how signatures have been forged.
inline Error verify_pkcs1v15(ByteView block, const KeyShape& key, ByteView oid, ByteView digest) {
  if (const Error error = check_pkcs1v15(key, oid, digest); error != Error::none) return error;
  const std::uint8_t* at = block.data();
  unsigned difference = 0;
  spell_pkcs1v15(block.size(), oid, digest, [&](std::uint8_t byte) { difference |= unsigned{*at++} ^ byte; });
  return difference == 0 ? Error::none : Error::invalid_signature;
}

// consteval, and no ByteView: otherwise GCC sees the length too late, and a verifier grows by a tenth.
template <class H>
consteval auto* oid_of() {
  constexpr bool has_oid = HashWithOid<H>;  // an assertion of the concept itself gives two errors under GCC
  static_assert(has_oid, "PKCS #1 v1.5 signatures name the hash, so it needs a static member `oid`.");
  if constexpr (has_oid) {
    static_assert(digest_info_overhead - 2 + H::oid.size() + digest_size<H> < 128,
                  "PKCS #1 v1.5 signatures take a hash whose oid and digest have at most 119 bytes together.");
    return &H::oid;
  } else {
    return static_cast<const ByteView*>(nullptr);  // spares the user further errors
  }
}

template <class H>
struct SignatureEncoding<Pkcs1v15<H>> {
  using Hash = H;
  static constexpr bool needs_random = false;

  static Error encode(Pkcs1v15<H> /*scheme*/, std::span<std::uint8_t> block, const KeyShape& key, ByteView digest,
                      const Random& /*rng*/, auto&... /*slice*/) {
    return encode_pkcs1v15(block, key, *oid_of<H>(), digest);
  }

  static Error verify(Pkcs1v15<H> /*scheme*/, std::span<std::uint8_t> block, const KeyShape& key, ByteView digest,
                      auto&... /*slice*/) {
    return verify_pkcs1v15(block, key, *oid_of<H>(), digest);
  }
};

}  // namespace mpkara::detail::inline MPKARA_ABI
