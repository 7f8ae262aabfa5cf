// GMP's products, for the paper's Figure 2.
#pragma once

#include <gmp.h>

#include <cstddef>

#include "cases.hpp"

namespace mpkara::methods {

static_assert(sizeof(mp_limb_t) == sizeof(Limb));

mp_limb_t* gmp_limbs(auto& number) { return reinterpret_cast<mp_limb_t*>(Access::limbs(number)); }

inline void gmp_mul(std::size_t count) {
  repeat(count, [] { mpn_mul_n(gmp_limbs(result), gmp_limbs(a), gmp_limbs(b), size); });
}

inline void gmp_sqr(std::size_t count) {
  repeat(count, [] { mpn_sqr(gmp_limbs(result), gmp_limbs(a), size); });
}

}  // namespace mpkara::methods
