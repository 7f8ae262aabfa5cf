// An outside program: it signs, verifies, and prints the version that it was built with.
#include <cstdio>
#include <mpkara/rsa.hpp>
#include <mpkara/system_random.hpp>
#include <string_view>

int main() {
  constexpr mpkara::Pss<mpkara::Sha256> scheme;
  const std::string_view message = "hello";
  const auto key = mpkara::RsaKey<2048>::generate(mpkara::SystemRandom{}).value();
  const auto signature = key.sign(scheme, message, mpkara::SystemRandom{}).value();
  if (!key.public_key().verify(scheme, message, signature)) return 1;
  if (key.public_key().verify(scheme, message.substr(1), signature)) return 1;
  std::printf("verified with mpkara %d.%d.%d\n", MPKARA_VERSION_MAJOR, MPKARA_VERSION_MINOR, MPKARA_VERSION_PATCH);
}
