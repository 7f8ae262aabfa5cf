// The short paths for RSA's public exponent, which is odd and has `bits` bits, at least 2. The base is below the
// modulus. Time depends on the exponent, but not on the base or the modulus. A fault that leaves the exponent fewer
// bits gives a wrong result, and no read outside it.
#pragma once

#include <cstddef>
#include <type_traits>

#include "../base/config.hpp"
#include "../base/wipe.hpp"
#include "../base/word.hpp"
#include "../limbs/add.hpp"
#include "../limbs/shift.hpp"
#include "../ring/concept.hpp"
#include "power.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// The last product takes the plain base, which also leaves Montgomery form: 65537 costs 16 squares and 2 products.
template <Ring R>
class OddPowerVartime : public PowerOn<R> {
 public:
  MPKARA_INLINE constexpr OddPowerVartime(R& ring, Bases<R> base, const Exponents<1>& exponent)
      : base_(base), e_(exponent.value[0]), bits_left_(exponent.bits) {
    ring.enter(work_.value.factor, base);
    ring.square(work_.value.power, work_.value.factor);
  }

  [[nodiscard]] MPKARA_INLINE constexpr bool done() const { return bits_left_ <= 2; }

  MPKARA_INLINE constexpr void step(R& ring) {
    auto& [factor, power] = work_.value;
    multiplied_ = !multiplied_ && bit_vartime(e_, bits_left_ - 2);
    if (multiplied_) return ring.multiply(power, power, factor);
    ring.square(power, power);
    --bits_left_;
  }

  MPKARA_INLINE constexpr void finish(R& ring, Results<R> result) {
    ring.leave_times(result, work_.value.power, base_);
  }

 private:
  struct Work {
    typename R::Element factor, power;
  };

  PerLane<const Limb*, R::lanes> base_;
  const Limb* e_;
  std::size_t bits_left_;    // the second of these is the bit in hand, whose square is done
  bool multiplied_ = false;  // for that bit
  Secret<Work> work_;
};

template <class R>
concept LimbRing = Ring<R> && requires(R ring, Limb* limbs) { ring.multiply_reduced(limbs, limbs, limbs); };

// The same with one number of its own, on a LimbRing. The base is not kept in Montgomery form, so each set bit
// between the first and the last costs a second product.
template <Ring R, bool IsSecret>
class LeanOddPowerVartime : public PowerOn<R> {
 public:
  static constexpr std::size_t stack_bytes = R::product_stack_bytes;

  MPKARA_INLINE constexpr LeanOddPowerVartime(R& ring, Bases<R> base, const Exponents<1>& exponent)
      : base_(base.lane[0]), e_(exponent.value[0]), bits_left_(exponent.bits) {
    ring.multiply(power_.value, base_, ring.modulus().r_squared);
  }

  [[nodiscard]] MPKARA_INLINE constexpr bool done() const { return bits_left_ <= 1; }

  MPKARA_INLINE constexpr void step(R& ring) {
    if (products_left_ == 0) {
      ring.square(power_.value, power_.value);
      products_left_ = bit_vartime(e_, --bits_left_ - 1) ? 2 : 0;
    } else {
      ring.multiply(power_.value, power_.value, --products_left_ != 0 ? base_ : ring.modulus().r_squared);
    }
  }

  MPKARA_INLINE constexpr void finish(R& ring, Results<R> result) {
    Limb* const r = result.lane[0];
    ring.multiply(r, power_.value, base_);
    if constexpr (requires { ring.reduce_later(r); }) {
      ring.reduce_later(r);  // a job's ring has not yet done the product
    } else {
      const Limb* const m = ring.modulus().value;
      subtract_times_bit(r, r, m, R::limbs, (~less(r, m, R::limbs)).bit());
    }
  }

 private:
  struct Plain {
    Limb value[R::limbs];
  };

  const Limb* base_;
  const Limb* e_;
  std::size_t bits_left_;          // the first of these is the bit in hand, whose square is done
  std::size_t products_left_ = 0;  // for that bit
  std::conditional_t<IsSecret, Secret<Limb[R::limbs]>, Plain> power_;
};

}  // namespace mpkara::detail::inline MPKARA_ABI
