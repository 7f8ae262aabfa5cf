// expect: Encrypting needs one random source
#include <mpkara/rsa_verify.hpp>

auto seal(const mpkara::RsaPublicKey<1024>& key) {
  return key.encrypt(mpkara::Oaep<mpkara::Sha256>{}, std::string_view());
}
