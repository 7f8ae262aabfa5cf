#include "fuzz/loaders.hpp"

#include <cstddef>
#include <functional>
#include <mpkara/rsa.hpp>
#include <unordered_set>

#include "fuzz/elements.hpp"
#include "fuzz/reference_number.hpp"
#include "support/random_sources.hpp"

namespace mpkara::test::fuzz {
namespace {

// The smallest keys on one back end, which is quick to build and to run. The backends target compares the others.
constexpr Tuning tuning{.backend = Backend::portable};
constexpr std::size_t bits = 1024;
using PublicKey = RsaPublicKey<bits, tuning>;
using AnyPublicKey = AnyRsaPublicKey<2048, tuning>;
using PrivateKey = RsaKey<bits, tuning>;

struct PublicNumbers {
  Number n, e;

  explicit PublicNumbers(View key_info) {
    const View bit_string = elements_of(elements_of(key_info).at(0).content).at(1).content;
    const auto integers = elements_of(elements_of(bit_string.subspan(1)).at(0).content);
    n = number_of(integers.at(0).content);
    e = number_of(integers.at(1).content);
  }
};

// Most inputs that load are known keys in a new wrapping, and checking a key costs far more than parsing it.
template <class Key>
bool is_new(const Bytes& saved) {
  static std::unordered_set<std::size_t> seen;
  const std::string_view text(reinterpret_cast<const char*>(saved.data()), saved.size());
  return seen.insert(std::hash<std::string_view>{}(text)).second;
}

void check_use(const PublicKey& key) {
  const auto [n, e] = PublicNumbers(copy_of(key.to_der()));
  expect(n % 2 == 1 && (n >> (bits - 8)) != 0 && (n >> bits) == 0, "the modulus is odd and of the key's size");
  expect(e % 2 == 1 && e >= 3 && (e >> 256) == 0, "the exponent is odd, from 3 to below 2^256");
  const Number x = n / 3;
  const auto power = key.raw_public(Uint<bits>::from_bytes(bytes_of(x, bits / 8)).value());
  expect(power && number_of(power->to_bytes()) == power_modulo(x, e, n), "raw_public is right");
}

void check_use(const AnyPublicKey& key) {
  const Number n = PublicNumbers(copy_of(key.to_der())).n;
  expect(key.bits() == mpz_sizeinbase(n.get_mpz_t(), 2), "bits() is the modulus's length");
  const Bytes signature = bytes_of(n / 3, (key.bits() + 7) / 8);
  expect(!key.verify(Pss<Sha256>{any_salt}, signature, signature), "a made-up signature is refused");
}

void check_use(const PrivateKey& key) {
  const auto [n, e] = PublicNumbers(copy_of(key.public_key().to_der()));
  const Number x = n / 3;
  const auto root = key.raw_private(Uint<bits>::from_bytes(bytes_of(x, bits / 8)).value());
  expect(root ? power_modulo(number_of(root->to_bytes()), e, n) == x : root.error() == Error::fault_detected,
         "raw_private is right, or reports a fault");

  const std::string_view message = "message";
  const auto signature = key.sign(Pss<Sha256>{}, message, seeded(1));
  const bool refused = signature.error() == Error::fault_detected || signature.error() == Error::key_restricted;
  expect(refused || (signature && key.public_key().verify(Pss<Sha256>{}, message, *signature)),
         "a signature verifies, or is refused");
}

template <class Key, class... Options>
Loaded checked(const Result<Key>& key, Options... options) {
  if (!key) return {.error = key.error()};
  Loaded loaded{.saved = copy_of(key->to_der())};
  if constexpr (requires { key->public_key(); }) loaded.saved_public = copy_of(key->public_key().to_der());
  if (is_new<Key>(loaded.saved)) {
    const auto from_der = Key::from_der(loaded.saved, options...);
    expect(from_der && copy_of(from_der->to_der()) == loaded.saved, "saved DER loads as the same key");
    const auto from_pem = Key::from_pem(key->to_pem(), options...);
    expect(from_pem && copy_of(from_pem->to_der()) == loaded.saved, "saved PEM loads as the same key");
    check_use(*key);
  }
  return loaded;
}

}  // namespace

Loaded load_public(View der) { return checked(PublicKey::from_der(der)); }
Loaded load_public(std::string_view pem) { return checked(PublicKey::from_pem(pem)); }
Loaded load_any_public(View der) { return checked(AnyPublicKey::from_der(der, bits), bits); }
Loaded load_any_public(std::string_view pem) { return checked(AnyPublicKey::from_pem(pem, bits), bits); }
Loaded load_private(View der) { return checked(PrivateKey::from_der(der)); }
Loaded load_private(std::string_view pem) { return checked(PrivateKey::from_pem(pem)); }

}  // namespace mpkara::test::fuzz
