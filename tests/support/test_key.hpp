// RSA keys whose numbers the oracle works out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <vector>

#include "support/der_builder.hpp"
#include "support/oracle.hpp"

namespace mpkara::test {

struct TestKey {
  Big n, e, d;
  std::vector<Big> primes;

  // Takes a different test prime for each length in bits.
  explicit TestKey(std::initializer_list<std::size_t> prime_bits, Big exponent = 65537);
  TestKey(std::vector<Big> factors, Big exponent);

  [[nodiscard]] std::size_t size() const { return (bit_length(n) + 7) / 8; }
  [[nodiscard]] der::KeyNumbers numbers() const;
  [[nodiscard]] Bytes private_der() const { return der::pkcs1_private(numbers()); }
  [[nodiscard]] Bytes public_der() const { return der::pkcs1_public(numbers()); }
  [[nodiscard]] Big public_power(const Big& x) const { return power_modulo(x, e, n); }
  [[nodiscard]] Big private_power(const Big& x) const;
};

}  // namespace mpkara::test
