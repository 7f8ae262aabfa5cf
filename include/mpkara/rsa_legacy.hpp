// Old uses of PKCS #1 v1.5, for protocols that cannot move on: encryption, and signatures that name no hash.
#pragma once

#include "detail/base/hide_macros.hpp"

#include <cstddef>
#include <cstdint>
#include <span>

#include "detail/base/byte_view.hpp"
#include "detail/base/mask.hpp"
#include "detail/base/random.hpp"
#include "detail/base/word.hpp"
#include "detail/rsa/key/key_shape.hpp"
#include "detail/rsa/padding/encryption_encoding.hpp"
#include "detail/rsa/padding/pkcs1v15_encryption.hpp"
#include "detail/rsa/padding/pkcs1v15_signature.hpp"
#include "detail/rsa/padding/signature_encoding.hpp"
#include "result.hpp"
#include "rsa.hpp"

namespace mpkara {

/// RSAES-PKCS1-v1_5, for messages of up to Bits / 8 - 11 bytes.
///
/// Decryption never reports bad padding, since that would let an attacker decrypt. It returns a pseudorandom message
/// instead, the same as OpenSSL 3.2 and later. So success proves nothing: the protocol must check the message, and
/// must answer a wrong one in the same way and time, whatever is wrong with it.
struct Pkcs1v15Encryption {};

/// PKCS #1 v1.5 signatures with no DigestInfo, as in Java's NONEwithRSA, PKCS #11's CKM_RSA_PKCS and TLS 1.1.
///
/// Nothing is hashed, so sign and sign_digest both take the bytes to pad: a digest, of up to Bits / 8 - 11 bytes.
struct Pkcs1v15Raw {};

namespace detail::inline MPKARA_ABI {

template <>
struct EncryptionEncoding<Pkcs1v15Encryption> {
  static constexpr std::size_t overhead = pkcs1v15_encryption_overhead;
  static constexpr bool needs_d = true;
  using Found = Rejection;

  static bool encode(Pkcs1v15Encryption /*scheme*/, std::span<std::uint8_t> block, ByteView message,
                     const Random& rng) {
    return encode_pkcs1v15_encryption(block, message, rng);
  }

  static void decode(Pkcs1v15Encryption /*scheme*/, std::span<std::uint8_t> block, const auto& context,
                     Rejection& found, auto&... slice) {
    decode_pkcs1v15_encryption(block, context, found, slice...);
  }
};

template <>
struct SignatureEncoding<Pkcs1v15Raw> {
  using Hash = void;
  static constexpr bool needs_random = false;

  static Error encode(Pkcs1v15Raw /*scheme*/, std::span<std::uint8_t> block, const KeyShape& key, ByteView digest,
                      const Random& /*rng*/, auto&... /*slice*/) {
    if (const Error error = check_raw(key, digest); error != Error::none) return error;
    for (std::size_t i = 0; i < block.size(); ++i) block[i] = byte_of_block(i, block.size(), digest);
    return Error::none;
  }

  static Error verify(Pkcs1v15Raw /*scheme*/, std::span<std::uint8_t> block, const KeyShape& key, ByteView digest,
                      auto&... /*slice*/) {
    if (const Error error = check_raw(key, digest); error != Error::none) return error;
    unsigned difference = 0;
    for (std::size_t i = 0; i < block.size(); ++i) {
      difference |= unsigned{block[i]} ^ byte_of_block(i, block.size(), digest);
    }
    return difference == 0 ? Error::none : Error::invalid_signature;
  }

 private:
  static Error check_raw(const KeyShape& key, ByteView digest) {
    if (key.algorithm->pss_only) return Error::key_restricted;
    if (key.bytes() < pkcs1v15_least_padding) return Error::wrong_key_size;
    return digest.size() <= key.bytes() - pkcs1v15_least_padding ? Error::none : Error::wrong_digest_length;
  }

  // The block is 0x00, 0x01, 0xFF as often as fits, 0x00 and the digest.
  static std::uint8_t byte_of_block(std::size_t at, std::size_t size, ByteView digest) {
    const std::size_t start = size - digest.size();
    if (at >= start) return digest[at - start];
    if (at == 0 || at == start - 1) return 0x00;
    return at == 1 ? 0x01 : 0xFF;
  }
};

}  // namespace detail::inline MPKARA_ABI
}  // namespace mpkara

#include "detail/base/restore_macros.hpp"
