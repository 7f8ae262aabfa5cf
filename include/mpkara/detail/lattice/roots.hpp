// The NTT's conditions on its parameters, and its roots of unity, for constant evaluation.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "../base/config.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

constexpr std::uint32_t small_power(std::uint64_t base, std::uint64_t exponent, std::uint32_t q) {
  std::uint64_t power = 1;
  for (base %= q; exponent != 0; exponent /= 2, base = base * base % q) {
    if (exponent % 2 != 0) power = power * base % q;
  }
  return static_cast<std::uint32_t>(power);
}

constexpr bool is_small_prime(std::uint32_t q) {
  for (std::uint32_t divisor = 2; divisor <= q / divisor; ++divisor) {
    if (q % divisor == 0) return false;
  }
  return q >= 2;
}

template <std::size_t N, std::uint32_t Q>
consteval bool check_ring_parameters() {
  static_assert(
      N >= 2 && N <= 16384 && (N & (N - 1)) == 0,
      "A Polynomial's N must be a power of two from 2 to 16384, the most whose tables compilers can evaluate.");
  static_assert(Q < std::uint32_t{1} << 30U,
                "A Polynomial's Q must be below 2^30, so that four times a coefficient fits 32 bits.");
  static_assert(is_small_prime(Q), "A Polynomial's Q must be a prime.");
  static_assert(N == 0 || (Q - 1) % (2 * N) == 0, "2N must divide Q - 1, or there is no root of unity for the NTT.");
  return true;
}

// A root of x^n + 1, from the least number that is no square.
constexpr std::uint32_t negacyclic_root(std::size_t n, std::uint32_t q) {
  std::uint32_t base = 2;
  while (base < q && small_power(base, (q - 1) / 2, q) == 1) ++base;
  return small_power(base, (q - 1) / (2 * n), q);
}

// Entry h + j is for butterfly j of the layer whose pairs are h apart: the (2j + 1)th power of a 4h-th root of unity,
// or its inverse, times `one`. Odd powers make the transform negacyclic with no pass of its own.
template <class Word, std::size_t N, std::uint32_t Q>
constexpr std::array<Word, N> twiddle_table(std::uint32_t one, bool inverse) {
  std::array<Word, N> table{};
  Word* const entries = table.data();
  std::uint64_t root = small_power(negacyclic_root(N, Q), inverse ? Q - 2 : 1, Q);
  for (std::size_t half = N / 2; half != 0; half /= 2) {
    std::uint64_t power = root * one % Q;
    root = root * root % Q;
    for (std::size_t j = 0; j < half; ++j, power = power * root % Q) entries[half + j] = static_cast<Word>(power);
  }
  return table;
}

}  // namespace mpkara::detail::inline MPKARA_ABI
