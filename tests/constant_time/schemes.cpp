// Everything above the arithmetic, which is the same code on each back end: loading, paddings, hashes, key generation
// and saving.
#include "tracking.hpp"
// The line above must come first.

#include <array>
#include <compare>
#include <cstdint>
#include <mpkara/prepared_key.hpp>
#include <mpkara/rsa_job.hpp>
#include <mpkara/rsa_legacy.hpp>
#include <mpkara/sha1.hpp>
#include <string_view>

#include "operations.hpp"

namespace mpkara::test {
namespace {

// The quickest to compile and run.
constexpr Tuning tuning{.backend = Backend::portable, .mul_depth = 0, .sqr_depth = 0, .prefer = Prefer::size};
using Key = RsaKey<1024, tuning>;

constexpr std::string_view message = "a message";

void run_numbers() {
  using Number = Uint<328>;
  const Reveals scope(reasons({Reveal::number_syntax, Reveal::comparison}));
  const Number a = Number::from_hex(view(secret_copy(std::string_view("0x0123456789abcdefABCDEF")))).value();
  const Number b =
      Number::from_bytes(poisoned(((a << 131) + a).to_bytes(std::endian::little)), std::endian::little).value();
  expect(a < b && b >= a && std::is_lt(a <=> b) && a != b, "comparison");
  expect(view(opened(((b - a) >> 131).to_hex(), 21)).ends_with("123456789abcdefabcdef"), "to_hex");
  expect(Number::from_hex(view(secret_copy(message))).error() == Error::invalid_hex, "bad hex");
}

template <class... Hashes>
void run_hashes() {
  const Reveals scope(0);
  const auto agrees = [](const auto& secret, const auto& plain) { return opened(secret) == opened(plain, 0); };
  expect((agrees(Hashes::hash(secret_copy(pem_1024)), Hashes::hash(pem_1024)) && ...), "hashes");
}

void run_signatures(const Key& key) {
  run_signing(key, key);
  run_signing(key, key.blinded(SecretSource{}), reasons({Reveal::source_health}));
  run_signing(key, key.blinded(SecretSource{}, Blinding::base), reasons({Reveal::source_health}));
  const Reveals scope(private_operation);
  const Text signature = opened(key.sign(Pss<Sha256>{}, secret_copy(message), SecretSource{}).value());
  expect(!!key.public_key().verify(Pss<Sha256>{}, message, signature), "PSS");
}

void run_raw_operations(const Key& key) {
  const Reveals scope(private_operation | reasons({Reveal::comparison}));
  const auto input = poisoned(Uint<1024>(12345));
  expect(same_secret(key.raw_private(key.public_key().raw_public(input).value()).value(), input), "raw operations");
}

template <class Scheme>
Text encrypted(const Key& key, const Scheme& scheme, std::uint64_t expected) {
  const Reveals scope(expected);
  return opened(key.public_key().encrypt(scheme, secret_copy(message), SecretSource{}).value());
}

void run_encryption(const Key& key) {
  constexpr Oaep<Sha256> oaep;
  constexpr Pkcs1v15Encryption legacy;
  const Text by_oaep = encrypted(key, oaep, 0);
  const Text by_legacy = encrypted(key, legacy, reasons({Reveal::zero_draw}));
  {
    const Reveals scope(private_operation | reasons({Reveal::padding_verdict}));
    expect(key.decrypt(oaep, by_legacy).error() == Error::decryption_failed, "OAEP on bad padding");
  }
  const Reveals scope(private_operation | reasons({Reveal::padding_verdict, Reveal::message_length}));
  expect(view(opened(key.decrypt(oaep, by_oaep).value())) == message, "OAEP");
  expect(view(opened(key.decrypt(legacy, by_legacy).value())) == message, "v1.5 decryption");
  expect(view(opened(key.decrypt(legacy, by_oaep).value())) != message, "implicit rejection");
}

void run_jobs(const Key& key) {
  const Text ciphertext = encrypted(key, Oaep<Sha256>{}, 0);
  const Reveals scope(private_operation | reasons({Reveal::padding_verdict, Reveal::message_length}));
  DecryptJob<Key, Pkcs1v15Encryption> rejecting;
  expect(!!rejecting.start(key, {}, ciphertext), "starting to reject");
  expect(view(opened(rejecting.finish().value())) != message, "a job that rejects implicitly");
  SignJob<Key, Pss<Sha256>> signing;
  expect(!!signing.start(key, {}, poisoned(Sha256::hash(message)), SecretSource{}), "starting to sign");
  expect(!!key.public_key().verify(Pss<Sha256>{}, message, opened(signing.finish().value())), "a job that signs");
  DecryptJob<Key, Oaep<Sha256>> decrypting;
  expect(!!decrypting.start(key, {}, ciphertext), "starting to decrypt");
  expect(view(opened(decrypting.finish().value())) == message, "a job that decrypts");
}

void run_prepared(const Key& key) {
  const Text prepared = [&] {
    const Reveals scope(reasons({Reveal::number_length}));
    return opened(to_prepared(key).value(), 32);
  }();
  const Key again = [&] {
    const Reveals scope(reasons({Reveal::public_key, Reveal::key_validity}));
    return load_prepared<Key>(secret_copy(prepared)).value();
  }();
  expect_secret_key(again);
  run_signing(again, again);
}

template <class AnyKey>
Text der_of(const AnyKey& key) {
  const Reveals scope(reasons({Reveal::number_length}));
  return opened(key.to_der(), 32);
}

void run_pem(const Key& key, std::string_view pem) {
  {
    const Reveals scope(reasons({Reveal::number_length}));
    const auto saved = key.to_pem();
    expect_secret(saved.data() + 28 + (4 * 65), 64);  // the fifth line of digits, which lies within d
    expect(view(opened(saved, 0)) == pem.substr(1), "saving");
  }
  Text json;
  for (const char c : pem) {
    if (c == '\n' || c == '/') json.push_back('\\');
    json.push_back(c == '\n' ? 'n' : c);
  }
  expect(der_of(load<Key>(view(json))) == der_of(key), "escaped PEM");

  const Reveals scope((loading_pem & ~loading_numbers) | reasons({Reveal::public_key}));
  expect(!!RsaPublicKey<1024, tuning>::from_pem(view(secret_copy(pem))), "the public part of a private key");
}

Result<Key> from_der(const Text& der) {
  const Reveals scope(loading_der);
  return Key::from_der(secret_copy(der));
}

void run_der(const Key& key) {
  const Text der = der_of(key);
  expect(der_of(from_der(der).value()) == der, "DER");

  auto data = detail::Access::data(key);
  detail::wipe(data.exponents);
  detail::wipe(data.coefficients);
  expect(der_of(from_der(opened(detail::private_der<1024>(data), 0)).value()) == der, "missing CRT fields");

  Text damaged = der;
  damaged.back() ^= 1;
  expect(from_der(damaged).error() == Error::inconsistent_key, "a damaged key");
}

Text secret_bytes(const detail::Limb* limbs, std::size_t size) {
  std::vector<std::uint8_t> bytes(size * sizeof *limbs);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    bytes[bytes.size() - 1 - i] = static_cast<std::uint8_t>(limbs[i / sizeof *limbs] >> (8 * (i % sizeof *limbs)));
  }
  return secret_copy(bytes);
}

// With that many limbs of each of two primes.
Key from_components(const Key& key, std::size_t prime_limbs, std::uint64_t expected) {
  const auto& data = detail::Access::data(key);
  const Text n = secret_bytes(data.public_part.n, data.limbs);
  const Text e = secret_bytes(data.public_part.e, detail::exponent_limbs);
  const Text d = secret_bytes(data.d, data.limbs);
  const Text p = secret_bytes(data.primes, prime_limbs);
  const Text q = secret_bytes(data.primes + prime_limbs, prime_limbs);
  const Reveals scope(expected);
  Key again = Key::from_components({.n = n, .e = e, .d = d, .p = p, .q = q}).value();
  expect_secret_key(again);
  return again;
}

void run_two_primes() {
  const Key key = load<Key>(pem_1024);
  run_signatures(key);
  run_raw_operations(key);
  run_batch(key, key);
  run_encryption(key);
  run_jobs(key);
  run_prepared(key);
  run_pem(key, pem_1024);
  run_der(key);
  expect(der_of(from_components(key, detail::limbs_for<512>, loading_numbers)) == der_of(key), "components");
  const Key recovered = from_components(key, 0, loading_numbers | reasons({Reveal::primes_recovered}));
  expect(der_of(recovered) == der_of(key), "recovered primes");
}

void run_three_primes() {
  const Key key = load<Key>(pem_1024_three_primes);
  run_jobs(key);
  run_signing(key, key.blinded(SecretSource{}), reasons({Reveal::source_health}));
  run_der(key);
  // Loading such a key signs with it.
  const std::uint64_t without_lengths = loading_numbers & ~reasons({Reveal::number_length});
  const Key bare = from_components(key, 0, without_lengths | reasons({Reveal::primes_recovered, Reveal::result_check}));
  expect(detail::Access::data(bare).prime_count == 0, "a key without primes");
}

void run_generation() {
  const Reveals scope(loading_numbers | private_operation |
                      reasons({Reveal::source_health, Reveal::candidate_verdict}));
  // With this seed, the first two candidates that pass the sieve hold a prime, both times. Others only take longer.
  expect_secret_key(RsaKey<2048, tuning>::generate(SecretSource{759}).value());
}

}  // namespace
}  // namespace mpkara::test

int main(int argc, char** argv) {
  using namespace mpkara;
  using namespace mpkara::test;
  if (is_control(argc, argv)) {
    leak(load<Key>(pem_1024).sign(Pkcs1v15<Sha256>{}, message).value().back());
    return 0;
  }
  run_numbers();
  run_hashes<Sha1, Sha256, Sha512>();
  run_two_primes();
  run_three_primes();
  run_generation();
}
