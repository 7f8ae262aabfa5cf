// Operations on curves, in the form that arithmetic.hpp describes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <mpkara/edwards.hpp>
#include <mpkara/k571.hpp>
#include <mpkara/p521.hpp>
#include <mpkara/uint.hpp>

#include "transfer.hpp"

namespace narrow {

template <class Curve, Tuning T = Tuning{}>
struct SharedSecret {
  Bytes<72> private_key;
  Bytes<145> peer_key;
  auto operator()() const { return Curve::template shared_secret<T>(private_key, peer_key); }
};

template <class Curve, Tuning T = Tuning{}>
struct NewPair {
  Source source;
  auto operator()() const { return Curve::template generate<T>(source); }
};

// (Aa + Bb) a + b^2, from elements that may be as large as the field allows.
template <std::size_t Bits, detail::Limb C, std::int32_t A, std::int32_t B>
struct FieldSteps {
  static constexpr detail::FieldCode code = detail::field_for(detail::CurveFamily::edwards, {}, detail::feature::none);
  using F = detail::PseudoMersenne<Bits, C, detail::FieldKernel<code>>;
  using Number = Uint<detail::limbs_for<Bits> * detail::limb_bits>;

  Number a = read_uint<8 * sizeof(Number)>(), b = read_uint<8 * sizeof(Number)>();

  auto operator()() const {
    typename F::Element x, y, z;  // NOLINT(readability-isolate-declaration)
    F::read(x, detail::Access::limbs(a));
    F::read(y, detail::Access::limbs(b));
    F::template combine<A, B>(z, x, y);
    F::multiply(z, z, x);
    F::square(y, y);
    F::template combine<1, 1>(z, z, y);
    return detail::Access::fill<Number>([&](detail::Limb* r) { F::write(r, z); });
  }
};

}  // namespace narrow
