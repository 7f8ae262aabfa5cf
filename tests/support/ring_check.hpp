// Checks any Ring against the oracle, with a different modulus and different operands in each lane.
#pragma once

#include <array>
#include <cstddef>
#include <mpkara/detail/ring/concept.hpp>
#include <mpkara/detail/ring/modulus.hpp>
#include <vector>

#include "support/catch.hpp"
#include "support/oracle.hpp"

namespace mpkara::test {

// One number a lane, as limbs and as the oracle's.
template <class R>
struct LaneNumbers {
  std::array<Big, R::lanes> value;
  std::array<std::vector<detail::Limb>, R::lanes> limbs;

  explicit LaneNumbers(const auto& number_for_lane) {
    for (std::size_t i = 0; i < R::lanes; ++i) {
      value[i] = number_for_lane(i);
      limbs[i] = words_of<detail::Limb>(value[i], R::limbs);
    }
  }

  template <class Pointer = const detail::Limb*>
  detail::PerLane<Pointer, R::lanes> pointers() {
    detail::PerLane<Pointer, R::lanes> all{};
    for (std::size_t i = 0; i < R::lanes; ++i) all.lane[i] = limbs[i].data();
    return all;
  }
};

// `r_bits` is the ring's Montgomery radix, which lets operands be carry-heavy inside the ring as well as outside.
template <detail::Ring R>
void check_ring(std::size_t r_bits, std::size_t random_moduli = 1, std::size_t new_moduli_a_round = R::lanes) {
  constexpr std::size_t bits = R::limbs * detail::limb_bits;
  CAPTURE(bits, R::lanes);
  Operands operands(bits);
  const Big top = power_of_two(bits - 1);
  std::vector<Big> moduli = {(2 * top) - 1, top + 1, 3, operands.carry_heavy(bits) | top | 1};
  for (std::size_t i = 0; i < random_moduli; ++i) moduli.push_back(operands.random(bits) | 3);
  const auto values = operands.mixed(bits, 1);

  for (std::size_t round = 0; round < moduli.size(); round += new_moduli_a_round) {
    LaneNumbers<R> m([&](std::size_t i) { return moduli[(round + i) % moduli.size()]; });
    LaneNumbers<R> r_squared([&](std::size_t i) { return power_of_two(2 * bits) % m.value[i]; });
    LaneNumbers<R> r_inverse([&](std::size_t i) { return power_modulo((m.value[i] + 1) / 2, r_bits, m.value[i]); });
    std::array<detail::Limb, R::lanes> inverse{};
    detail::PerLane<detail::Modulus, R::lanes> views{};
    for (std::size_t i = 0; i < R::lanes; ++i) {
      inverse[i] = detail::negative_inverse(m.limbs[i][0]);
      views.lane[i] = {m.limbs[i].data(), r_squared.limbs[i].data(), &inverse[i]};
    }
    R ring(views);

    for (std::size_t turn = 0; turn < values.size(); ++turn) {
      LaneNumbers<R> a([&](std::size_t i) { return values[(turn + i) % values.size()]; });
      LaneNumbers<R> b([&](std::size_t i) { return a.value[i] * r_inverse.value[i] % m.value[i]; });
      LaneNumbers<R> out([](std::size_t) { return 0; });
      const auto require_out = [&](const auto& expected) {
        for (std::size_t i = 0; i < R::lanes; ++i) {
          REQUIRE(big_from_words(out.limbs[i].data(), R::limbs) == expected(a.value[i], b.value[i], i) % m.value[i]);
        }
      };

      typename R::Element table[4];
      ring.one(table[0]);
      ring.enter(table[1], a.pointers());
      ring.enter(table[2], b.pointers());
      table[3] = table[2];
      ring.square(table[3], table[3]);
      ring.multiply(table[3], table[3], table[1]);
      ring.square(table[3], table[3]);
      ring.leave_times(out.template pointers<detail::Limb*>(), table[3], b.pointers());
      require_out([](const Big& x, const Big& y, std::size_t) { return x * x * y * y * y * y * y; });

      detail::PerLane<detail::Limb, R::lanes> index{};
      for (std::size_t i = 0; i < R::lanes; ++i) index.lane[i] = static_cast<detail::Limb>((turn + i) % 3);
      ring.select(table[3], table, 3, index);
      ring.leave(out.template pointers<detail::Limb*>(), table[3]);
      require_out([&](const Big& x, const Big& y, std::size_t i) { return std::array{Big(1), x, y}[(turn + i) % 3]; });
    }
  }
}

}  // namespace mpkara::test
