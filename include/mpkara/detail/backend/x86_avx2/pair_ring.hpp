// A ring for RSA's two primes on the four lanes of AVX2, for a single private operation.
#pragma once

#include <cstddef>
#include <cstdint>

#include "../../base/config.hpp"
#include "../../base/stack.hpp"
#include "../../base/wipe.hpp"
#include "../../base/word.hpp"
#include "../../limbs/copy.hpp"
#include "../../ring/concept.hpp"
#include "../../ring/digit_ring.hpp"
#include "../../ring/modulus.hpp"
#include "../many_lanes/conversion.hpp"
#include "../many_lanes/table.hpp"
#include "pair_product.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// Bound: elements are below 8m, and R is at least 16m. So ab / R is at most 4m, and a product below 8m again.
template <class Lanes, std::size_t N>
class PairLayout {
  using Vector = typename Lanes::Vector;

 public:
  static constexpr std::size_t lanes = 2;
  static constexpr std::size_t width = lane_digit_bits;
  static constexpr std::size_t digits = round_up(divide_up((N * limb_bits) + 4, width), strip_digits);
  static constexpr std::size_t r_bits = digits * width;
  static constexpr std::size_t excess_bits = 3;
  static_assert(r_bits >= (N * limb_bits) + excess_bits + 1);
  // Reading a table twice as large costs as much as it saves.
  static constexpr std::size_t widest_window = 4;
  // A strip's registers may all be spilled, beside the next strip's digits.
  static constexpr std::size_t stack_bytes = leaf_stack_bytes + ((16 + strip_digits) * sizeof(Vector));

  struct Element {
    alignas(sizeof(Vector)) std::uint64_t words[digits * lanes];
  };

  static constexpr std::size_t word_of(std::size_t digit, std::size_t lane) { return (digit * lanes) + lane; }

  static void read(Element& r, std::size_t lane, const Limb* a, std::size_t size) {
    lane_from_limbs<PairLayout>(r.words, lane, a, size);
  }
  static void write(Limb* r, std::size_t size, const Element& a, std::size_t lane) {
    limbs_from_lane<PairLayout>(r, size, a.words, lane);
  }

  void prepare(const Element& modulus, const PerLane<Modulus, lanes>& moduli) {
    m_ = modulus;
    for (std::size_t i = 0; i < Lanes::count; ++i) {
      for (std::size_t j = 0; j < strip_digits; ++j) reducer_.lowest[j][i] = modulus.words[word_of(j, i % lanes)];
      reducer_.inverse[i] = *moduli.lane[i % lanes].inverse & lane_digit_mask;
    }
    for (std::size_t i = 0; i < lanes; ++i) {
      Secret<Limb[N + 1]> fold;
      set_zero<N + 1>(fold.value);
      fold.value[0] = 1;
      for (std::size_t j = 0; j < strip_digits; ++j) divide_by_power_of_two(fold.value, N, moduli.lane[i], width);
      read(fold_, i, fold.value, N);
    }
  }

  template <bool Square>
  void multiply(Element& r, const Element& a, const Element& b) {
    if constexpr (Square) {
      Lanes::template run<Product::square>(t_, vectors(a));
    } else {
      Lanes::template run<Product::multiply>(t_, vectors(a), vectors(b));
    }
    Lanes::template run<Product::reduce>(reinterpret_cast<Vector*>(r.words), t_, vectors(m_), vectors(fold_), reducer_);
  }

  static void select(Element& r, const Element* table, std::size_t size, const PerLane<Limb, lanes>& index) {
    Lanes::template run<read_lanes<Lanes, Element, lanes>>(r, table, size, index);
  }

  static void wipe_registers() { Lanes::wipe_registers(); }

 private:
  using Product = PairProduct<Lanes, digits>;

  static const Vector* vectors(const Element& a) { return reinterpret_cast<const Vector*>(a.words); }

  Element m_, fold_;
  alignas(sizeof(Vector)) typename Product::Reducer reducer_;
  alignas(sizeof(Vector)) Vector t_[digits];
};

template <class Lanes, std::size_t N>
using PairRing = DigitRing<PairLayout<Lanes, N>, N>;

}  // namespace mpkara::detail::inline MPKARA_ABI
