// One number of 1024 bits on the four lanes of AVX2, as DigitRing takes it. Its products run a StripTurns beside them.
// MixedRing reads the tables.
#pragma once

#include <cstddef>
#include <cstdint>

#include "../../base/config.hpp"
#include "../../base/stack.hpp"
#include "../../base/wipe.hpp"
#include "../../base/word.hpp"
#include "../../limbs/copy.hpp"
#include "../../ring/concept.hpp"
#include "../../ring/modulus.hpp"
#include "../many_lanes/conversion.hpp"
#include "../many_lanes/steps.hpp"
#include "row_product.hpp"
#include "strip_turns.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// Bound: elements are below 8m, and R is at least 16m. So ab / R is at most 4m, and a product below 8m again.
template <class Lanes, class Rows>
class RowLayout {
  using Vector = typename Lanes::Vector;
  using Product = RowProduct<Lanes>;
  using Turns = StripTurns<Rows>;
  static constexpr std::size_t N = Turns::N;

 public:
  static constexpr std::size_t lanes = 1;
  static constexpr std::size_t width = lane_digit_bits;
  static constexpr std::size_t digits = Product::D;
  static constexpr std::size_t r_bits = digits * width;
  static constexpr std::size_t excess_bits = 3;
  static_assert(r_bits >= (N * limb_bits) + excess_bits + 1);
  // A product's columns may all be spilled.
  static constexpr std::size_t stack_bytes = leaf_stack_bytes + (2 * Product::V * sizeof(Vector));

  struct Element {
    alignas(sizeof(Vector)) std::uint64_t words[digits];
  };

  static constexpr std::size_t word_of(std::size_t digit, std::size_t /*lane*/) { return digit; }

  static void read(Element& r, std::size_t lane, const Limb* a, std::size_t size) {
    lane_from_limbs<RowLayout>(r.words, lane, a, size);
  }
  static void write(Limb* r, std::size_t size, const Element& a, std::size_t lane) {
    limbs_from_lane<RowLayout, true>(r, size, a.words, lane);
  }

  void prepare(const Element& modulus, const PerLane<Modulus, lanes>& moduli) {
    m_ = fold_ = room_ = {};
    for (std::size_t j = 0; j < digits; ++j) m_.words[Product::G + j] = modulus.words[j];
    for (std::size_t i = 0; i < Lanes::count; ++i) {
      for (std::size_t j = 0; j < Product::G; ++j) reducer_.lowest[j][i] = modulus.words[j];
      reducer_.inverse[i] = *moduli.lane[0].inverse;
    }
    Secret<Limb[N + 1]> fold;
    set_zero<N + 1>(fold.value);
    fold.value[0] = 1;
    for (std::size_t j = 0; j < Product::G; ++j) divide_by_power_of_two(fold.value, N, moduli.lane[0], width);
    lane_from_limbs<RowLayout>(fold_.words + Product::G, 0, fold.value, N);
  }

  template <bool Square>
  void multiply(Element& r, const Element& a, const Element& b, const Turns& turns) {
    Lanes::template run<take_turns<Square>>(*this, r, a, b, turns);
  }

  // For entering and leaving, which are not worth code of their own. The turns work on zeros.
  template <bool Square>
  void multiply(Element& r, const Element& a, const Element& b) {
    Limb zeros[3 * N] = {};
    const Modulus none{zeros, zeros, zeros};
    multiply<Square>(r, a, b, {zeros, zeros, zeros, &none, zeros + N});
  }

  static void wipe_registers() { Lanes::wipe_registers(); }

 private:
  template <bool Square>
  MPKARA_INLINE static void take_turns(RowLayout& self, Element& r, const Element& a, const Element& b,
                                       const Turns& turns) {
    if constexpr (Square) {
      Product::square(self.t_, a.words, self.room_, turns.square());
    } else {
      Product::multiply(self.t_, a.words, b.words, self.room_, turns.product());
    }
    Product::reduce(r.words, self.t_, self.m_, self.fold_, self.reducer_, turns.reduction());
  }

  typename Product::Operand m_, fold_, room_;
  alignas(sizeof(Vector)) typename Product::Reducer reducer_;
  alignas(sizeof(Vector)) Vector t_[2 * Product::V];
};

}  // namespace mpkara::detail::inline MPKARA_ABI
