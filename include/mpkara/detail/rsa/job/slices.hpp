// An exponentiation that returns to its caller after every few products.
#pragma once

#include <cstddef>
#include <new>

#include "../../../tuning.hpp"
#include "../../base/call.hpp"
#include "../../base/config.hpp"
#include "../../base/slice.hpp"
#include "../../base/word.hpp"
#include "../../plan/job.hpp"
#include "../../pow/power.hpp"
#include "../../ring/full_radix.hpp"
#include "../../ring/modulus.hpp"
#include "deferring_ring.hpp"

namespace mpkara::detail {

// Room for a SlicedPower whose numbers have so many limbs in all. Its type depends on the flags and the CPU, and a
// job's layout may not.
template <std::size_t Limbs>
struct PausedPower {
  alignas(Limb) alignas(void*) unsigned char bytes[((Limbs + 2) * sizeof(Limb)) + (32 * sizeof(LongSize))];
  bool is_begun;
};

inline namespace MPKARA_ABI {

// The tuning for a job's products of so many limbs. Above 2048 bits, UMAAL's smallest kernel is too slow for a step.
constexpr Tuning for_slices(Tuning tuning, std::size_t limbs) {
  if (has_umaal && limbs > 2048 / limb_bits) tuning.prefer = Prefer::speed;
  return tuning;
}

// P is a Power on a DeferringRing. The working ring holds nothing between two products, so each slice makes one.
template <Tuning T, Power P>
class SlicedPower {
  using Deferring = typename P::RingType;
  using R = typename Deferring::Working;

  // product_cost is close, and little is around the products, so they may take more than slice_budget.
  static constexpr LongSize power_budget = 47000;
  // Tuned for speed, a product costs about half as much.
  static constexpr LongSize products_that_fit =
      power_budget * (prefers_size(for_slices(T, R::limbs)) ? 1 : 2) / product_cost(R::limbs);
  static constexpr LongSize products_in_slice = products_that_fit == 0 ? 1 : products_that_fit;

 public:
  SlicedPower(const Limb* base, const Modulus& m, const Exponents<1>& exponent)
      : tasks_(m), power_(tasks_, {{base}}, exponent) {}

  // Does the next slice of result = base^exponent modulo m, and returns whether that was the last.
  MPKARA_NOINLINE bool advance(Call auto call, Limb* result) {
    R ring = ring_for_steps<R>(call, tasks_.modulus());
    for (LongSize products = 0;;) {
      if (tasks_.is_idle()) {
        if (is_finishing_) return true;
        is_finishing_ = power_.done();
        is_finishing_ ? power_.finish(tasks_, {{result}}) : power_.step(tasks_);
      }
      if (tasks_.is_product_next()) {
        if (products == products_in_slice) return false;
        ++products;
      }
      tasks_.do_next(ring);
    }
  }

 private:
  Deferring tasks_;
  bool is_finishing_ = false;
  P power_;
};

// The State that `paused` holds. If there is none yet, this slice only makes it, and the result is null.
template <class State, std::size_t Limbs>
MPKARA_INLINE State* resume(PausedPower<Limbs>& paused, const auto&... arguments) {
  static_assert(sizeof(State) <= sizeof paused.bytes && alignof(State) <= alignof(PausedPower<Limbs>));
  void* const room = paused.bytes;
  if (paused.is_begun) return std::launder(static_cast<State*>(room));
  new (room) State(arguments...);
  paused.is_begun = true;
  return nullptr;
}

// Every slice of one power gets the same arguments. Returns whether this was the last.
template <Tuning T, Power P, std::size_t Limbs>
MPKARA_NOINLINE bool raise_slice(Call auto call, PausedPower<Limbs>& paused, Limb* result, const Limb* base,
                                 const Modulus& m, const Exponents<1>& exponent) {
  auto* const power = resume<SlicedPower<T, P>>(paused, base, m, exponent);
  if (power != nullptr && power->advance(call, result)) paused.is_begun = false;
  return !paused.is_begun;
}

}  // namespace MPKARA_ABI
}  // namespace mpkara::detail
