// What a public call hands down to the functions below it. plan/choose.hpp makes one.
#pragma once

#include <cstddef>
#include <type_traits>

#include "config.hpp"
#include "cpu.hpp"
#include "hook.hpp"
#include "stack.hpp"
#include "timing_mode.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// Each is passed by value, and holds only what its build needs: on a microcontroller, at most one pointer. It is a
// function's first argument, except on a verifier's path, where an empty PublicCall would take a register from the
// rest.
//   cpu()                the CPU's answer
//   pause()              comes before each step of a long loop, and calls Tuning::hook if there is one
//   cover_stack(bytes)   makes the wipe reach the caller's frame, and so many bytes below it

// For work on public values, which leaves nothing to wipe.
template <Hook H = nullptr>
struct PublicCall : Cpu {
  static constexpr bool has_secrets = false;

  [[nodiscard]] MPKARA_INLINE constexpr Cpu cpu() const { return *this; }
  MPKARA_INLINE static constexpr void pause() { call_hook<H>(); }
  MPKARA_INLINE static constexpr void cover_stack(std::size_t /*bytes*/ = 0) {}
};

template <Hook H = nullptr>
struct SecretCall : PublicCall<H> {
  static constexpr bool has_secrets = true;

  StackWiper* wiper;

  MPKARA_ALWAYS_INLINE constexpr void cover_stack(std::size_t bytes = leaf_stack_bytes) const {
    if (!std::is_constant_evaluated()) wiper->cover(bytes);
  }
};

// Runs work(call) in the CPU's steady mode, and then wipes the stack that it ran on.
template <Hook H = nullptr, class Work>
MPKARA_INLINE constexpr auto wiped_call(Cpu cpu, const Work& work) {
  StackWiper wiper(leaf_stack_bytes);
  [[maybe_unused]] const SteadyTiming<Multipliers::any> steady;
  return MPKARA_OUT_OF_LINE(run_below_gap<Work, SecretCall<H>>)(work, SecretCall<H>{{cpu}, &wiper});
}

template <class C>
concept Call = requires(C call) {
  call.cpu();
  call.pause();
  call.cover_stack();
};

}  // namespace mpkara::detail::inline MPKARA_ABI
