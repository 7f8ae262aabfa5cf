// What the curves ask of a field, and what follows from that.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "../../base/config.hpp"
#include "../../base/hook.hpp"
#include "../../base/mask.hpp"
#include "../../base/word.hpp"
#include "../../limbs/compare.hpp"
#include "../../limbs/hex.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

template <std::size_t N, std::size_t Alignment = alignof(Limb)>
struct alignas(Alignment) Limbs {
  Limb limbs[N];
};

template <std::size_t Bits>
consteval Limbs<limbs_for<Bits>> from_hex_constant(std::string_view hex) {
  Limbs<limbs_for<Bits>> number{};
  limbs_from_hex(number.limbs, limbs_for<Bits>, hex);
  return number;
}

// An Element is Limbs in a form of the field's own, and need not be fully reduced. A result may be any operand.
//   read(r, plain)           from limbs_for<bits> plain limbs, below 2^bits
//   write(plain, a)          to those, fully reduced
//   multiply(r, a, b), square(r, a)
//   combine<A, B>(r, a, b)   r = Aa + Bb, for small integers A and B; the only linear operation
// A field may also have its own multiply_two, square_two and combine_to_factor, and wipe_registers.
template <class F>
concept Field = requires(typename F::Element x, Limb* plain) {
  { F::bits } -> std::convertible_to<std::size_t>;
  F::read(x, plain);
  F::write(plain, x);
  F::multiply(x, x, x);
  F::square(x, x);
  F::template combine<1, 1>(x, x, x);
};

// A field in which a product costs more than a square and a sum together, and more than three sums.
template <class F>
concept HasCheapSums = F::has_cheap_sums;

// r = ab and s = cd. r is neither c nor d.
template <Field F, class E>
MPKARA_INLINE void multiply_two(E& r, const E& a, const E& b, E& s, const E& c, const E& d) {
  if constexpr (requires { F::multiply_two(r, a, b, s, c, d); }) {
    F::multiply_two(r, a, b, s, c, d);
  } else {
    F::multiply(r, a, b);
    F::multiply(s, c, d);
  }
}

// r = a^2 and s = c^2. r is not c.
template <Field F, class E>
MPKARA_INLINE void square_two(E& r, const E& a, E& s, const E& c) {
  if constexpr (requires { F::square_two(r, a, s, c); }) {
    F::square_two(r, a, s, c);
  } else {
    F::square(r, a);
    F::square(s, c);
  }
}

// combine, for a result that only multiply and square will read.
template <Field F, int A, int B, class E>
MPKARA_INLINE void combine_to_factor(E& r, const E& a, const E& b) {
  if constexpr (requires { F::template combine_to_factor<A, B>(r, a, b); }) {
    F::template combine_to_factor<A, B>(r, a, b);
  } else {
    F::template combine<A, B>(r, a, b);
  }
}

template <Field F>
void set_one(typename F::Element& r) {
  const Limb one[limbs_for<F::bits>] = {1};
  F::read(r, one);
}

template <Field F>
Mask<> is_zero_in(const typename F::Element& a) {
  Limb plain[limbs_for<F::bits>];
  F::write(plain, a);
  return is_zero(plain, limbs_for<F::bits>);
}

// r = a if the mask is set.
template <std::size_t N, std::size_t Alignment>
void take_if(Limbs<N, Alignment>& r, const Limbs<N, Alignment>& a, Mask<> mask) {
  for (std::size_t i = 0; i < N; ++i) r.limbs[i] = mask.select(a.limbs[i], r.limbs[i]);
}

template <Field F>
void negate_in_if(typename F::Element& a, Mask<> mask) {
  typename F::Element negative;
  F::template combine<0, -1>(negative, a, a);
  take_if(a, negative, mask);
}

// Every operation on a point, and every step of an inversion, has one of these two.
template <Field F, Hook OnStep>
struct HookedField : F {
  using Element = typename F::Element;

  static void square(Element& r, const Element& a) {
    call_hook<OnStep>();
    F::square(r, a);
  }

  template <std::int32_t A, std::int32_t B>
  static void combine(Element& r, const Element& a, const Element& b) {
    call_hook<OnStep>();
    F::template combine<A, B>(r, a, b);
  }
};

template <Field F, Hook OnStep>
using FieldWithHook = std::conditional_t<is_set<OnStep>, HookedField<F, OnStep>, F>;

}  // namespace mpkara::detail::inline MPKARA_ABI
