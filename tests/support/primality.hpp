// Primes, as the oracle judges them.
#pragma once

#include "support/oracle.hpp"

namespace mpkara::test {

// Fermat's test, for numbers above 200 that nobody chose to fool it.
inline bool is_probable_prime(const Big& w) {
  for (unsigned divisor = 2; divisor < 200; ++divisor) {
    if (w % divisor == 0) return false;
  }
  return power_modulo(2, w - 1, w) == 1 && power_modulo(3, w - 1, w) == 1;
}

// The first prime among start, start + step, and so on.
inline Big prime_from(Big start, const Big& step = 2) {
  while (!is_probable_prime(start)) start += step;
  return start;
}

}  // namespace mpkara::test
