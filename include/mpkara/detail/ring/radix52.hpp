// Rings in radix B = 2^52, for AVX-512 IFMA.
#pragma once

#include <cstddef>
#include <cstdint>

#include "../base/wipe.hpp"
#include "../base/word.hpp"
#include "../kernel/concept.hpp"
#include "../kernel/digits52.hpp"
#include "../kernel/fold52.hpp"
#include "../kernel/tiles52.hpp"
#include "../limbs/modular.hpp"
#include "../limbs/shift.hpp"
#include "concept.hpp"
#include "modulus.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

constexpr std::size_t wide_digits(std::size_t limbs, std::size_t numbers) {
  return round_up(divide_up((limbs * limb_bits) + 5, digit_bits), 8 / numbers);
}

constexpr std::size_t wide_r_bits(std::size_t limbs, std::size_t numbers) {
  return (wide_digits(limbs, numbers) + 1) * digit_bits;
}

// One or two numbers whose digits run across the lanes.
// Bound: elements are below 32m, which fits the digits. Then ab / R is below m, and a product below 19m.
template <class Lanes, std::size_t Numbers, std::size_t N>
struct WideLayout {
  static constexpr std::size_t lanes = Numbers;
  static constexpr std::size_t excess_bits = 5;
  static constexpr std::size_t digits = wide_digits(N, Numbers);
  static constexpr std::size_t r_bits = wide_r_bits(N, Numbers);
  static constexpr std::size_t vectors = digits * Numbers / 8;

  Fold52<Lanes, Numbers, vectors> kernel;

  Digits<vectors>& modulus() { return kernel.modulus; }
  Digits<1>& inverse() { return kernel.inverse; }
  void prepare() { kernel.prepare(); }

  template <bool Square>
  void multiply(Digits<vectors>& r, const Digits<vectors>& a, const Digits<vectors>& b) const {
    kernel.template multiply<Square>(r, a, b);
  }
};

constexpr std::size_t batch_digits(std::size_t limbs) {
  return round_up(divide_up((limbs * limb_bits) + 2, digit_bits), tile_digits);
}

// Eight numbers, one in each lane.
// Bound: elements are below 2m, and R is at least 4m, so a product is below 2m again.
template <class Lanes, std::size_t N>
struct BatchLayout {
  static constexpr std::size_t lanes = 8;
  static constexpr std::size_t digits = batch_digits(N);
  static constexpr std::size_t r_bits = digits * digit_bits;
  static constexpr std::size_t vectors = digits;
  static constexpr std::size_t excess_bits = 1;

  Digits<vectors> m;
  Digits<1> m_inverse;
  Digits<2 * vectors> t;

  Digits<vectors>& modulus() { return m; }
  Digits<1>& inverse() { return m_inverse; }
  void prepare() {}

  template <bool Square>
  void multiply(Digits<vectors>& r, const Digits<vectors>& a, const Digits<vectors>& b) {
    constexpr std::size_t tiles = digits / tile_digits;
    if constexpr (Square) {
      Tiles52<Lanes>::square(t.words, a.words, tiles);
    } else {
      Tiles52<Lanes>::multiply(t.words, a.words, b.words, tiles);
    }
    Tiles52<Lanes>::reduce(r.words, t.words, m.words, m_inverse.words, tiles);
  }
};

// In both layouts, digit j of number i is word j * lanes + i. Elements are below 2^excess_bits times the modulus.
template <class Lanes, class Layout, std::size_t N>
class Radix52Ring {
 public:
  static constexpr std::size_t lanes = Layout::lanes;
  static constexpr std::size_t limbs = N;

  using Element = Digits<Layout::vectors>;
  using Input = PerLane<const Limb*, lanes>;
  using Output = PerLane<Limb*, lanes>;

  static constexpr std::size_t frame_bytes = (2 * kernel_frame_bytes) + ((lanes == 8 ? 1 : 9) * sizeof(Element));

  explicit Radix52Ring(const PerLane<Modulus, lanes>& moduli) : moduli_(moduli) {
    with_wiped_frames<frame_bytes>([&] {
      Input value;
      for (std::size_t i = 0; i < lanes; ++i) value.lane[i] = moduli.lane[i].value;
      for (std::size_t i = 0; i < 8; ++i) layout().inverse().words[i] = inverse_digit(moduli.lane[i % lanes]);
      read(layout().modulus(), value);
      layout().prepare();
      if (lanes == 1 && moduli.lane[0].wide_r_squared != nullptr) {
        read(state_.value.r_squared, {{moduli.lane[0].wide_r_squared}});
      } else {
        derive_r_squared();
      }
    });
  }

  Radix52Ring(const Radix52Ring&) = delete;
  Radix52Ring& operator=(const Radix52Ring&) = delete;
  ~Radix52Ring() { Lanes::wipe_registers(); }

  void enter(Element& r, Input x) { multiply(r, state_.value.r_squared, read(state_.value.spare, x)); }
  void one(Element& r) { multiply(r, state_.value.r_squared, power_of_two(0)); }
  void multiply(Element& r, const Element& a, const Element& b) { layout().template multiply<false>(r, a, b); }
  void square(Element& r, const Element& a) { layout().template multiply<true>(r, a, a); }

  void leave(Output x, const Element& a) {
    power_of_two(excess_bits);
    write_product(x, a);
  }

  void leave_times(Output x, const Element& a, Input y) {
    State& state = state_.value;
    for (std::size_t i = 0; i < lanes; ++i) {
      copy<N + 1, N>(state.value, y.lane[i]);
      shift_left(state.value, state.value, N + 1, excess_bits);
      digits_from_limbs(state.spare.words + i, Layout::digits, lanes, state.value, N + 1);
    }
    write_product(x, a);
  }

  MPKARA_IFMA MPKARA_NOINLINE static void select(Element& r, const Element* table, std::size_t size,
                                                 const PerLane<Limb, lanes>& index) {
    using Vector = typename Lanes::Vector;
    Digits<1> indices;
    for (std::size_t i = 0; i < 8; ++i) indices.words[i] = index.lane[i % lanes];
    const Vector wanted = Lanes::load(indices.words);
    constexpr std::size_t group = Layout::vectors <= 10 ? Layout::vectors : 10;
    for (std::size_t first = 0; first < Layout::vectors; first += group) {
      const std::size_t start = 8 * (first + group < Layout::vectors ? first : Layout::vectors - group);
      Vector chosen[group] = {};
      Vector position{};
      for (std::size_t entry = 0; entry < size; ++entry, position = position + Lanes::splat(1)) {
        const Vector mask = Lanes::ones_if_equal(position, wanted);
        MPKARA_EACH_VECTOR for (std::size_t i = 0; i < group; ++i) {
          chosen[i] = chosen[i] | (mask & Lanes::load(table[entry].words + start + (8 * i)));
        }
      }
      MPKARA_EACH_VECTOR for (std::size_t i = 0; i < group; ++i) Lanes::store(r.words + start + (8 * i), chosen[i]);
    }
  }

 private:
  static constexpr std::size_t excess_bits = Layout::excess_bits;

  struct State {
    Layout layout;
    Element r_squared, spare;
    Limb value[N + 1], scratch[N];
  };

  Layout& layout() { return state_.value.layout; }

  // A Newton step widens the inverse, which a 32-bit limb would leave too short.
  static std::uint64_t inverse_digit(const Modulus& m) {
    std::uint64_t lowest = 0;
    digits_from_limbs(&lowest, 1, 1, m.value, N);
    return *m.inverse * (2 + (lowest * *m.inverse));
  }

  static const Element& read(Element& r, Input x) {
    for (std::size_t i = 0; i < lanes; ++i) digits_from_limbs(r.words + i, Layout::digits, lanes, x.lane[i], N);
    return r;
  }

  // Not in Montgomery form.
  const Element& power_of_two(std::size_t exponent) {
    Element& r = state_.value.spare;
    r = {};
    for (std::size_t i = 0; i < lanes; ++i) {
      r.words[(lanes * (exponent / digit_bits)) + i] = std::uint64_t{1} << (exponent % digit_bits);
    }
    return r;
  }

  // The modulus comes with F^2 for the full radix F. Squaring gives F^4 / R, and a product with (R / F)^4 gives R^2.
  // For narrow numbers that power of two would not fit the digits, so doublings of F^2 take over part of it.
  void derive_r_squared() {
    constexpr std::size_t wanted = 4 * (Layout::r_bits - (N * limb_bits));
    constexpr std::size_t largest = (Layout::digits * digit_bits) - 2;
    constexpr std::size_t doublings = wanted > largest ? (wanted - largest) / 2 : 0;
    State& state = state_.value;
    for (std::size_t i = 0; i < lanes; ++i) {
      copy<N>(state.value, moduli_.lane[i].r_squared);
      for (std::size_t done = 0; done != doublings; ++done) {
        add_modulo<N>(state.value, state.value, state.value, moduli_.lane[i].value, state.scratch);
      }
      digits_from_limbs(state.r_squared.words + i, Layout::digits, lanes, state.value, N);
    }
    square(state.r_squared, state.r_squared);
    multiply(state.r_squared, state.r_squared, power_of_two(wanted - (2 * doublings)));
  }

  // `spare` holds y * 2^excess_bits. Its product with a is up to 2^excess_bits times too large, and a Montgomery step
  // of that many bits brings it below 2m while it takes the factor off again.
  void write_product(Output x, const Element& a) {
    State& state = state_.value;
    multiply(state.spare, a, state.spare);
    for (std::size_t i = 0; i < lanes; ++i) {
      const Modulus& m = moduli_.lane[i];
      Limb* const value = state.value;
      limbs_from_digits(value, N + 1, state.spare.words + i, Layout::digits, lanes);
      const Limb quotient = (value[0] * *m.inverse) & ((Limb{1} << excess_bits) - 1);
      Limb carry = 0;
      Limb below = multiply_add(m.value[0], quotient, value[0], carry);
      for (std::size_t j = 1; j <= N; ++j) {
        const Limb limb = multiply_add(j < N ? m.value[j] : 0, quotient, value[j], carry);
        x.lane[i][j - 1] = (below >> excess_bits) | (limb << (limb_bits - excess_bits));
        below = limb;
      }
      reduce_once<N>(x.lane[i], below >> excess_bits, m.value, state.scratch);
    }
  }

  PerLane<Modulus, lanes> moduli_;
  Secret<State> state_;
};

template <std::size_t Numbers, std::size_t N, class Lanes = Lanes52>
using WideRing = Radix52Ring<Lanes, WideLayout<Lanes, Numbers, N>, N>;

template <std::size_t N, class Lanes = Lanes52>
using BatchRing = Radix52Ring<Lanes, BatchLayout<Lanes, N>, N>;

}  // namespace mpkara::detail::inline MPKARA_ABI
