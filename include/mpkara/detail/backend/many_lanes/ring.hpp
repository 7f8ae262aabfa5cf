// A ring with a number in each 64-bit lane, on digits of 29 bits, for batches on AVX2 and AVX-512.
#pragma once

#include <cstddef>
#include <cstdint>

#include "../../base/config.hpp"
#include "../../base/stack.hpp"
#include "../../base/word.hpp"
#include "../../ring/concept.hpp"
#include "../../ring/digit_ring.hpp"
#include "../../ring/modulus.hpp"
#include "conversion.hpp"
#include "product.hpp"
#include "table.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

constexpr std::size_t lane_digits(std::size_t limbs) {
  return round_up(divide_up((limbs * limb_bits) + 2, lane_digit_bits), strip_digits);
}

// A number has at least two strips. The widest numbers on eight lanes would not fit a batch's stack.
template <class Lanes>
constexpr bool fills_lane_ring(std::size_t limbs) {
  return lane_digits(limbs) > strip_digits && lane_digits(limbs) * Lanes::count <= 1728;
}

// Beyond what LaneProduct asks for, Lanes has a `count`, wipe_registers(), and run(work), which calls the work in a
// function that may use its instructions.
// Bound: elements are below 2m, and R is at least 4m, so a product is below 2m again.
template <class Lanes, std::size_t N>
class LaneLayout {
  using Vector = typename Lanes::Vector;

 public:
  static constexpr std::size_t lanes = Lanes::count;
  static constexpr std::size_t width = lane_digit_bits;
  static constexpr std::size_t digits = lane_digits(N);
  static constexpr std::size_t r_bits = digits * width;
  static constexpr std::size_t excess_bits = 1;
  static_assert(r_bits >= (N * limb_bits) + 2);
  // A strip and its temporaries are up to 24 vectors, which may all lie in memory.
  static constexpr std::size_t stack_bytes = leaf_stack_bytes + (24 * sizeof(Vector));

  struct Element {
    alignas(sizeof(Vector)) std::uint32_t words[digits * lanes];
  };

  static constexpr std::size_t word_of(std::size_t digit, std::size_t lane) {
    return (2 * ((digit / 2 * lanes) + lane)) + (digit % 2);
  }

  static void read(Element& r, std::size_t lane, const Limb* a, std::size_t size) {
    lane_from_limbs<LaneLayout>(r.words, lane, a, size);
  }
  static void write(Limb* r, std::size_t size, const Element& a, std::size_t lane) {
    limbs_from_lane<LaneLayout>(r, size, a.words, lane);
  }

  void prepare(const Element& modulus, const PerLane<Modulus, lanes>& moduli) {
    m_ = modulus;
    for (std::size_t i = 0; i < lanes; ++i) {
      for (std::size_t j = 0; j < strip_digits; ++j) reducer_.lowest[j][i] = modulus.words[word_of(j, i)];
      reducer_.inverse[i] = *moduli.lane[i].inverse & lane_digit_mask;
    }
  }

  template <bool Square>
  void multiply(Element& r, const Element& a, const Element& b) {
    if constexpr (Square) {
      Lanes::template run<Product::square>(t_, vectors(a));
    } else {
      Lanes::template run<Product::multiply>(t_, vectors(a), vectors(b));
    }
    Lanes::template run<Product::reduce>(reinterpret_cast<Vector*>(r.words), t_, vectors(m_), reducer_);
  }

  static void select(Element& r, const Element* table, std::size_t size, const PerLane<Limb, lanes>& index) {
    Lanes::template run<read_lanes<Lanes, Element, lanes>>(r, table, size, index);
  }

  static void wipe_registers() { Lanes::wipe_registers(); }

 private:
  using Product = LaneProduct<Lanes, digits>;

  static const Vector* vectors(const Element& a) { return reinterpret_cast<const Vector*>(a.words); }

  Element m_;
  alignas(sizeof(Vector)) typename Product::Reducer reducer_;
  alignas(sizeof(Vector)) Vector t_[2 * digits];
};

template <class Lanes, std::size_t N>
using LaneRing = DigitRing<LaneLayout<Lanes, N>, N>;

}  // namespace mpkara::detail::inline MPKARA_ABI
