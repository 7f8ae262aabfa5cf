#include "tracking.hpp"
// The line above must come first.

#include <array>
#include <cstdint>
#include <mpkara/rsa_legacy.hpp>
#include <span>
#include <string>

#include "support/pem_keys.hpp"
#include "support/random_sources.hpp"

namespace mpkara::test {
namespace {

Source poisoned_source(std::uint64_t seed) {
  return [source = seeded(seed)](std::span<std::uint8_t> bytes) {
    const bool filled = source(bytes);
    poison(bytes.data(), bytes.size());
    return filled;
  };
}

// Reveals a result. It must still be poisoned, or the library declassified it and the run showed nothing.
template <class Range>
std::string opened(const Range& range) {
  std::string bytes(range.begin(), range.end());
  std::string poison_bits(bytes.size(), 0);
  const bool tracked = VALGRIND_GET_VBITS(bytes.data(), poison_bits.data(), bytes.size()) == 1;
  expect(!tracked || poison_bits != std::string(bytes.size(), 0), "a result is no longer secret");
  unpoison(bytes.data(), bytes.size());
  return bytes;
}

// With the whole key file poisoned.
template <std::size_t Bits, Tuning T = Tuning{}>
RsaKey<Bits, T> load(std::string_view pem) {
  const std::string text(pem);
  poison(text.data(), text.size());
  return RsaKey<Bits, T>::from_pem(text).value();
}

// These reach all of a back end's arithmetic.
template <std::size_t Bits, Tuning T>
unsigned char run_operations(const RsaKey<Bits, T>& key) {
  const auto digest = Sha256::hash(pem_2048);
  const auto signature = key.sign_digest(Pkcs1v15<Sha256>{}, digest).value();
  expect(!!key.public_key().verify_digest(Pkcs1v15<Sha256>{}, digest, opened(signature)), "signature");

  const auto power = key.public_key().raw_public(poisoned(Uint<Bits>(12345))).value();
  expect(revealed(key.raw_private(power).value()) == 12345, "raw operations");
  expect(revealed(key.blinded(poisoned_source(1)).raw_private(power).value()) == 12345, "blinding");
  return signature.back();
}

template <std::size_t Bits, Tuning T>
void run_paddings(const RsaKey<Bits, T>& key) {
  const Source rng = poisoned_source(1);
  const auto public_key = key.public_key();
  const std::string message = "a message";
  const std::string secret = message;
  poison(secret.data(), secret.size());
  expect(!!public_key.verify(Pss<Sha256>{}, message, opened(key.sign(Pss<Sha256>{}, secret, rng).value())), "PSS");

  constexpr Oaep<Sha256> oaep;
  constexpr Pkcs1v15Encryption legacy;
  const std::string by_oaep = opened(public_key.encrypt(oaep, secret, rng).value());
  const std::string by_legacy = opened(public_key.encrypt(legacy, secret, rng).value());
  expect(opened(key.decrypt(oaep, by_oaep).value()) == message, "OAEP");
  expect(opened(key.decrypt(legacy, by_legacy).value()) == message, "v1.5 decryption");
  expect(key.decrypt(oaep, by_legacy).error() == Error::decryption_failed, "OAEP on bad padding");
  expect(opened(key.decrypt(legacy, by_oaep).value()) != message, "implicit rejection");
}

template <std::size_t Bits, Tuning T>
void run_saving_and_components(const RsaKey<Bits, T>& key, std::string_view pem) {
  expect(opened(key.to_pem()) == pem.substr(1), "saving");

  const auto& data = detail::Access::data(key);
  const auto poisoned_bytes = [](const auto& limbs) {
    std::array<std::uint8_t, sizeof limbs> bytes{};
    detail::limbs_to_bytes(bytes.data(), bytes.size(), limbs);
    return poisoned(bytes);
  };
  const auto again = RsaKey<Bits, T>::from_components(
      {.n = poisoned_bytes(data.public_part.n), .e = poisoned_bytes(data.public_part.e), .d = poisoned_bytes(data.d)});
  expect(detail::Access::data(again.value()).uses_crt == data.uses_crt, "loading from n, e and d");
}

}  // namespace
}  // namespace mpkara::test

int main(int argc, char** argv) {
  using namespace mpkara;
  using namespace mpkara::test;
  constexpr Tuning portable{.backend = Backend::portable};
  const auto key = load<2048, portable>(pem_2048);
  leak_if_asked(argc, argv, run_operations(key));
  if (argc > 1) return 0;  // The control has no need of the rest.
  run_paddings(key);
  run_saving_and_components(key, pem_2048);
  expect(!opened(RsaKey<2048, portable>::generate(poisoned_source(quick_seed)).value().to_der()).empty(), "generating");

  const auto without_crt = load<1024>(pem_1024_three_primes);
  run_operations(without_crt);
  run_saving_and_components(without_crt, pem_1024_three_primes);
#if MPKARA_HAS_SIMD2
  run_operations(load<2048, Tuning{.backend = Backend::simd2, .mul_depth = 3, .sqr_depth = 2}>(pem_2048));
  run_operations(load<2048, Tuning{.backend = Backend::reduced_radix}>(pem_2048));
#endif
}
