// What both translation units of the mixed-flags program do. It has internal linkage, so that the linker can merge
// nothing but mpkara's own functions.
#pragma once

#include <mpkara/edwards.hpp>
#include <mpkara/ring_lwe.hpp>
#include <mpkara/rsa.hpp>
#include <mpkara/system_random.hpp>

#include <string_view>

using Key = mpkara::RsaKey<2048>;

// These two are built for an Ice Lake.
mpkara::Result<Key> load_on_icelake(std::string_view pem);
bool works_on_icelake(const Key& key, std::string_view signature);

// `signature` is OpenSSL's, for "message".
static bool works(const Key& key, std::string_view signature) {
  using namespace mpkara;
  using namespace std::string_view_literals;
  constexpr Pkcs1v15<Sha256> scheme{};
  const Key::Signature ours = key.sign(scheme, "message"sv).value();
  const auto public_key = key.public_key();
  const auto any_key = AnyRsaPublicKey<2048>::from_der(public_key.to_der()).value();
  const auto ciphertext = any_key.encrypt(Oaep<Sha256>{}, "message"sv, SystemRandom{}).value();
  const auto pair = Nums256::generate(SystemRandom{});
  const auto lattice_pair = RingLwe256::generate(SystemRandom{});
  return Nums256::shared_secret(pair->private_key, pair->public_key) && lattice_pair &&
         key.decrypt(Oaep<Sha256>{}, ciphertext).value().size() == "message"sv.size() &&
         signature == std::string_view(reinterpret_cast<const char*>(ours.data()), ours.size()) &&
         public_key.verify(scheme, "message"sv, signature) &&
         public_key.verify(scheme, "massage"sv, signature).error() == Error::invalid_signature;
}
