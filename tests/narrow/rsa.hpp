// Operations on hashes and RSA keys, in the form that arithmetic.hpp describes.
#pragma once

#include <cstddef>
#include <mpkara/flash_key.hpp>
#include <mpkara/rsa_legacy.hpp>
#include <mpkara/sha1.hpp>

#include "inputs.hpp"
#include "transfer.hpp"

namespace narrow {

template <class Hash>
struct Digest {
  Bytes<300> message;
  auto operator()() const { return Hash::hash(message); }
};

// Out of line, so that the file is on the stack only while it is read.
template <class Key, std::size_t Bits>
[[gnu::noinline]] Result<Key> read_key() {
  return Key::from_der(Bytes<(Bits * 5 / 8) + 40>());
}

template <class Key, bool IsPem = false, std::size_t Capacity = 1300>
struct Load {
  Bytes<Capacity> file;
  auto operator()() const { return IsPem ? Key::from_pem(file.text()) : Key::from_der(file); }
};

template <std::size_t Bits>
struct SavePem {
  Result<RsaKey<Bits>> key = read_key<RsaKey<Bits>, Bits>();
  auto operator()() const { return key->to_pem(); }
};

template <std::size_t Bits>
struct Generate {
  Source source;
  auto operator()() const { return RsaKey<Bits>::generate(source); }
};

template <std::size_t Bits, class Scheme, Tuning T = Tuning{}, bool Blinded = false>
struct Sign {
  Result<RsaKey<Bits, T>> key = read_key<RsaKey<Bits, T>, Bits>();
  Bytes<64> digest;
  Source source;
  auto operator()() const {
    if constexpr (Blinded) {
      return key->blinded(source).sign_digest(Scheme{}, digest);
    } else {
      return key->sign_digest(Scheme{}, digest, source);
    }
  }
};

template <std::size_t Bits, class Scheme, class Key = RsaPublicKey<Bits>>
struct Verify {
  Result<Key> key = read_key<Key, Bits / 3>();
  Bytes<64> digest;
  Bytes<(Bits / 8) + 1> signature;
  auto operator()() const { return key->verify_digest(Scheme{}, digest, signature); }
};

template <std::size_t Bits, Tuning T, const auto& Der>
inline constexpr auto parsed = RsaPublicKey<Bits, T>::from_der(Der).value();

template <std::size_t Bits, class Scheme, const auto& Der, Tuning T = Tuning{}>
struct VerifyInFlash {
  Bytes<64> digest;
  Bytes<(Bits / 8) + 1> signature;
  auto operator()() const { return FlashKey<parsed<Bits, T, Der>>().verify_digest(Scheme{}, digest, signature); }
};

template <std::size_t Bits, const auto& Der>
struct LoadFromFlash {
  auto operator()() const { return FlashKey<parsed<Bits, Tuning{}, Der>>().load(); }
};

template <std::size_t Bits, class Scheme>
struct Encrypt {
  Result<RsaPublicKey<Bits>> key = read_key<RsaPublicKey<Bits>, Bits / 3>();
  Bytes<64> message;
  Source source;
  auto operator()() const { return key->encrypt(Scheme{}, message, source); }
};

template <std::size_t Bits, class Scheme>
struct Decrypt {
  Result<RsaKey<Bits>> key = read_key<RsaKey<Bits>, Bits>();
  Bytes<Bits / 8> ciphertext;
  auto operator()() const { return key->decrypt(Scheme{}, ciphertext); }
};

}  // namespace narrow
