// A ring that calls the user's hook before each product.
#pragma once

#include <type_traits>

#include "../base/hook.hpp"
#include "concept.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

template <class R, Hook H>
struct HookedRing : R {
  using R::R;

  constexpr void multiply(auto&&... operands) {
    call_hook<H>();
    R::multiply(operands...);
  }

  constexpr void square(auto&&... operands) {
    call_hook<H>();
    R::square(operands...);
  }
};

template <class R, Hook H>
using WithHook = std::conditional_t<is_set<H>, HookedRing<R, H>, R>;

}  // namespace mpkara::detail::inline MPKARA_ABI
