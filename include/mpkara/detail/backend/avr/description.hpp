// Backend::avr: product scanning on bytes, with the operands cached in the AVR's registers.
#pragma once

#include "../../../backend.hpp"
#include "../../base/config.hpp"
#include "../description.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

inline constexpr Description avr_description{
    .name = Backend::avr,
    .is_built = MPKARA_HAS_AVR != 0,
    .offers = method::common | method::sliding_block,
    .suits = [](const Job& /*job*/) { return true; },
};

template <bool IsBuilt>
consteval void require_target(BackendTag<Backend::avr> /*backend*/) {
  static_assert(IsBuilt, "Backend::avr needs an AVR with a multiplier, such as an ATmega.");
}

}  // namespace mpkara::detail::inline MPKARA_ABI
