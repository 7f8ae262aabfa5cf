// Tuning::hook, as a template argument: an absent hook leaves no trace in the code.
#pragma once

#include <type_traits>

#include "config.hpp"

namespace mpkara::detail {

// GCC 12 refuses a template argument that holds a function's address, but takes one that holds a variable's.
struct HookTarget {
  void (*function)();
};

template <void (*Function)()>
inline constexpr HookTarget hook_target{Function};

using Hook = const HookTarget*;

inline namespace MPKARA_ABI {

// Not a comparison with nullptr, which GCC does not take as a constant under -fno-delete-null-pointer-checks.
template <Hook>
inline constexpr bool is_set = true;
template <>
inline constexpr bool is_set<nullptr> = false;

template <Hook H>
MPKARA_INLINE constexpr void call_hook() {
  if constexpr (is_set<H>) {
    if (!std::is_constant_evaluated()) H->function();
  }
}

}  // namespace MPKARA_ABI
}  // namespace mpkara::detail
