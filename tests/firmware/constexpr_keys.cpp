// Keys that the compiler loads under its default limits. With BAD_KEYS, each further one must be an error.
#include <mpkara/rsa.hpp>

#include "harness.hpp"
#include "inputs.hpp"

namespace {

using namespace mpkara;

template <std::size_t Bits, const auto& Der, const auto& Pem>
void verify_with_both(std::span<const std::uint8_t> signature) {
  static constexpr auto flash_key_der = RsaPublicKey<Bits>::from_der(Der).value();
  static constexpr auto flash_key_pem = RsaPublicKey<Bits>::from_pem(Pem).value();
  for (const auto* key : {&flash_key_der, &flash_key_pem}) {
    report_number("status", status_of(key->verify_digest(Pkcs1v15<Sha256>{}, inputs::digest, signature)));
  }
}

}  // namespace

#ifdef BAD_KEYS
constexpr auto other_size = RsaPublicKey<3072>::from_der(inputs::der_2048).value();
constexpr auto cut_off = RsaPublicKey<2048>::from_der(std::span(inputs::der_2048).first(200)).value();
constexpr auto no_pem = RsaPublicKey<2048>::from_pem("root key").value();
#else
// The sizes that docs/firmware.md gives.
template <std::size_t Bits>
constexpr bool has_sizes(std::size_t public_key, std::size_t private_key) {
  return sizeof(mpkara::RsaPublicKey<Bits>) == public_key &&
         sizeof(mpkara::Result<mpkara::RsaKey<Bits> >) == private_key;
}
static_assert(has_sizes<2048>(580, 1948) && has_sizes<3072>(836, 2844) && has_sizes<4096>(1092, 3740));

int main() {
  verify_with_both<2048, inputs::der_2048, inputs::pem_2048>(inputs::signature_2048);
  verify_with_both<3072, inputs::der_3072, inputs::pem_3072>(inputs::signature_3072);
  verify_with_both<4096, inputs::der_4096, inputs::pem_4096>(inputs::signature_4096);
}
#endif
