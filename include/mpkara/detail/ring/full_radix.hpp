// Montgomery arithmetic over any kernel: separated (Seo et al., section 4.3), unless the kernel is a fused one.
#pragma once

#include <cstddef>

#include "../base/call.hpp"
#include "../base/config.hpp"
#include "../base/cpu.hpp"
#include "../base/wipe.hpp"
#include "../base/word.hpp"
#include "../kernel/concept.hpp"
#include "../limbs/modular.hpp"
#include "../limbs/table.hpp"
#include "concept.hpp"
#include "modulus.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// Bound: elements are below R, and not always below m. For t below R^2, (t + qm) / R is below R + m, so subtracting m
// when it overflows is enough, and no comparison is needed. This is the paper's incomplete reduction.
template <Kernel K, std::size_t N, class Tables = PlainTables>
class FullRadixRing : Tables {
  static constexpr std::size_t separated_words = (2 * N) + K::template scratch_words<N>;

 public:
  static constexpr std::size_t lanes = 1;
  static constexpr std::size_t limbs = N;

  // Products and squares take the first. With a fused kernel, the other steps also take a whole product's room.
  static constexpr std::size_t product_stack_bytes = stack_bytes_of<K, N>();
  static constexpr std::size_t stack_bytes =
      product_stack_bytes + (FusedKernel<K> ? separated_words * sizeof(Limb) : 0);

  static constexpr Multipliers multipliers = ScalarKernel<K> ? Multipliers::scalar : Multipliers::any;

  struct Element {
    Limb limbs[N];
  };
  using Input = PerLane<const Limb*, 1>;
  using Output = PerLane<Limb*, 1>;

  constexpr explicit FullRadixRing(const PerLane<Modulus, 1>& modulus, Cpu cpu = {})
      : Tables(cpu), m_(modulus.lane[0]) {}

  [[nodiscard]] constexpr const Modulus& modulus() const { return m_; }

  constexpr void enter(Element& r, Input x) { multiply(r.limbs, x.lane[0], m_.r_squared); }
  constexpr void one(Element& r) { divide_by_r(r.limbs, m_.r_squared); }
  constexpr void multiply(Element& r, const Element& a, const Element& b) { multiply(r.limbs, a.limbs, b.limbs); }
  constexpr void square(Element& r, const Element& a) { square(r.limbs, a.limbs); }
  constexpr void leave(Output x, const Element& a) { divide_by_r(x.lane[0], a.limbs); }
  constexpr void leave_times(Output x, const Element& a, Input y) { multiply_reduced(x.lane[0], a.limbs, y.lane[0]); }

  constexpr void select(Element& r, const Element* table, std::size_t size, const PerLane<Limb, 1>& index) const {
    Tables::template read<N>(r.limbs, table, size, index.lane[0]);
  }

  // The rest works on plain limbs, for the steps around an exponentiation. r may be any operand.

  // r = ab / R, below R.
  MPKARA_NOINLINE constexpr void multiply(Limb* r, const Limb* a, const Limb* b) {
    if constexpr (FusedKernel<K>) {
      K::template montgomery_multiply<N>(r, a, b, m_.value, *m_.inverse, product());
    } else {
      K::template multiply<N>(product(), a, b, product() + (2 * N));
      reduce(r, product());
    }
  }

  MPKARA_NOINLINE constexpr void square(Limb* r, const Limb* a)
    requires(!FusedKernel<K>)
  {
    K::template square<N>(product(), a, product() + (2 * N));
    reduce(r, product());
  }

  MPKARA_INLINE constexpr void square(Limb* r, const Limb* a)
    requires FusedKernel<K>
  {
    multiply(r, a, a);
  }

  // r = ab / R, fully reduced. b is below m, which keeps the quotient below 2m.
  constexpr void multiply_reduced(Limb* r, const Limb* a, const Limb* b) {
    if constexpr (subtracts_once) {
      K::template multiply<N>(product(), a, b, product() + (2 * N));
      reduce_fully(r);
    } else {
      multiply(r, a, b);
      reduce_once<N>(r, 0, m_.value, product());
    }
  }

  constexpr void square_reduced(Limb* r, const Limb* a) {
    if constexpr (subtracts_once) {
      K::template square<N>(product(), a, product() + (2 * N));
      reduce_fully(r);
    } else {
      square(r, a);
      reduce_once<N>(r, 0, m_.value, product());
    }
  }

  // r = a / R, fully reduced: the quotient is at most m.
  constexpr void divide_by_r(Limb* r, const Limb* a) {
    reduce_copy<N>(r, a);
    reduce_once<N>(r, 0, m_.value, product());
  }

  // r = a / R, below R, for a of up to 2N limbs.
  template <std::size_t Size>
  constexpr void reduce_copy(Limb* r, const Limb* a) {
    with_separated_room([&](Limb* room) {
      copy<2 * N, Size>(room, a);
      reduce(r, room);
    });
  }

  // The same for 2N limbs that it may destroy.
  constexpr void reduce_product(Limb* r, Limb* t) {
    if constexpr (separated_words == 2 * N) {
      reduce(r, t);
    } else {
      reduce_copy<2 * N>(r, t);
    }
  }

  // r[0..2N) = ab, not reduced. Here r is no operand.
  constexpr void plain_product(Limb* r, const Limb* a, const Limb* b) {
    with_separated_room([&](Limb* room) { K::template multiply<N>(r, a, b, room); });
  }

  constexpr void add(Limb* r, const Limb* a, const Limb* b) { add_modulo<N>(r, a, b, m_.value, product()); }
  constexpr void subtract(Limb* r, const Limb* a, const Limb* b) { subtract_modulo<N>(r, a, b, m_.value, product()); }

 private:
  // Only on the AVR does a second subtraction cost enough to be worth code of its own.
  static constexpr bool subtracts_once = has_avr && !FusedKernel<K>;

  static consteval std::size_t work_words() {
    if constexpr (FusedKernel<K>) return K::template fused_words<N>;
    return separated_words;
  }

  constexpr Limb* product() { return work_.value; }

  // A fused kernel needs a whole product's room only for the rare steps, so the ring does not keep it.
  MPKARA_INLINE constexpr void with_separated_room(const auto& step) {
    if constexpr (FusedKernel<K>) {
      in_own_room(step);
    } else {
      step(product());
    }
  }

  MPKARA_NOINLINE static constexpr void in_own_room(const auto& step) {
    Secret<Limb[separated_words]> room;
    step(room.value);
  }

  // r = t / R, below R. t has 2N limbs, and the kernel's scratch follows it.
  MPKARA_NOINLINE constexpr void reduce(Limb* r, Limb* t) {
    const Limb overflow = K::template reduce<N>(t, m_.value, *m_.inverse, t + (2 * N));
    MPKARA_CHECK_BOUND(overflow <= 1);
    subtract_overflow<N>(r, t + N, overflow, m_.value, t);
  }

  // r = the product / R, fully reduced, where that quotient is below 2m.
  MPKARA_NOINLINE constexpr void reduce_fully(Limb* r) {
    Limb* const t = product();
    subtract_if_fits<N>(r, t + N, K::template reduce<N>(t, m_.value, *m_.inverse, t + (2 * N)), m_.value);
  }

  Modulus m_;
  Secret<Limb[work_words()]> work_;
};

// Makes a FullRadixRing for a few steps outside an exponentiation, in the caller's frame.
template <class R>
MPKARA_ALWAYS_INLINE constexpr R ring_for_steps(Call auto call, const Modulus& m) {
  call.pause();
  call.cover_stack(R::stack_bytes);
  return R(PerLane{m}, call.cpu());
}

}  // namespace mpkara::detail::inline MPKARA_ABI
