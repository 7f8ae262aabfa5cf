// GMP as the fuzz targets' reference. It is not instrumented, so it costs them little.
#pragma once

#include <gmpxx.h>

#include <cstddef>

#include "fuzz/property.hpp"

namespace mpkara::test::fuzz {

using Number = mpz_class;

inline Number number_of(View big_endian) {
  Number number;
  mpz_import(number.get_mpz_t(), big_endian.size(), 1, 1, 1, 0, big_endian.data());
  return number;
}

inline Bytes bytes_of(const Number& number, std::size_t size) {
  const std::size_t used = mpz_sizeinbase(number.get_mpz_t(), 256);
  expect(used <= size, "the reference's number fits");
  Bytes bytes(size);
  mpz_export(bytes.data() + size - used, nullptr, 1, 1, 1, 0, number.get_mpz_t());
  return bytes;
}

inline Number power_modulo(const Number& base, const Number& exponent, const Number& modulus) {
  Number power;
  mpz_powm(power.get_mpz_t(), base.get_mpz_t(), exponent.get_mpz_t(), modulus.get_mpz_t());
  return power;
}

}  // namespace mpkara::test::fuzz
