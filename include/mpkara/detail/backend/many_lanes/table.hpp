// Masked table reads with an index for each lane.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "../../base/config.hpp"
#include "../../base/word.hpp"
#include "../../limbs/table.hpp"
#include "../../ring/concept.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// A Reader of limbs/table.hpp, with an index for each lane. It counts each down, to -1 just after the wanted entry.
template <class Lanes, class Word>
struct LaneReader {
  using Vector = typename Lanes::Vector;
  static constexpr std::size_t words = sizeof(Vector) / sizeof(Word);

  Vector distance;

  // The barrier stops the compiler from turning the mask's use into a masked load, which might not touch the memory.
  MPKARA_INLINE void next_mask(Vector& mask) {
    const Vector before = distance;
    distance += ~std::uint64_t{0};
    mask = 0 - ((distance & ~before) >> 63U);
    Lanes::keep(mask);
  }

  MPKARA_INLINE static void gather(Vector& sum, const Word* p, const Vector& mask) {
    sum |= mask & *reinterpret_cast<const Vector*>(p);
  }
  MPKARA_INLINE static void store(Word* p, const Vector& sum) { *reinterpret_cast<Vector*>(p) = sum; }
};

// The numbers take the lanes in turn. It goes in equal pieces of up to nine vectors.
template <class Lanes, class Element, std::size_t Numbers>
MPKARA_INLINE void read_lanes(Element& r, const Element* table, std::size_t size, const PerLane<Limb, Numbers>& index) {
  using Word = std::remove_extent_t<decltype(Element::words)>;
  constexpr std::size_t words = sizeof(Element) / sizeof(Word);
  constexpr std::size_t vectors = sizeof(Element) / sizeof(typename Lanes::Vector);
  LaneReader<Lanes, Word> reader{};
  for (std::size_t i = 0; i < Lanes::count; ++i) reader.distance[i] = index.lane[i % Numbers];
  read_table<divide_up(vectors, divide_up(vectors, 9))>(r.words, words, EvenlySpaced<Word>{table, words}, size, reader);
}

}  // namespace mpkara::detail::inline MPKARA_ABI
