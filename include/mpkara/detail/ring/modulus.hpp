// An odd modulus with its Montgomery constants. R is 2^(N limbs) on every back end, so these never depend on flags.
#pragma once

#include <cstddef>

#include "../base/config.hpp"
#include "../base/word.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// A view: the numbers live in a key or a Montgomery object, so copies of it hold no secret.
struct Modulus {
  const Limb* value;
  const Limb* r_squared;                 // fully reduced
  const Limb* inverse;                   // -1 / value modulo one limb
  const Limb* wide_r_squared = nullptr;  // for a WideRing of one number, which derives it if it is null
};

// Newton's iteration doubles the correct bits each time, from the five of (3m) ^ 2.
constexpr Limb negative_inverse(Limb odd) {
  Limb inverse = (3 * odd) ^ 2U;
  for (std::size_t bits = 5; bits < limb_bits; bits *= 2) inverse *= 2 - (odd * inverse);
  return 0 - inverse;
}

}  // namespace mpkara::detail::inline MPKARA_ABI
