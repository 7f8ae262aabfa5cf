// expect: A progress callback returns void or bool
#include <mpkara/rsa.hpp>

auto make(bool (&rng)(std::span<std::uint8_t>)) {
  return mpkara::RsaKey<2048>::generate(rng, [](mpkara::KeyProgress) { return 0; });
}
