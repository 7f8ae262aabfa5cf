// The Montgomery ladder for an Edwards curve, on the equivalent Montgomery curve's coordinate u = (1 + y) / (1 - y).
#pragma once

#include <cstddef>
#include <cstdint>

#include "../../base/config.hpp"
#include "../../base/mask.hpp"
#include "../../base/word.hpp"
#include "../../limbs/copy.hpp"
#include "../common/field.hpp"
#include "../common/point.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// u is (z + y) / (z - y), so the sums and differences with which Montgomery's formulas start are 2z and 2y. The ladder
// therefore keeps each point as (y, z).
// NOLINTBEGIN(readability-isolate-declaration)
template <Field F, std::int32_t A, std::int32_t D>
class EdwardsLadder {
  using Element = typename F::Element;

  struct Height {
    Element y, z;
  };

 public:
  // p = kp, for k below 2^bits and p of odd order above 1.
  MPKARA_NOINLINE static void multiply(Point<Element>& p, const Limb* k, std::size_t bits) {
    Element u_top, u_bottom;
    F::template combine<1, 1>(u_top, p.z, p.y);
    F::template combine<1, -1>(u_bottom, p.z, p.y);
    Height low{p.z, p.z};
    Height high{p.y, p.z};
    Limb swapped = 0;
    while (bits-- > 0) {
      const Limb bit = (k[bits / limb_bits] >> (bits % limb_bits)) & 1U;
      swap(low, high, Mask<>::from_bit(bit ^ swapped));
      swapped = bit;
      add(high, low, u_top, u_bottom);
      twice(low);
    }
    swap(low, high, Mask<>::from_bit(swapped));
    recover(p, low, high);
  }

 private:
  static void swap(Height& a, Height& b, Mask<> mask) {
    swap_if(a.y.limbs, b.y.limbs, sizeof a.y / sizeof(Limb), mask);
    swap_if(a.z.limbs, b.z.limbs, sizeof a.z / sizeof(Limb), mask);
  }

  // From u's numerator in z and its denominator in y.
  static void to_height(Height& p) {
    const Element top = p.z;
    F::template combine<1, 1>(p.z, top, p.y);
    F::template combine<1, -1>(p.y, top, p.y);
  }

  // p += q, where u of their difference is u_top / u_bottom.
  static void add(Height& p, const Height& q, const Element& u_top, const Element& u_bottom) {
    F::multiply(p.z, p.z, q.y);
    F::multiply(p.y, p.y, q.z);
    to_height(p);
    F::square(p.z, p.z);
    F::square(p.y, p.y);
    F::multiply(p.z, p.z, u_bottom);
    F::multiply(p.y, p.y, u_top);
    to_height(p);
  }

  // Montgomery's constant (a + 2) / 4 is A / (A - D). The result is scaled by A - D, which keeps the factors small.
  static void twice(Height& p) {
    Element zz, yy, t;
    F::square(zz, p.z);
    F::square(yy, p.y);
    F::template combine<A - D, 0>(t, yy, yy);
    F::multiply(p.z, zz, t);
    F::template combine<1, -1>(zz, zz, yy);
    F::template combine<1, A>(t, t, zz);
    F::multiply(p.y, zz, t);
    to_height(p);
  }

  // With y1, y2 and y3 those of p, kp and their sum, the addition law gives x2 = (y1 y2 - y3) / (x1 (A - D y1 y2 y3)).
  // The denominator is never zero, since that would make D / A a square.
  static void recover(Point<Element>& p, const Height& result, const Height& next) {
    Element yy, zz, top, t;
    F::multiply(yy, p.y, result.y);
    F::multiply(zz, p.z, result.z);
    F::multiply(top, yy, next.z);
    F::multiply(t, zz, next.y);
    F::template combine<1, -1>(top, top, t);
    F::multiply(top, top, zz);
    F::multiply(yy, yy, next.y);
    F::multiply(zz, zz, next.z);
    F::template combine<A, -D>(t, zz, yy);
    F::multiply(t, t, p.x);
    p.x = top;
    F::multiply(p.y, result.y, t);
    F::multiply(p.z, result.z, t);
  }
};
// NOLINTEND(readability-isolate-declaration)

}  // namespace mpkara::detail::inline MPKARA_ABI
