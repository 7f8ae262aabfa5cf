// A program written against what release 1.1 added for the AVR. It must build and pass, unchanged, with every later
// release. So never edit it.
#include <array>
#include <cstdint>
#include <mpkara/flash_key.hpp>
#include <string_view>

using namespace mpkara;

namespace {

constexpr auto modulus = [] {
  std::array<std::uint8_t, 128> bytes{};
  bytes.fill(0xC7);
  return bytes;
}();
constexpr std::uint8_t exponent[] = {3};
constexpr auto parsed = RsaPublicKey<1024>::from_components(modulus, exponent).value();
constexpr FlashKey<parsed> key;

}  // namespace

static_assert(static_cast<int>(Backend::avr) == 8);

int main() {
  if (available(Backend::avr)) return 1;
  const RsaPublicKey<1024>::Signature signature{1};
  const std::string_view message = "hello";
  if (key.verify(Pss<Sha256>{}, message, signature).error() != Error::invalid_signature) return 2;
  if (key.verify_digest(Pkcs1v15<Sha256>{}, message, signature).error() != Error::wrong_digest_length) return 3;
  const Result<RsaPublicKey<1024>> copy = key.load();
  return copy && copy->to_der() == parsed.to_der() ? 0 : 4;
}
