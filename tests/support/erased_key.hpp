// RsaKey and RsaPublicKey of 1024, 1032, 1536, 2048 and 3072 bits, behind interfaces so that each is compiled once.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <mpkara/rsa_legacy.hpp>
#include <mpkara/sha1.hpp>
#include <stdexcept>
#include <string>
#include <variant>

#include "support/der_builder.hpp"
#include "support/oracle.hpp"
#include "support/random_sources.hpp"

namespace mpkara::test {

using AnySignatureScheme =
    std::variant<Pkcs1v15<Sha1>, Pkcs1v15<Sha224>, Pkcs1v15<Sha256>, Pkcs1v15<Sha384>, Pkcs1v15<Sha512>, Pss<Sha1>,
                 Pss<Sha224>, Pss<Sha256>, Pss<Sha384>, Pss<Sha512>, Pss<Sha256, Sha1>>;
using AnyEncryptionScheme =
    std::variant<Oaep<Sha1>, Oaep<Sha256>, Oaep<Sha512>, Oaep<Sha256, Sha1>, Pkcs1v15Encryption>;

// A Result of bytes.
struct Outcome {
  Error error = Error::none;
  Bytes bytes{};

  // Throws after an error.
  [[nodiscard]] Bytes value() const {
    if (error != Error::none) throw std::runtime_error(describe(error));
    return bytes;
  }
};

template <class T>
Outcome outcome_of(const Result<T>& result) {
  if (!result) return {result.error()};
  return {Error::none, Bytes(result->begin(), result->end())};
}

class ErasedPublicKey {
 public:
  virtual ~ErasedPublicKey() = default;
  [[nodiscard]] virtual Error verify(const AnySignatureScheme& scheme, detail::ByteView message,
                                     detail::ByteView signature) const = 0;
  [[nodiscard]] virtual Outcome encrypt(const AnyEncryptionScheme& scheme, detail::ByteView message,
                                        const Source& rng) const = 0;
  [[nodiscard]] virtual Bytes to_der() const = 0;
  [[nodiscard]] virtual std::string to_pem() const = 0;
};

class ErasedKey {
 public:
  virtual ~ErasedKey() = default;
  [[nodiscard]] virtual std::unique_ptr<ErasedPublicKey> public_key() const = 0;
  [[nodiscard]] virtual Outcome sign(const AnySignatureScheme& scheme, detail::ByteView message,
                                     const Source& rng) const = 0;
  [[nodiscard]] virtual Outcome decrypt(const AnyEncryptionScheme& scheme, detail::ByteView ciphertext) const = 0;
  [[nodiscard]] virtual Outcome raw_private(const Bytes& x) const = 0;
  [[nodiscard]] virtual Outcome blinded_raw_private(const Bytes& x, const Source& rng) const = 0;
  [[nodiscard]] virtual Bytes to_der() const = 0;
  [[nodiscard]] virtual std::string to_pem() const = 0;
};

// These load DER at whichever size fits, and throw if it is refused.
std::unique_ptr<ErasedPublicKey> load_public(const Bytes& der);
std::unique_ptr<ErasedKey> load_private(const Bytes& der);

struct GeneratedKey {
  Error error = Error::none;
  std::unique_ptr<ErasedKey> key{};
  der::KeyNumbers numbers{};  // n, e, d and the primes
};

// RsaKey<2048>::generate.
GeneratedKey generate_2048(const Source& rng, const std::function<bool(KeyProgress)>& progress = nullptr);

// How many of two numbers pass a round of Miller-Rabin. Both have 1024 bits, or both 1536.
int miller_rabin_passes(const Big& first, const Big& second, const Source& rng);

}  // namespace mpkara::test
