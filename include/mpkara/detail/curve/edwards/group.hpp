// The group of Ax^2 + y^2 = 1 + Dx^2y^2 in projective coordinates, which stand for (x / z, y / z).
// A is a square and D is not, so the formulas (Bernstein, Birkner, Joye, Lange and Peters) hold for all points.
#pragma once

#include <cstdint>

#include "../../base/config.hpp"
#include "../../base/mask.hpp"
#include "../common/field.hpp"
#include "../common/point.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// NOLINTBEGIN(readability-isolate-declaration)
template <Field F, std::int32_t A, std::int32_t D>
struct Edwards {
  using Field = F;
  using Element = typename F::Element;
  using Point = detail::Point<Element>;

  static_assert(A == 1 || A == -1);
  static constexpr bool is_complete = true;

  // 4 products and 3 squares. Where sums are cheap, 2xy comes from a fourth square, (x + y)^2.
  MPKARA_NOINLINE static void twice(Point& p) {
    Element xy, sum;
    if constexpr (HasCheapSums<F>) {
      F::template combine<1, 1>(xy, p.x, p.y);
      F::square(xy, xy);
    } else {
      F::multiply(xy, p.x, p.y);
    }
    F::square(p.x, p.x);
    F::square(p.y, p.y);
    F::square(p.z, p.z);
    F::template combine<A, 1>(sum, p.x, p.y);
    F::template combine<A, -1>(p.y, p.x, p.y);
    F::template combine<1, -2>(p.z, sum, p.z);
    if constexpr (!HasCheapSums<F>) {
      F::template combine<1, 1>(xy, xy, xy);
    } else if constexpr (A == 1) {
      F::template combine<1, -1>(xy, xy, sum);
    } else {
      F::template combine<1, 1>(xy, xy, p.y);
    }
    F::multiply(p.x, xy, p.z);
    F::multiply(p.y, p.y, sum);
    F::multiply(p.z, p.z, sum);
  }

  static void step(Point& p) { twice(p); }

  // 11 products and 1 square. Where sums are cheap, one product gives both cross terms.
  MPKARA_NOINLINE static void add(Point& p, const Point& q) {
    Element xx, yy, zz, t;
    F::multiply(xx, p.x, q.x);
    F::multiply(yy, p.y, q.y);
    F::multiply(zz, p.z, q.z);
    if constexpr (HasCheapSums<F>) {
      F::template combine<1, 1>(t, q.x, q.y);
      F::template combine<1, 1>(p.x, p.x, p.y);
      F::multiply(p.x, p.x, t);
      F::template combine<1, 1>(t, xx, yy);
      F::template combine<1, -1>(p.x, p.x, t);
    } else {
      F::multiply(p.x, p.x, q.y);
      F::multiply(p.y, p.y, q.x);
      F::template combine<1, 1>(p.x, p.x, p.y);
    }
    F::template combine<1, -A>(p.y, yy, xx);
    F::multiply(t, xx, yy);
    F::square(p.z, zz);
    F::template combine<1, -D>(xx, p.z, t);
    F::template combine<1, D>(yy, p.z, t);
    F::multiply(p.x, p.x, zz);
    F::multiply(p.y, p.y, zz);
    F::multiply(p.x, p.x, xx);
    F::multiply(p.y, p.y, yy);
    F::multiply(p.z, xx, yy);
  }

  static void negate_if(Point& p, Mask<> mask) { negate_in_if<F>(p.x, mask); }
};
// NOLINTEND(readability-isolate-declaration)

}  // namespace mpkara::detail::inline MPKARA_ABI
