// mixed_flags KEY.pem SIGNATURE CPU: the baseline half of a program whose other half is built for an Ice Lake.
// CPU is `baseline` or `adx` for an emulated CPU with no more than that, or `icelake` to run both halves.
#include "mixed_flags.hpp"

#include <mpkara/montgomery.hpp>

#include <cstdio>
#include <fstream>
#include <iterator>
#include <string>

#if defined(__SSE3__) || defined(__OPTIMIZE__)
#error "This file must be built with -O0 -march=x86-64."
#endif

namespace {

using namespace mpkara;

std::string read(const char* path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

bool check(bool holds, const char* claim) {
  if (!holds) std::printf("It is not true that %s.\n", claim);
  return holds;
}

template <Backend Named>
bool follows_the_cpu(std::string_view pem, bool present) {
  constexpr Tuning tuning{.backend = Named};
  const Error expected = present ? Error::none : Error::backend_unavailable;
  const auto failing_source = [](std::span<std::uint8_t> /*bytes*/) { return false; };
  return check(available(Named) == present, "available answers rightly") &&
         check(Montgomery<1024, tuning>::create(7).error() == expected, "Montgomery follows the CPU") &&
         check(RsaPublicKey<2048, tuning>::from_pem(pem).error() == expected, "RsaPublicKey follows the CPU") &&
         check(AnyRsaPublicKey<2048, tuning>::from_pem(pem).error() == expected, "AnyRsaPublicKey follows the CPU") &&
         check(RsaKey<2048, tuning>::from_pem(pem).error() == expected, "RsaKey follows the CPU") &&
         check(RsaKey<2048, tuning>::generate(failing_source).error() == (present ? Error::random_failed : expected),
               "generate follows the CPU");
}

bool signs_a_batch(const Key& key) {
  const std::array<Sha256::Digest, 4> digests{};
  std::array<Key::Signature, 4> signatures{};
  return key.sign_digests(Pkcs1v15<Sha256>{}, digests, signatures) &&
         key.public_key().verify_digests(Pkcs1v15<Sha256>{}, digests, signatures);
}

bool runs_the_baseline_half(std::string_view pem, std::string_view signature, bool has_adx) {
  return check(works(Key::from_pem(pem).value(), signature), "the automatic back end signs and verifies") &&
         check(available(Backend::automatic) && available(Backend::portable), "the portable back end is available") &&
         follows_the_cpu<Backend::x86_adx>(pem, has_adx) && follows_the_cpu<Backend::x86_ifma>(pem, false) &&
         check(available(Backend::x86_avx2) == (__builtin_cpu_supports("avx2") != 0), "AVX2 is found where it is") &&
         check(!available(Backend::x86_avx512), "AVX-512 is not") &&
         check(signs_a_batch(Key::from_pem(pem).value()), "a batch keeps to the CPU's instructions");
}

bool passes_keys_both_ways(std::string_view pem, std::string_view signature) {
  // Every CPU with these three has the rest of what a compiler uses unasked for an Ice Lake.
  if (!__builtin_cpu_supports("avx512ifma") || !__builtin_cpu_supports("avx512vbmi2") ||
      !__builtin_cpu_supports("gfni")) {
    std::puts("SKIPPED: this CPU cannot run code for an Ice Lake");
    return true;
  }
  return check(available(Backend::x86_adx) && available(Backend::x86_ifma), "both x86 back ends are available") &&
         check(works_on_icelake(Key::from_pem(pem).value(), signature), "the Ice Lake half takes a baseline key") &&
         check(works(load_on_icelake(pem).value(), signature), "the baseline half takes an Ice Lake key");
}

}  // namespace

int main(int /*argc*/, char** argv) {
  const std::string pem = read(argv[1]);
  const std::string signature = read(argv[2]);
  const std::string_view cpu = argv[3];
  if (cpu == "icelake") return passes_keys_both_ways(pem, signature) ? 0 : 1;
  return runs_the_baseline_half(pem, signature, cpu == "adx") ? 0 : 1;
}
