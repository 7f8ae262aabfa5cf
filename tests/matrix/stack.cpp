// Prints the stack that each kind of operation takes, and fails if one takes too much. Results are not counted.
// See rsa.cpp.
#include <mpkara/montgomery.hpp>
#include <mpkara/ring_lwe.hpp>
#include <mpkara/rsa_legacy.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <random>
#include <span>

#include "answers.hpp"
#include "measured.hpp"

namespace {

using namespace mpkara;
using Key = RsaKey<answers::width>;

// Offers p as the first candidate, and q as the first after a primality test, so that generating a key is quick.
struct KnownPrimes {
  std::mt19937 engine{1};
  std::size_t offered = 0;
  bool may_offer = true;

  bool operator()(std::span<std::uint8_t> bytes) {
    const bool is_candidate = bytes.size() == answers::p.size();
    if (is_candidate && may_offer && offered < 2) {
      const auto& prime = offered++ == 0 ? answers::p : answers::prime_q;
      std::reverse_copy(prime.begin(), prime.end(), bytes.begin());
    } else {
      for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(engine());
    }
    may_offer = !is_candidate;
    return true;
  }
};

template <class Operation, class Verdict>
bool measure(const char* label, const Operation& operation, const Verdict& verdict) {
  const auto with_result = [&] {
    const auto result = operation();
    __asm__ volatile("" : : "r"(&result) : "memory");
    return verdict(result);
  };
  return fits(label, with_result, sizeof(operation()));
}

template <class Operation>
bool succeeds(const char* label, const Operation& operation) {
  return measure(label, operation, [](const auto& result) { return !!result; });
}

template <class Operation>
bool runs(const char* label, const Operation& operation) {
  return measure(label, operation, [](const auto& /*result*/) { return true; });
}

bool rsa_fits() {
  constexpr Pkcs1v15<Sha256> scheme;
  static KnownPrimes rng;
  static const Key key = Key::from_pem(answers::private_pem).value();
  static Key without_crt = Key::from_pem(answers::private_pem).value();
  detail::Access::data(without_crt).uses_crt = 0;  // as for unequal primes, or more than two
  static const auto public_key = key.public_key();
  static const auto ciphertext = public_key.encrypt(Oaep<Sha256>{}, Sha256::Digest{}, KnownPrimes{}).value();
  static std::array<Sha256::Digest, 8> digests;
  static std::array<Key::Signature, 8> signatures;
  digests.fill(Sha256::hash(std::string_view(answers::message)));
  signatures.fill(answers::signature);
  const auto four = std::span(signatures).first(4);

  bool all = succeeds("generate", [] { return Key::generate(rng); });
  all &= succeeds("from_pem", [] { return Key::from_pem(answers::private_pem); });
  all &= succeeds("from_components", [] { return Key::from_components({answers::n, answers::e, answers::d}); });
  all &= runs("to_pem", [] { return key.to_pem(); });
  all &= succeeds("sign", [&] { return key.sign_digest(scheme, digests[0]); });
  all &= succeeds("decrypt", [] { return key.blinded(rng).decrypt(Oaep<Sha256>{}, ciphertext); });
  all &= succeeds("without the CRT",
                  [] { return without_crt.blinded(rng).decrypt(Pkcs1v15Encryption{}, Key::Signature{1}); });
  all &= succeeds("sign_digests", [&] { return key.sign_digests(scheme, std::span(digests).first(4), four); });
  all &= succeeds("Blinded `sign_digests`",
                  [&] { return key.blinded(rng).sign_digests(scheme, std::span(digests).first(4), four); });
  all &= succeeds("verify", [&] { return public_key.verify_digest(scheme, digests[0], signatures[0]); });
  all &= succeeds("verify_digests", [&] { return public_key.verify_digests(scheme, digests, signatures); });
  return succeeds("encrypt", [] { return public_key.encrypt(Oaep<Sha256>{}, digests[0], rng); }) && all;
}

// Montgomery goes twice as wide as RSA, and so does a Polynomial's length.
bool arithmetic_fits() {
  constexpr std::size_t bits = 2 * answers::width;
  static const auto a = Uint<answers::width>::from_bytes(answers::a).value();
  static const auto ring = Montgomery<bits>::create((Uint<bits>(1) << (bits - 1)) + 1).value();
  static const auto base = Uint<bits>::from_bytes(answers::a).value();
  static const Uint<640> exponent = 3;  // the least width that takes the widest window
  static const Polynomial<std::bit_floor(bits), 786433> f{};

  bool all = runs("mul", [] { return mul(a, a); });
  all &= runs("pow", [] { return ring.pow(base, exponent); });
  all &= runs("pow_vartime", [] { return ring.pow_vartime(base, exponent); });
  return runs("Polynomial", [] { return f * f; }) && all;
}

}  // namespace

int main() {
  if (!available(Backend::automatic)) return answers::unavailable;
  const bool rsa = rsa_fits();
  return arithmetic_fits() && rsa ? 0 : 1;
}
