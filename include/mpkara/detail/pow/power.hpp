// An exponentiation is a state with a step, and a step is about one modular product. So whoever runs the loop decides
// what happens between steps: here it calls the hook, and another loop could return to its caller.
#pragma once

#include <concepts>
#include <cstddef>

#include "../base/call.hpp"
#include "../base/config.hpp"
#include "../base/word.hpp"
#include "../ring/concept.hpp"
#include "../ring/modulus.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// One exponent for each of Count numbers. Each is below 2^bits, and `bits` is public.
template <std::size_t Count>
struct Exponents {
  const Limb* value[Count];
  std::size_t bits;
};

// A Power works on a ring of its RingType. The limbs of its base and its exponent must outlive it.
// It wipes what it holds.
//   Power(ring, base, exponent)   starts; `base` has a number for each lane
//   done()                        whether no step is left
//   step(ring)
//   finish(ring, result)          result = base^exponent in each lane, fully reduced; result may be base
//   stack_bytes                   how much stack below their caller those may leave secrets in
template <class P>
concept Power = Ring<typename P::RingType> && requires(P power, typename P::RingType ring) {
  { power.done() } -> std::same_as<bool>;
  power.step(ring);
  { P::stack_bytes } -> std::convertible_to<std::size_t>;
};

// What every Power has in common.
template <Ring R>
struct PowerOn {
  using RingType = R;
  static constexpr std::size_t stack_bytes = R::stack_bytes;
};

template <Ring R>
using Bases = PerLaneIn<const Limb*, R::lanes>;
template <Ring R>
using Results = PerLaneIn<Limb*, R::lanes>;

// Runs a Power from start to finish. Its `finish` may take a factor too.
template <Power P, class R = typename P::RingType>
MPKARA_INLINE constexpr void raise_on(Call auto call, R& ring, Results<R> result, Bases<R> base, const auto& exponent,
                                      const auto&... factor) {
  call.cover_stack(P::stack_bytes);
  call.pause();
  P power(ring, base, exponent);
  while (!power.done()) {
    call.pause();
    power.step(ring);
  }
  power.finish(ring, result, factor...);
}

// result = base^exponent modulo m. Out of line, so that the table is on the stack only while it is in use.
template <Power P>
MPKARA_NOINLINE MPKARA_COLD constexpr void raise_to(Limb* result, const Limb* base, const Modulus& m,
                                                    const Exponents<1>& exponent, Call auto call) {
  typename P::RingType ring{PerLane{m}, call.cpu()};
  raise_on<P>(call, ring, {{result}}, {{base}}, exponent);
}

// Raises each of the Count numbers in x to its own exponent, in place, and as many at a time as the ring has lanes.
template <Power P, std::size_t Count>
MPKARA_NOINLINE MPKARA_COLD void raise_each(Call auto call, Limb* x, const Modulus (&moduli)[Count],
                                            const Exponents<Count>& exponents) {
  using R = typename P::RingType;
  for (std::size_t first = 0; first < Count; first += R::lanes) {
    PerLane<Modulus, R::lanes> modulus;
    PerLane<Limb*, R::lanes> result;
    PerLane<const Limb*, R::lanes> base;
    Exponents<R::lanes> exponent{{}, exponents.bits};
    for (std::size_t i = 0; i < R::lanes; ++i) {
      modulus.lane[i] = moduli[first + i];
      base.lane[i] = result.lane[i] = x + ((first + i) * R::limbs);
      exponent.value[i] = exponents.value[first + i];
    }
    R ring(modulus, call.cpu());
    raise_on<P>(call, ring, result, base, exponent);
  }
}

}  // namespace mpkara::detail::inline MPKARA_ABI
