// What scripts/methods measures at one width. It writes inputs.hpp, and the list of cases in case_list.hpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <mpkara/montgomery.hpp>
#include <new>

#include "inputs.hpp"
#include "support/unshared_ring.hpp"

namespace mpkara::methods {

using detail::Access;
using detail::Limb;

inline constexpr std::size_t bits = inputs::bits;
inline constexpr std::size_t size = detail::limbs_for<bits>;

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): not constants, so that no compiler folds them
inline Uint<bits> a, b, n;
inline Limb r_squared[size], inverse;
inline Uint<2 * bits> result;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

inline void set_up() {
  a = Uint<bits>::from_bytes(inputs::a).value();
  b = Uint<bits>::from_bytes(inputs::b).value();
  n = Uint<bits>::from_bytes(inputs::n).value();
  detail::limbs_from_bytes(r_squared, size, inputs::r_squared);
  inverse = detail::negative_inverse(Access::limbs(n)[0]);
}

inline detail::Modulus modulus() { return {Access::limbs(n), r_squared, &inverse}; }

// The result modulo 2^31 - 1, for the script to check. It clears the result for the next case.
inline std::uint32_t take_checksum() {
  std::uint64_t sum = 0;
  for (const std::uint8_t byte : result.to_bytes()) sum = ((sum << 8U) + byte) % 0x7FFFFFFF;
  result = {};
  return static_cast<std::uint32_t>(sum);
}

// A case runs its operation `count` times.
using Case = void (*)(std::size_t count);

void repeat(std::size_t count, const auto& operation) {
  for (; count != 0; --count) {
    operation();
    __asm__ volatile("" : : : "memory");
  }
}

template <Tuning T>
void run_mul(std::size_t count) {
  repeat(count, [] { new (&result) auto(mul<T>(a, b)); });
}

template <Tuning T>
void run_sqr(std::size_t count) {
  repeat(count, [] { new (&result) auto(sqr<T>(a)); });
}

// As inside an exponentiation: with no wiping, and no full reduction.
template <Tuning T, bool Squares>
void run_montgomery(std::size_t count) {
  detail::with_kernel<T, size>([&]<class K>(K) {
    detail::FullRadixRing<K, size> ring(detail::PerLane{modulus()});
    Limb* const r = Access::limbs(result);
    repeat(count,
           [&] { Squares ? ring.square(r, Access::limbs(a)) : ring.multiply(r, Access::limbs(a), Access::limbs(b)); });
  });
}

template <Tuning T>
void run_mont_mul(std::size_t count) {
  run_montgomery<detail::without_squares(T, size), false>(count);
}

template <Tuning T>
void run_mont_sqr(std::size_t count) {
  run_montgomery<T, true>(count);
}

template <Tuning T>
void run_pow(std::size_t count) {
  repeat(count, [] {
    detail::pow_secret<T, size, bits>(Access::limbs(result), Access::limbs(a), modulus(), Access::limbs(b), bits);
  });
}

// The same exponentiation with each product standing alone, which is what Negre et al. compare with.
template <Tuning T>
void run_pow_unshared(std::size_t count) {
  detail::with_kernel<T, size>([&]<class K>(K) {
    using R = test::UnsharedRing<detail::FullRadixRing<K, size>>;
    repeat(count, [] {
      detail::pow_by_common_operand<T, bits, R>(Access::limbs(result), Access::limbs(a), modulus(), Access::limbs(b),
                                                bits);
    });
  });
}

}  // namespace mpkara::methods
