// The slides' three Edwards curves, ax^2 + y^2 = 1 + dx^2y^2 modulo 2^bits - c.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "../../base/hook.hpp"
#include "../../base/mask.hpp"
#include "../../base/word.hpp"
#include "../../plan/curves.hpp"
#include "../common/exchange.hpp"
#include "../common/field.hpp"
#include "../common/inversion.hpp"
#include "../common/point.hpp"
#include "../common/pseudo_mersenne.hpp"
#include "../common/signed_comb.hpp"
#include "group.hpp"
#include "ladder.hpp"

namespace mpkara::detail {

// The two NUMS curves are those of Microsoft Research's JavaScript library. The slides' d does not give a prime order.
struct Nums256Parameters {
  static constexpr CurveFamily family = CurveFamily::edwards;
  static constexpr std::size_t bits = 256, c = 189, bytes = 32, order_bits = 255, cofactor = 4;
  static constexpr std::int32_t a = 1, d = -15342;
  static constexpr std::string_view order = "4000000000000000000000000000000041955aa52f59439b1a47b190eedd4af5";
  static constexpr std::string_view generator_x = "8a7514fb6aea237dcd1e3d5f69209bd60c398a0ee3083586a0dec0902eed13da";
  static constexpr std::string_view generator_y = "44d53e9fd9d925c7ce9665d9a64b8010715f61d810856ed32fa616e7798a89e6";
};

struct Nums384Parameters {
  static constexpr CurveFamily family = CurveFamily::edwards;
  static constexpr std::size_t bits = 384, c = 317, bytes = 48, order_bits = 382, cofactor = 4;
  static constexpr std::int32_t a = 1, d = -11556;
  static constexpr std::string_view order =
      "3fffffffffffffffffffffffffffffffffffffffffffffffe2471a1cb46be1cf61e4555aab35c87920b9dcc4e6a3897d";
  static constexpr std::string_view generator_x =
      "61b111fb45a9266cc0b6a2129ae55db5b30bf446e5be4c005763ffa8f33163406ff292b16545941350d540e46c206bde";
  static constexpr std::string_view generator_y =
      "82983e67b9a6eeb08738b1a423b10dd716ad8274f1425f56830f98f7f645964b0072b0f946ec48dc9d8d03e1f0729392";
};

// The generator is 8 times the point with an even x and the least y above 1, which is 2.
struct Ted379Parameters {
  static constexpr CurveFamily family = CurveFamily::edwards;
  static constexpr std::size_t bits = 379, c = 19, bytes = 48, order_bits = 376, cofactor = 8;
  static constexpr std::int32_t a = -1, d = 143305;
  static constexpr std::string_view order =
      "fffffffffffffffffffffffffffffffffffffffffffffff753d798b1d68b9d18a3275d50226fc291d59b7a56d87475";
  static constexpr std::string_view generator_x =
      "27bc8e7189eaaaa6d0119d54c38f9a49f85a5ab7d253d234cfcd83e86cd2d7fe866500cf4d5482b9eae23404744dc1d";
  static constexpr std::string_view generator_y =
      "3c7a532057ddcac767de74c3be1f451766df93ebceac02964ebb94dde9e3e45fc031635e1008266fe928f6e78cbf0c9";
};

inline namespace MPKARA_ABI {

template <class Parameters>
inline constexpr const auto& edwards_chain = Parameters::bits == 256   ? nums256_chain
                                             : Parameters::bits == 384 ? nums384_chain
                                                                       : ted379_chain;

// A Window of 0 stands for the ladder.
template <class Parameters, Field F, std::size_t Window>
struct EdwardsCurve : Edwards<F, Parameters::a, Parameters::d> {
  using Group = Edwards<F, Parameters::a, Parameters::d>;
  using typename Group::Element;
  using typename Group::Point;

  static constexpr std::size_t table_bytes = (std::size_t{1} << Window) / 2 * sizeof(Point);

  static Mask<> is_on_curve(const Point& p) {
    Element xx, yy, t;  // NOLINT(readability-isolate-declaration)
    F::square(xx, p.x);
    F::square(yy, p.y);
    F::multiply(t, xx, yy);
    F::template combine<Parameters::a, 1>(xx, xx, yy);
    F::template combine<1, -Parameters::d>(xx, xx, t);
    set_one<F>(t);
    F::template combine<1, -1>(xx, xx, t);
    return is_zero_in<F>(xx);
  }

  static void from_affine(Point& p) { set_one<F>(p.z); }

  static void to_affine(Point& p) {
    raise_along<F>(p.z, edwards_chain<Parameters>);
    F::multiply(p.x, p.x, p.z);
    F::multiply(p.y, p.y, p.z);
  }

  static Mask<> clear_cofactor(Point& p) {
    for (std::size_t multiple = 1; multiple < Parameters::cofactor; multiple *= 2) Group::twice(p);
    return is_zero_in<F>(p.x);
  }

  static void multiply(Point& p, const Limb* k) {
    if constexpr (Window == 0) {
      EdwardsLadder<F, Parameters::a, Parameters::d>::multiply(p, k, Parameters::order_bits);
    } else {
      multiply_by_window<Group, window_comb(Parameters::order_bits, Window), limbs_for<F::bits>>(
          p, k, order_of<Parameters>.limbs);
    }
  }
};

template <CurvePlan Plan, Hook H, class Parameters>
  requires(Parameters::family == CurveFamily::edwards)
constexpr auto curve_for(Parameters /*curve*/) {
  using F = FieldWithHook<PseudoMersenne<Parameters::bits, Parameters::c, FieldKernel<Plan.field, Plan.for_size>>, H>;
  return std::type_identity<EdwardsCurve<Parameters, F, Plan.window>>{};
}

}  // namespace MPKARA_ABI
}  // namespace mpkara::detail
