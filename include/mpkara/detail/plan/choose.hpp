// The top of a public call: it asks the CPU once, takes the plan for that CPU, and wipes the stack once at the end.
// Everything below is plain calls on the plan's types.
#pragma once

#include <cstddef>
#include <type_traits>

#include "../../backend.hpp"
#include "../../tuning.hpp"
#include "../backend/list.hpp"
#include "../base/call.hpp"
#include "../base/config.hpp"
#include "../base/cpu.hpp"
#include "backend.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// A named back end that every CPU of its target can run needs no question.
template <Tuning T>
MPKARA_INLINE constexpr Cpu cpu_for() {
  if constexpr (pinned(T.backend) == Backend::automatic || description_of(pinned(T.backend)).needs != feature::none) {
    return Cpu::ask();
  }
  return {};
}

// For factories. An object that is made during constant evaluation meets its CPU only later.
template <Tuning T>
constexpr bool lacks_backend(Cpu cpu) {
  constexpr CpuFeatures needs = description_of(pinned(T.backend)).needs;
  return !std::is_constant_evaluated() && !cpu.has(needs);
}

// Let no lambda capture the result: GCC warns of that if the hook is a function of one file alone.
template <Tuning T>
MPKARA_INLINE constexpr PublicCall<T.hook> public_call(Cpu cpu) {
  return {cpu};
}

template <Tuning T>
MPKARA_INLINE constexpr auto secret_call(const auto& work) {
  return wiped_call<T.hook>(cpu_for<T>(), work);
}

// Whether kind `Index` of CPU has another plan than the next kind has.
template <class Plans, std::size_t Index>
inline constexpr bool has_own_plan =
    !std::is_same_v<typename Plans::template On<cpu_kind(Index)>, typename Plans::template On<cpu_kind(Index + 1)>>;

// Calls run(std::type_identity<Plans::On<Kind>>{}), for the first kind that the CPU belongs to.
// Kinds that have the same plan share one copy of the code.
template <class Plans, std::size_t Index = 0, class Run>
MPKARA_INLINE constexpr auto choose(Cpu cpu, const Run& run) {
  constexpr CpuFeatures kind = cpu_kind(Index);
  static_assert(includes(kind, cpu_kind(Index + 1)), "A CPU of one kind must also belong to each kind after it.");
  if constexpr (kind == feature::none) {
    return run(std::type_identity<typename Plans::template On<kind>>{});
  } else {
    if constexpr (has_own_plan<Plans, Index>) {
      if (cpu.has(kind)) return run(std::type_identity<typename Plans::template On<kind>>{});
    }
    return choose<Plans, Index + 1>(cpu, run);
  }
}

// Likewise, for calls that also work in constant evaluation.
template <class Plans, class Run>
MPKARA_INLINE constexpr auto choose_constexpr(Cpu cpu, const Run& run) {
  if (std::is_constant_evaluated()) return run(std::type_identity<typename Plans::template On<at_compile_time>>{});
  return choose<Plans>(cpu, run);
}

// For a call so short that even the cached answer counts: asks only if the answer can change the plan.
template <class Plans, std::size_t Index = 0>
MPKARA_INLINE constexpr Cpu cpu_if_it_matters() {
  if constexpr (cpu_kind(Index) == feature::none) {
    return {};
  } else if constexpr (has_own_plan<Plans, Index>) {
    return Cpu::ask();
  } else {
    return cpu_if_it_matters<Plans, Index + 1>();
  }
}

}  // namespace mpkara::detail::inline MPKARA_ABI
