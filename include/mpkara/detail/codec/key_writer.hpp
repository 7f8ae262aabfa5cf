// Writing keys as DER, byte for byte as OpenSSL does. DerWriter works backwards, so fields appear here last to first.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "../base/config.hpp"
#include "der.hpp"
#include "der_writer.hpp"
#include "key_algorithm.hpp"
#include "key_fields.hpp"
#include "raw_source.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// The bounds below hold while the whole encoding is shorter than 65536 bytes.
inline constexpr std::size_t max_header_size = 4;
inline constexpr std::size_t max_integer_overhead = max_header_size + 1;
inline constexpr std::size_t max_exponent_bytes = 32;
// RSASSA-PSS with every parameter: nine short headers, two hash identifiers, two PKCS #1 OIDs and the salt length.
inline constexpr std::size_t max_algorithm_size =
    18 + (2 * (6 + ObjectId::capacity)) + (2 * (sizeof pkcs1_arc + 1)) + 3;

constexpr std::size_t public_der_capacity(std::size_t modulus_bytes) {
  return (3 * max_header_size) + 1 + max_algorithm_size + (2 * max_integer_overhead) + modulus_bytes +
         max_exponent_bytes;
}

// For a d no longer than the modulus, and primes, exponents and coefficients that each total at most max_primes more.
constexpr std::size_t private_der_capacity(std::size_t modulus_bytes) {
  constexpr std::size_t versions_size = 6;
  constexpr std::size_t headers = 3 + 1 + (max_primes - 2);
  constexpr std::size_t integers = 3 + (3 * max_primes) - 1;
  return versions_size + (headers * max_header_size) + max_algorithm_size + (integers * max_integer_overhead) +
         (2 * modulus_bytes) + max_exponent_bytes + (3 * (modulus_bytes + max_primes));
}

inline void write_pkcs1_id(DerWriter& der, Pkcs1Id id) {
  const std::size_t start = der.mark();
  der.byte(static_cast<std::size_t>(id));
  der.bytes(pkcs1_arc);
  der.wrap(Tag::object_id, start);
}

inline void write_hash_algorithm(DerWriter& der, const ObjectId& hash) {
  const std::size_t start = der.mark();
  der.wrap(Tag::null, start);
  const std::size_t id = der.mark();
  der.bytes(bytes_of(hash));
  der.wrap(Tag::object_id, id);
  der.wrap(Tag::sequence, start);
}

// DER leaves out fields that have their default value.
inline void write_pss_parameters(DerWriter& der, const KeyAlgorithm& algorithm) {
  const std::size_t start = der.mark();
  if (algorithm.min_salt_length != default_pss_salt_length) {
    der.small_integer(algorithm.min_salt_length);
    der.wrap(Tag::field2, start);
  }
  if (!same_oid(algorithm.mgf1_hash, bytes_of(default_pss_hash))) {
    const std::size_t field = der.mark();
    write_hash_algorithm(der, algorithm.mgf1_hash);
    write_pkcs1_id(der, Pkcs1Id::mgf1);
    der.wrap(Tag::sequence, field);
    der.wrap(Tag::field1, field);
  }
  if (!same_oid(algorithm.hash, bytes_of(default_pss_hash))) {
    const std::size_t field = der.mark();
    write_hash_algorithm(der, algorithm.hash);
    der.wrap(Tag::field0, field);
  }
  der.wrap(Tag::sequence, start);
}

inline void write_key_algorithm(DerWriter& der, const KeyAlgorithm& algorithm) {
  const std::size_t start = der.mark();
  if (!algorithm.pss_only) {
    der.wrap(Tag::null, start);
  } else if (algorithm.has_parameters) {
    write_pss_parameters(der, algorithm);
  }
  write_pkcs1_id(der, algorithm.pss_only ? Pkcs1Id::rsassa_pss : Pkcs1Id::rsa_encryption);
  der.wrap(Tag::sequence, start);
}

// Writes a SubjectPublicKeyInfo and returns its size, or 0 if it does not fit. The rest of `out` is zeroed.
inline std::size_t write_public_key(std::span<std::uint8_t> out, const PublicKeyFields<RawSource>& key) {
  DerWriter der(out);
  der.integer(key.e);
  der.integer(key.n);
  der.wrap(Tag::sequence, 0);
  der.byte(0);  // the count of unused bits
  der.wrap(Tag::bit_string, 0);
  write_key_algorithm(der, key.algorithm);
  der.wrap(Tag::sequence, 0);
  return der.finish();
}

// Writes PKCS #8 in the same way. Absent fields are written as zero, because RSAPrivateKey has no optional ones.
// The fields must not lie inside `out`.
inline std::size_t write_private_key(std::span<std::uint8_t> out, const KeyFields<RawSource>& key) {
  DerWriter der(out);
  const bool multi_prime = key.prime_count > 2;
  for (std::size_t count = key.prime_count; count > 2; --count) {
    const std::size_t start = der.mark();
    der.integer(key.coefficients[count - 1]);
    der.integer(key.exponents[count - 1]);
    der.integer(key.primes[count - 1]);
    der.wrap(Tag::sequence, start);
  }
  if (multi_prime) der.wrap(Tag::sequence, 0);
  der.integer(key.coefficients[1]);
  der.integer(key.exponents[1]);
  der.integer(key.exponents[0]);
  der.integer(key.primes[1]);
  der.integer(key.primes[0]);
  der.integer(key.d);
  der.integer(key.e);
  der.integer(key.n);
  der.small_integer(multi_prime ? 1 : 0);
  der.wrap(Tag::sequence, 0);
  der.wrap(Tag::octet_string, 0);
  write_key_algorithm(der, key.algorithm);
  der.small_integer(0);
  der.wrap(Tag::sequence, 0);
  return der.finish();
}

}  // namespace mpkara::detail::inline MPKARA_ABI
