// The field of P-521 on AVX-512 IFMA: eleven digits of 48 bits, across the lanes of two vectors.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "../../backend/x86_ifma/vectors.hpp"
#include "../../base/config.hpp"
#include "../../base/word.hpp"
#include "../common/field.hpp"
#include "digits.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// Bound: a digit is below 2^48 + 2^23, and the five lanes after the digits are zero. A column is below 2^56, which
// leaves room for the 7 bits by which the upper ones wrap round.
template <class Lanes>
class P521Ifma : P521Digits<std::uint64_t, 48> {
  using Vector = typename Lanes::Vector;

  static constexpr std::size_t width = 48;
  static constexpr std::size_t in_second = count - 8;
  static constexpr std::uint8_t second_lanes = (1U << in_second) - 1;

 public:
  using P521Digits::bits;
  using Element = Limbs<16, 64>;

  static void read(Element& r, const Limb* plain) {
    for (std::size_t i = 0; i < 16; ++i) r.limbs[i] = static_cast<Limb>(digit_of(plain, i));
  }

  static void write(Limb* plain, const Element& a) {
    write_digits(plain, [&](std::size_t i) { return a.limbs[i]; });
  }

  MPKARA_IFMA MPKARA_NOINLINE static void multiply(Element& r, const Element& a, const Element& b) {
    MPKARA_CHECK_BOUND(are_within(a.limbs, 23) && are_within(b.limbs, 23) &&
                       (b.limbs[11] | b.limbs[12] | b.limbs[13] | b.limbs[14] | b.limbs[15]) == 0);
    Vector low[3] = {};
    Vector high[3] = {};
    add_rows(low, high, a, Lanes::load(b.limbs), Lanes::load(b.limbs + 8), std::make_index_sequence<count>{});
    Vector below{};
    MPKARA_UNROLL(3) for (std::size_t i = 0; i < 3; ++i) {
      low[i] = low[i] + (Lanes::template move_up<1>(high[i], below) << (digit_bits - width));
      below = high[i];
    }
    carry(r, low[0] + (Lanes::template move_down<in_second>(low[2], low[1]) << wrap_bits),
          Lanes::add_where(second_lanes, Lanes::template move_down<in_second>(Vector{}, low[2]) << wrap_bits, low[1]));
  }

  // With so few vectors, leaving out the repeated products would save less than doubling them costs.
  static void square(Element& r, const Element& a) { multiply(r, a, a); }

  template <int A, int B>
  MPKARA_IFMA MPKARA_NOINLINE static void combine(Element& r, const Element& a, const Element& b) {
    static constexpr Element start = [] {
      Element digits{};
      for (std::size_t i = 0; i < count; ++i) digits.limbs[i] = bias<A, B>(i);
      return digits;
    }();
    Vector sum[2];
    MPKARA_UNROLL(2) for (std::size_t i = 0; i < 2; ++i) {
      sum[i] = add_times<A>(Lanes::load(start.limbs + (8 * i)), Lanes::load(a.limbs + (8 * i)));
      sum[i] = add_times<B>(sum[i], Lanes::load(b.limbs + (8 * i)));
    }
    carry(r, sum[0], sum[1]);
  }

  static void wipe_registers() { Lanes::wipe_registers(); }

 private:
  template <int Factor>
  MPKARA_IFMA_INLINE static Vector add_times(Vector sum, Vector x) {
    if constexpr (Factor % 2 != 0) sum = Factor < 0 ? sum - x : sum + x;
    if constexpr (Factor / 2 != 0) sum = add_times<Factor / 2>(sum, x + x);
    return sum;
  }

  template <std::size_t... Rows>
  MPKARA_IFMA_INLINE static void add_rows(Vector* low, Vector* high, const Element& a, Vector first, Vector second,
                                          std::index_sequence<Rows...> /*rows*/) {
    (add_row<Rows % 8>(low + (Rows / 8), high + (Rows / 8), Lanes::splat(a.limbs[Rows]), first, second), ...);
  }

  template <std::size_t Lane>
  MPKARA_IFMA_INLINE static void add_row(Vector* low, Vector* high, Vector factor, Vector first, Vector second) {
    Vector moved[3] = {first, second};
    if constexpr (Lane != 0) {
      moved[0] = Lanes::template move_up<Lane>(first, Vector{});
      moved[1] = Lanes::template move_up<Lane>(second, first);
      moved[2] = Lanes::template move_up<Lane>(Vector{}, second);
    }
    constexpr std::size_t vectors = divide_up(count + Lane, 8);
    MPKARA_UNROLL(3) for (std::size_t i = 0; i < vectors; ++i) {
      low[i] = Lanes::add_low(low[i], factor, moved[i]);
      high[i] = Lanes::add_high(high[i], factor, moved[i]);
    }
  }

  // Every digit keeps its low bits and takes the high bits of the one below, all at once.
  MPKARA_IFMA_INLINE static void carry(Element& r, Vector first, Vector second) {
    const Vector low_bits = Lanes::splat(mask);
    const Vector wrapping = Lanes::template move_up<8 - in_second>((second >> width) << wrap_bits, Vector{});
    Lanes::store(r.limbs, (first & low_bits) + Lanes::template move_up<1>(first >> width, wrapping));
    Lanes::store(r.limbs + 8, Lanes::add_where(second_lanes, second & low_bits,
                                               Lanes::template move_up<1>(second >> width, first >> width)));
  }
};

}  // namespace mpkara::detail::inline MPKARA_ABI
