#include "tracking.hpp"
// The line above must come first.

#include <mpkara/rsa.hpp>
#include <string>

#include "support/pem_keys.hpp"

namespace mpkara::test {
namespace {

// With the whole key file poisoned, and the input too.
template <std::size_t Bits, Tuning T>
unsigned char run(std::string_view pem) {
  const std::string text(pem);
  poison(text.data(), text.size());
  const auto key = RsaKey<Bits, T>::from_pem(text).value();

  const auto digest = Sha256::hash(pem);
  const auto signature = key.sign_digest(Pkcs1v15<Sha256>{}, digest).value();
  expect(!!key.public_key().verify_digest(Pkcs1v15<Sha256>{}, digest, revealed(signature)), "signature");

  const auto input = poisoned(Uint<Bits>(12345));
  expect(revealed(key.raw_private(key.public_key().raw_public(input).value()).value()) == 12345, "raw operations");
  return signature.back();
}

}  // namespace
}  // namespace mpkara::test

int main(int argc, char** argv) {
  using mpkara::Backend;
  using mpkara::Tuning;
  using mpkara::test::run;
  const unsigned char secret = run<2048, Tuning{.backend = Backend::portable}>(mpkara::test::pem_2048);
  run<1024, Tuning{}>(mpkara::test::pem_1024_three_primes);
#if MPKARA_HAS_SIMD2
  run<2048, Tuning{.backend = Backend::simd2, .mul_depth = 3, .sqr_depth = 2}>(mpkara::test::pem_2048);
#endif
  mpkara::test::leak_if_asked(argc, argv, secret);
}
