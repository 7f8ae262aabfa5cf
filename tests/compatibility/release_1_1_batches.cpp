// A program written against what release 1.1 added for batches and blinding. It must build and pass, unchanged, with
// every later release. So never edit it.
#include <array>
#include <cstdint>
#include <mpkara/rsa.hpp>
#include <random>
#include <span>

#include "../support/pem_keys.hpp"

using namespace mpkara;

static_assert(static_cast<int>(Backend::x86_avx2) == 9 && static_cast<int>(Backend::x86_avx512) == 10);

namespace {

template <Backend Named>
bool signs_batches() {
  if (!available(Named)) return true;
  const auto key = RsaKey<2048, Tuning{.backend = Named}>::from_pem(test::pem_2048).value();
  std::mt19937 engine(1);
  const auto rng = [&](std::span<std::uint8_t> bytes) {
    for (std::uint8_t& each : bytes) each = static_cast<std::uint8_t>(engine());
    return true;
  };
  constexpr Pkcs1v15<Sha256> scheme;
  const std::array<Sha256::Digest, 4> digests{{{1}, {2}, {3}, {4}}};
  std::array<RsaKey<2048>::Signature, 4> signatures{};
  return key.blinded(rng, Blinding::base).sign_digests(scheme, digests, signatures) &&
         key.public_key().verify_digests(scheme, digests, signatures) &&
         key.blinded(rng, Blinding::base_and_exponent).sign_digest(scheme, digests[3]).value() == signatures[3];
}

}  // namespace

int main() {
#if defined(__x86_64__) && defined(__LP64__)
  if (!signs_batches<Backend::x86_avx2>() || !signs_batches<Backend::x86_avx512>()) return 1;
#endif
  return signs_batches<Backend::automatic>() ? 0 : 2;
}
