// Where a key's numbers lie in its encoding. The fields point into the caller's input and hold no copy of it.
#pragma once

#include <cstddef>

#include "../base/config.hpp"
#include "key_algorithm.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

inline constexpr std::size_t max_primes = 5;

// A big-endian magnitude, which may have leading zeros. Copy `bytes`, and call its next() at most `size` times.
template <class Source>
struct Integer {
  Source bytes{};
  std::size_t size = 0;  // 0 when the field is absent
};

template <class Source>
struct PublicKeyFields {
  Integer<Source> n;
  Integer<Source> e;
  KeyAlgorithm algorithm;
};

// Index 0 is p and index 1 is q. Everything after d may be absent or zero.
template <class Source>
struct KeyFields : PublicKeyFields<Source> {
  Integer<Source> d;
  Integer<Source> primes[max_primes];
  Integer<Source> exponents[max_primes];
  Integer<Source> coefficients[max_primes];  // unused, qInv, and then RFC 8017's t_i
  std::size_t prime_count = 0;               // 0 if the encoding ends before q, else from 2 to max_primes
};

}  // namespace mpkara::detail::inline MPKARA_ABI
