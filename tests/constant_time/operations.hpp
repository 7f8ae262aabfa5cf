// The operations whose machine code depends on the tuning, with every operand, modulus and key poisoned.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <mpkara/montgomery.hpp>
#include <mpkara/rsa.hpp>
#include <string_view>

#include "inputs.hpp"

namespace mpkara::test {

// Valgrind runs ADX but hides it from CPUID. Telling the library's cache leaves its code as users get it.
inline void announce_adx() {
#if MPKARA_HAS_X86_64 && !MPKARA_MEMORY_SANITIZER
  if (__builtin_cpu_supports("bmi2") == 0) return;
  detail::cpu_feature_cache = detail::detected_cpu_features() | detail::feature::adx;
#endif
}

template <std::size_t Bits>
Uint<Bits> secret_number(SecretSource& rng) {
  std::array<std::uint8_t, Bits / 8> bytes{};
  rng(bytes);
  bytes.back() |= 1U;
  return poisoned(Uint<Bits>::from_bytes(bytes).value());
}

template <std::size_t Bits>
bool same_secret(const Uint<Bits>& a, const Uint<Bits>& b) {
  expect_secret(detail::Access::limbs(a), Bits / 16);
  expect_secret(detail::Access::limbs(b), Bits / 16);
  return a == b;
}

template <std::size_t Bits, Tuning T>
void run_arithmetic() {
  SecretSource rng;
  const auto n = secret_number<Bits>(rng);
  const auto a = secret_number<Bits>(rng);
  const auto b = secret_number<Bits>(rng);
  const auto exponent = secret_number<64>(rng);

  const Reveals scope(reasons({Reveal::modulus_validity, Reveal::comparison}));
  expect(same_secret(mul<T>(a, a), sqr<T>(a)), "products");
  const auto m = Montgomery<Bits, T>::create(n).value();
  const auto x = m.to_residue(a);
  const auto y = m.to_residue(b);
  expect(same_secret(m.to_uint(m.mul(m.add(x, y), m.sub(x, y))), m.to_uint(m.sub(m.sqr(x), m.sqr(y)))), "residues");
  expect(same_secret(m.pow(a, exponent), m.pow_vartime(a, revealed(exponent))), "powers");
  if constexpr (T.exponentiation == Exponentiation::ladder) {  // these are the same under every tuning
    const auto step = poisoned(std::int64_t{-5});
    expect(same_secret(a + step - step, a) && revealed(a > step) && !revealed(a == step), "a signed operand");
    const auto product = m.to_uint(m.mul_common(m.to_common_operand(x), y));
    expect(same_secret(product, m.to_uint(m.mul_combined(x, x, y)[1])), "a common operand");
  }
}

inline constexpr std::uint64_t private_operation = reasons({Reveal::input_range, Reveal::result_check});
inline constexpr std::uint64_t loading_numbers =
    reasons({Reveal::public_key, Reveal::number_length, Reveal::missing_field, Reveal::key_validity});
inline constexpr std::uint64_t loading_der = loading_numbers | reasons({Reveal::der_structure, Reveal::key_algorithm});
inline constexpr std::uint64_t loading_pem = loading_der | reasons({Reveal::text_layout});

// The numbers' lengths vary, so this looks at their low ends.
template <class Key>
void expect_secret_key(const Key& key) {
  const auto& data = detail::Access::data(key);
  expect_secret(data.d, 96);
  if (data.prime_count == 0) return;
  for (const auto* number : {data.primes, data.exponents, data.coefficients}) expect_secret(number, 32);
}

// With the whole key file poisoned.
template <class Key>
Key load(std::string_view pem) {
  const Reveals scope(loading_pem);
  Key key = Key::from_pem(view(secret_copy(pem))).value();
  expect_secret_key(key);
  return key;
}

// `signer` is the key or a blinded view of it.
template <class Key, class Signer>
void run_signing(const Key& key, const Signer& signer, std::uint64_t more_reasons = 0) {
  const Reveals scope(private_operation | more_reasons);
  const Sha256::Digest digest{1, 2, 3};
  const Text signature = opened(signer.sign_digest(Pkcs1v15<Sha256>{}, poisoned(digest)).value());
  expect(!!key.public_key().verify_digest(Pkcs1v15<Sha256>{}, digest, signature), "signing");
}

template <class Key, class Signer>
void run_batch(const Key& key, const Signer& signer, std::uint64_t more_reasons = 0) {
  const std::array<Sha256::Digest, 4> digests{{{1}, {2}, {3}, {4}}};
  std::array<typename Key::Signature, 4> signatures{};
  const Reveals scope(private_operation | more_reasons);
  expect(!!signer.sign_digests(Pkcs1v15<Sha256>{}, poisoned(digests), signatures), "a batch");
  for (std::size_t i = 0; i < digests.size(); ++i) {
    expect(!!key.public_key().verify_digest(Pkcs1v15<Sha256>{}, digests[i], opened(signatures[i])), "a batch's result");
  }
}

// Keys without the CRT, paddings and key generation reach no arithmetic beyond this and run_arithmetic.
template <std::size_t Bits, Tuning T>
void run_rsa() {
  static_assert(Bits == 1024 || Bits == 2048, "There is no key of this size.");
  const auto key = load<RsaKey<Bits, T>>(Bits == 1024 ? pem_1024 : pem_2048);
  run_signing(key, key);
  run_signing(key, key.blinded(SecretSource{}), reasons({Reveal::source_health}));
  // The others sign one by one.
  if constexpr (T.backend == Backend::x86_ifma || detail::description_of(T.backend).has_only_rings())
    run_batch(key, key);
  if constexpr (detail::description_of(T.backend).has_only_rings()) {
    run_batch(key, key.blinded(SecretSource{}, Blinding::base), reasons({Reveal::source_health}));
  }
}

// A byte for the control.
template <std::size_t Bits, Tuning T>
std::uint8_t secret_square() {
  SecretSource rng;
  return sqr<T>(secret_number<Bits>(rng)).to_bytes()[Bits / 8];
}

}  // namespace mpkara::test
