// A program written against the back end of release 1.1 that runs MULX beside AVX2. It must build and pass, unchanged,
// with every later release. So never edit it.
#include <mpkara/rsa.hpp>

#include "../support/pem_keys.hpp"

using namespace mpkara;

static_assert(static_cast<int>(Backend::x86_adx_avx2) == 11);

namespace {

template <Backend Named>
bool signs() {
  if (!available(Named)) return true;
  constexpr Pkcs1v15<Sha256> scheme;
  const auto key = RsaKey<2048, Tuning{.backend = Named}>::from_pem(test::pem_2048).value();
  const Sha256::Digest digest{1};
  return !!key.public_key().verify_digest(scheme, digest, key.sign_digest(scheme, digest).value());
}

}  // namespace

int main() {
#if defined(__x86_64__) && defined(__LP64__)
  return signs<Backend::x86_adx_avx2>() ? 0 : 1;
#else
  return signs<Backend::portable>() && !available(Backend::x86_adx_avx2) ? 0 : 2;
#endif
}
