// From a private key to the PKCS #8 that OpenSSL would write for it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "../base/access.hpp"
#include "../base/buffer.hpp"
#include "../base/wipe.hpp"
#include "../codec/key_fields.hpp"
#include "../codec/key_writer.hpp"
#include "private_key.hpp"
#include "save_key.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

template <std::size_t Bits>
auto private_der(const PrivateKeyData<Bits>& key) {
  Secret<PrivateKeyData<Bits>> secret;
  PrivateKeyData<Bits>& copy = secret.value;
  copy = key;
  KeyFields<RawSource> fields;
  static_cast<PublicKeyFields<RawSource>&>(fields) = fields_from_copy(copy.public_part);
  fields.d = integer_from_limbs(copy.d, key.limbs);
  fields.prime_count = key.prime_count;
  for (std::size_t i = 0; i < key.prime_count; ++i) {
    const std::size_t offset = key.offsets[i];
    const std::size_t size = slot_size(key, i);
    fields.primes[i] = integer_from_limbs(copy.primes + offset, size);
    fields.exponents[i] = integer_from_limbs(copy.exponents + offset, size);
    if (i != 1) fields.coefficients[coefficient_field(i)] = integer_from_limbs(copy.coefficients + offset, size);
  }
  constexpr std::size_t capacity = private_der_capacity(Bits / 8);
  SecretBuffer<std::uint8_t, capacity> der;
  if (modulus_bits(key.public_part) == 0) return der;  // the key was moved from
  Access::resize(der, write_private_key({Access::elements(der), capacity}, fields));
  return der;
}

}  // namespace mpkara::detail::inline MPKARA_ABI
