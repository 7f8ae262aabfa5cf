// The field modulo p = 2^Bits - C, on full limbs over any kernel, with the slides' incomplete reduction (Algorithm 4).
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "../../backend/arm_umaal/strips.hpp"
#include "../../backend/avr/field_kernel.hpp"
#include "../../backend/portable/operand_scanning.hpp"
#include "../../base/config.hpp"
#include "../../base/mask.hpp"
#include "../../base/word.hpp"
#include "../../kernel/concept.hpp"
#include "../../kernel/padded.hpp"
#include "../../limbs/avr.hpp"
#include "../../limbs/copy.hpp"
#include "../../plan/curves.hpp"
#include "field.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// A kernel with weighted_sum<A, B, Start, N>(r, a, b), which sets r = Aa + Bb + Start and returns what lies above.
template <class K>
concept SumsByWeights = K::sums_by_weights;

// R is 2^(N limbs). Bound: elements are below R, and below 2^(Bits + 1).
template <std::size_t Bits, Limb C, Kernel K = PortableKernel<>>
class PseudoMersenne {
  static constexpr std::size_t N = limbs_for<Bits>;
  static constexpr std::size_t spare_bits = (N * limb_bits) - Bits;
  static constexpr Limb top_mask = ~Limb{0} >> spare_bits;
  static constexpr Limb r_modulo_p = C << spare_bits;  // Algorithm 4's c1

 public:
  static constexpr std::size_t bits = Bits;
  static constexpr bool has_cheap_sums = SumsByWeights<K>;
  using Element = Limbs<N>;

  static void read(Element& r, const Limb* plain) { copy<N>(r.limbs, plain); }

  // It takes any number below R.
  MPKARA_NOINLINE static void write(Limb* plain, const Element& a) {
    copy<N>(plain, a.limbs);
    fold(plain, 0);
    // That is below 2p, and it is at least p if adding C takes it to 2^Bits.
    Element reduced;
    copy<N>(reduced.limbs, plain);
    const Limb overflow = add_small(reduced.limbs, C);
    const Limb too_large = excess(reduced.limbs, overflow);
    reduced.limbs[N - 1] &= top_mask;
    copy_if<N>(plain, reduced.limbs, Mask<>::from_bit(too_large));
  }

  MPKARA_NOINLINE static void multiply(Element& r, const Element& a, const Element& b) {
    MPKARA_CHECK_BOUND(excess(a.limbs, 0) <= 1 && excess(b.limbs, 0) <= 1);
    Limb t[(2 * N) + K::template scratch_words<N>];
    K::template multiply<N>(t, a.limbs, b.limbs, t + (2 * N));
    reduce(r, t);
  }

  MPKARA_NOINLINE static void square(Element& r, const Element& a) {
    Limb t[(2 * N) + K::template scratch_words<N>];
    K::template square<N>(t, a.limbs, t + (2 * N));
    reduce(r, t);
  }

  template <std::int32_t A, std::int32_t B>
  MPKARA_INLINE static void combine(Element& r, const Element& a, const Element& b) {
    static_assert(weight(A) + weight(B) < (top_mask >> 1U) / C &&
                  weight(A) + weight(B) < (~Limb{0} >> 1U) / r_modulo_p);
    if constexpr (SumsByWeights<K>) {
      combine_by_kernel<A, B>(r, a, b);
    } else {
      combine_by(r, a, weight(A), A < 0 ? ~Limb{0} : 0, b, weight(B), B < 0 ? ~Limb{0} : 0);
    }
  }

 private:
  static constexpr Limb weight(std::int32_t factor) { return static_cast<Limb>(factor < 0 ? -factor : factor); }

  // A negative term takes the complement, since -x = ~x - (c1 - 1) modulo p. The sum starts from p less those offsets.
  MPKARA_NOINLINE static void combine_by(Element& r, const Element& a, Limb a_weight, Limb a_flip, const Element& b,
                                         Limb b_weight, Limb b_flip) {
    const Limb lowest = (0 - C) - (((a_weight & a_flip) + (b_weight & b_flip)) * (r_modulo_p - 1));
    Limb a_carry = 0;
    Limb b_carry = 0;
    MPKARA_UNROLL(12)
    for (std::size_t i = 0; i < N; ++i) {
      const Limb start = i == 0 ? lowest : i == N - 1 ? top_mask : ~Limb{0};
      const Limb sum = multiply_add(a.limbs[i] ^ a_flip, a_weight, start, a_carry);
      r.limbs[i] = multiply_add(b.limbs[i] ^ b_flip, b_weight, sum, b_carry);
    }
    fold(r.limbs, a_carry + b_carry);
  }

  // Here the sum is signed. Adding R - c1, which is 0 modulo p, once more than is subtracted makes it positive.
  template <std::int32_t A, std::int32_t B>
  MPKARA_NOINLINE static void combine_by_kernel(Element& r, const Element& a, const Element& b) {
    constexpr Limb multiple = A < 0 || B < 0 ? weight(A < 0 ? A : 0) + weight(B < 0 ? B : 0) + 1 : 0;
    constexpr auto start = -static_cast<std::int32_t>(multiple * r_modulo_p);
    fold(r.limbs, K::template weighted_sum<A, B, start, N>(r.limbs, a.limbs, b.limbs) + multiple);
  }

  // The high half times c1, and then what lies above 2^Bits times C.
  // Bound: that excess is at most c1 with no spare bits, and below 2^spare_bits + 4C with some.
  MPKARA_INLINE static void reduce(Element& r, const Limb* t) {
    Limb top = 0;
    if constexpr (SumsByWeights<K>) {
      top = K::template weighted_sum<1, r_modulo_p, 0, N>(r.limbs, t, t + N);
    } else {
      MPKARA_UNROLL(12) for (std::size_t i = 0; i < N; ++i) r.limbs[i] = multiply_add(t[N + i], r_modulo_p, t[i], top);
    }
    MPKARA_CHECK_BOUND(spare_bits == 0 ? top <= r_modulo_p : excess(r.limbs, top) < (Limb{1} << spare_bits) + (4 * C));
    fold(r.limbs, top);
  }

  // (x + top R) / 2^Bits.
  MPKARA_INLINE static Limb excess(const Limb* x, Limb top) {
    if constexpr (spare_bits == 0) {
      return top;
    } else {
      return (top << spare_bits) | (x[N - 1] >> (limb_bits - spare_bits));
    }
  }

  // Returns the carry.
  MPKARA_INLINE static Limb add_small(Limb* x, Limb carry) {
    if constexpr (SumsByWeights<K>) return avr_add_word(carry, x, N);
    MPKARA_UNROLL(12) for (std::size_t i = 0; i < N; ++i) x[i] = add_with_carry(x[i], Limb{0}, carry);
    return carry;
  }

  // Brings x + top R within the bound. The excess times C fits a limb.
  // With no spare bits the addition can wrap. x is then less than was added, so a last C stays in the lowest limb.
  MPKARA_SHARED static void fold(Limb* x, Limb top) {
    const Limb addend = multiply_low(excess(x, top), C);
    x[N - 1] &= top_mask;
    const Limb wrapped = add_small(x, addend);
    if constexpr (spare_bits == 0) x[0] += Mask<>::from_bit(wrapped).keep(C);
  }
};

template <FieldCode Code, bool ForSize = false>
using FieldKernel =
    std::conditional_t<Code == FieldCode::avr, AvrFieldKernel<ForSize>,
                       std::conditional_t<Code == FieldCode::umaal, Padded<UmaalBlocks>, PortableKernel<>>>;

}  // namespace mpkara::detail::inline MPKARA_ABI
