// Prints the bytes of stack that operations take, for scripts/figures. It needs xsimd and ADX. The arguments are four
// PEM keys: of 2048 and then 4096 bits, with two and then three primes.
#include <array>
#include <cstddef>
#include <cstdio>
#include <functional>
#include <mpkara/ring_lwe.hpp>
#include <mpkara/rsa.hpp>
#include <mpkara/system_random.hpp>
#include <string>

#include "support/painted_stack.hpp"

namespace {

using namespace mpkara;

constexpr Pkcs1v15<Sha256> scheme;
constexpr std::array<Sha256::Digest, 4> digests{};

std::string depth(const std::function<void()>& action) {
  return std::to_string(test::run_on_painted_stack(action).size());
}

void print(const char* label, const std::string& first, const std::string& second = "") {
  std::printf("%s\t%s\t%s\n", label, first.c_str(), second.c_str());
}

template <class Key>
void signing(const char* label, char** pems) {
  const auto depth_with = [](const Key& key) { return depth([&] { key.sign_digest(scheme, digests[0]).value(); }); };
  print(label, depth_with(Key::from_pem(pems[0]).value()), depth_with(Key::from_pem(pems[1]).value()));
}

void on_ifma(char** pems) {
  if (!available(Backend::x86_ifma)) {
    std::puts("x86_ifma\n4096\nbatch");  // a label alone keeps the row's figures
    return;
  }
  signing<RsaKey<2048, Tuning{.backend = Backend::x86_ifma}>>("x86_ifma", pems);
  using Wide = RsaKey<4096, Tuning{.backend = Backend::x86_ifma}>;
  signing<Wide>("4096", pems + 2);

  const Wide key = Wide::from_pem(pems[2]).value();
  std::array<Wide::Signature, digests.size()> signatures{};
  print("batch", depth([&] { key.sign_digests(scheme, digests, signatures).value(); }));
}

template <Backend B>
void signing_if_available(const char* name, char** pems) {
  if (available(B)) {
    signing<RsaKey<2048, Tuning{.backend = B}>>(name, pems);
  } else {
    std::puts(name);
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 5) return 2;
  signing<RsaKey<2048, Tuning{.backend = Backend::x86_adx}>>("x86_adx", argv + 1);
  signing<RsaKey<2048, Tuning{.backend = Backend::simd2, .mul_depth = 3, .sqr_depth = 2}>>("simd2", argv + 1);
  signing<RsaKey<2048, Tuning{.backend = Backend::reduced_radix}>>("reduced_radix", argv + 1);
  signing_if_available<Backend::x86_avx2>("x86_avx2", argv + 1);
  signing_if_available<Backend::x86_adx_avx2>("x86_adx_avx2", argv + 1);
  signing_if_available<Backend::x86_avx512>("x86_avx512", argv + 1);
  on_ifma(argv + 1);

  const auto lattice = RingLwe512::generate(SystemRandom{}).value();
  print("RingLwe512",
        depth([&] { RingLwe512::encrypt(lattice.public_key, Sha512::Digest{}, SystemRandom{}).value(); }));
}
