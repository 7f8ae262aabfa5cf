// expect: it needs a static member `oid`
#include <mpkara/rsa_verify.hpp>

struct Engine {
  using Digest = std::array<std::uint8_t, 32>;
  void update(std::span<const std::uint8_t> bytes);
  Digest finish();
};

auto check(const mpkara::RsaPublicKey<1024>& key, std::string_view message, std::string_view signature) {
  return key.verify(mpkara::Pkcs1v15<Engine>{}, message, signature);
}
