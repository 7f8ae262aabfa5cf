// Backend::x86_avx512: batches on the eight lanes of AVX-512, in radix 2^29.
#pragma once

#include "../../../backend.hpp"
#include "../../base/config.hpp"
#include "../../base/cpu.hpp"
#include "../description.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

inline constexpr Description x86_avx512_description{
    .name = Backend::x86_avx512,
    .is_built = MPKARA_HAS_X86_64 != 0,
    .needs = feature::avx512,
    .offers = method::common,
    .suits = [](const Job& /*job*/) { return false; },
    .leaves_rest_to = Backend::x86_avx2,
    .only_batches = true,
};

template <bool IsBuilt>
consteval void require_target(BackendTag<Backend::x86_avx512> /*backend*/) {
  static_assert(IsBuilt, "Backend::x86_avx512 needs an x86-64 target with SSE2.");
}

}  // namespace mpkara::detail::inline MPKARA_ABI
