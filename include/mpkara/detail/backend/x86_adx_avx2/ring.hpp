// A ring for RSA's two primes that keeps both kinds of multiplier busy. One prime is in digits on the vector unit, and
// the other on limbs. Their rows take turns, and the core overlaps them.
#pragma once

#include <cstddef>

#include "../../base/config.hpp"
#include "../../base/cpu.hpp"
#include "../../base/wipe.hpp"
#include "../../base/word.hpp"
#include "../../limbs/table.hpp"
#include "../../ring/concept.hpp"
#include "../../ring/digit_ring.hpp"
#include "../../ring/modulus.hpp"
#include "../many_lanes/table.hpp"
#include "layout.hpp"
#include "strip_turns.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// Lane 0 is a DigitRing's, and lane 1 that of ScalarRing, which is a FullRadixRing. Each keeps the bound of its ring,
// which also takes numbers in and out.
template <class Lanes, class Rows, class ScalarRing>
class MixedRing {
  using Turns = StripTurns<Rows>;
  static constexpr std::size_t N = ScalarRing::limbs;
  static_assert(N == Turns::N);
  using VectorRing = DigitRing<RowLayout<Lanes, Rows>, N>;

 public:
  static constexpr std::size_t lanes = 2;
  static constexpr std::size_t limbs = N;
  // One frame holds what the rows of both spill.
  static constexpr std::size_t stack_bytes = VectorRing::stack_bytes + ScalarRing::stack_bytes;
  // Reading a table twice as large costs as much as it saves.
  static constexpr std::size_t widest_window = 4;

  struct Element {
    typename VectorRing::Element vector;
    typename ScalarRing::Element scalar;
  };
  using Input = PerLaneIn<const Limb*, lanes>;
  using Output = PerLaneIn<Limb*, lanes>;

  explicit MixedRing(const PerLane<Modulus, lanes>& moduli, Cpu cpu = {})
      : vector_(PerLane{moduli.lane[0]}), scalar_(PerLane{moduli.lane[1]}, cpu) {}

  void enter(Element& r, Input x) {
    vector_.enter(r.vector, {{x.lane[0]}});
    scalar_.enter(r.scalar, {{x.lane[1]}});
  }

  void one(Element& r) {
    vector_.one(r.vector);
    scalar_.one(r.scalar);
  }

  MPKARA_NOINLINE void multiply(Element& r, const Element& a, const Element& b) {
    vector_.multiply(r.vector, a.vector, b.vector, turns(r, a, b));
  }

  MPKARA_NOINLINE void square(Element& r, const Element& a) { vector_.square(r.vector, a.vector, turns(r, a, a)); }

  static void select(Element& r, const Element* table, std::size_t size, const PerLane<Limb, lanes>& index) {
    Lanes::template run<read_each>(r, table, size, index);
  }

  void leave(Output x, const Element& a) {
    vector_.leave({{x.lane[0]}}, a.vector);
    scalar_.leave({{x.lane[1]}}, a.scalar);
  }

  void leave_times(Output x, const Element& a, Input y) {
    vector_.leave_times({{x.lane[0]}}, a.vector, {{y.lane[0]}});
    scalar_.leave_times({{x.lane[1]}}, a.scalar, {{y.lane[1]}});
  }

 private:
  MPKARA_INLINE Turns turns(Element& r, const Element& a, const Element& b) {
    return {r.scalar.limbs, a.scalar.limbs, b.scalar.limbs, &scalar_.modulus(), t_.value};
  }

  MPKARA_INLINE static void read_each(Element& r, const Element* table, std::size_t size,
                                      const PerLane<Limb, lanes>& index) {
    read_part(r.vector.words, table->vector.words, size, index.lane[0]);
    read_part(r.scalar.limbs, table->scalar.limbs, size, index.lane[1]);
  }

  template <class Word, std::size_t Words>
  MPKARA_INLINE static void read_part(Word (&r)[Words], const Word* first, std::size_t size, Limb index) {
    const LaneReader<Lanes, Word> reader{{index, index, index, index}};
    read_table<Words / Lanes::count>(r, Words, EvenlySpaced<Word>{first, sizeof(Element) / sizeof(Word)}, size, reader);
  }

  VectorRing vector_;
  ScalarRing scalar_;
  Secret<Limb[2 * N]> t_;
};

}  // namespace mpkara::detail::inline MPKARA_ABI
