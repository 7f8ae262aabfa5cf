// Valgrind hides ADX from CPUID and cannot run AVX-512. So this program calls the ADX kernel past the factories' check,
// and runs the IFMA rings on their portable twin.
#include "support/lanes52_twin.hpp"
#include "tracking.hpp"
// The lines above must come first.

#include <array>
#include <mpkara/rsa.hpp>
#include <string>

#include "support/pem_keys.hpp"

int main(int argc, char** argv) {
  using namespace mpkara;
  using namespace mpkara::test;
  constexpr Tuning ifma{.backend = MPKARA_HAS_X86_64 != 0 ? Backend::x86_ifma : Backend::portable};
  constexpr Tuning adx{.backend = MPKARA_HAS_X86_64 != 0 ? Backend::x86_adx : Backend::portable};
  const std::string text(pem_2048);
  poison(text.data(), text.size());
  const auto key = RsaKey<2048, ifma>::from_pem(text).value();

  const auto input = poisoned(Uint<2048>(12345));
  Uint<2048> power;
  const detail::PlainOperation<adx, 2048> on_adx{&detail::Access::data(key)};
  expect(on_adx(detail::Access::limbs(power), detail::Access::limbs(input)) == Error::none, "ADX");
  leak_if_asked(argc, argv, power.to_bytes().back());
  if (argc > 1) return 0;

  expect(revealed(key.raw_private(input).value() == power), "IFMA");
  expect(revealed(sqr<ifma>(power) == mul<adx>(power, power)), "products");
  const std::array<Sha256::Digest, 4> digests{};
  std::array<RsaKey<2048, ifma>::Signature, 4> signatures{};
  expect(!!key.sign_digests(Pkcs1v15<Sha256>{}, digests, signatures), "a batch");
}
