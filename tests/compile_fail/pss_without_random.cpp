// expect: Signing with PSS needs one random source
#include <mpkara/rsa.hpp>

auto sign(const mpkara::RsaKey<1024>& key, std::string_view message) {
  return key.sign(mpkara::Pss<mpkara::Sha256>{}, message);
}
