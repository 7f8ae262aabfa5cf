// Backend::x86_adx_avx2: one of RSA's primes on MULX, while the other is on AVX2.
#pragma once

#include <cstddef>

#include "../../../backend.hpp"
#include "../../base/config.hpp"
#include "../../base/cpu.hpp"
#include "../description.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// A row of a wider prime would not fit the vector registers.
inline constexpr std::size_t mixed_prime_bits = 1024;

constexpr bool suits_adx_avx2(const Job& job) {
  return !job.for_size && job.allows_other_radix() && job.moduli == 2 && job.bits() == mixed_prime_bits;
}

inline constexpr Description x86_adx_avx2_description{
    .name = Backend::x86_adx_avx2,
    .is_built = MPKARA_HAS_X86_64 != 0,
    .needs = feature::adx | feature::avx2,
    .offers = method::common,
    .suits = suits_adx_avx2,
    .leaves_rest_to = Backend::x86_adx,
    // It has no ring for batches, so it runs only where it is named. Only AMD's first Zen is known to gain from it, and
    // its code would add a third to the time that every program takes to compile.
    .picked_only_for_batches = true,
};

template <bool IsBuilt>
consteval void require_target(BackendTag<Backend::x86_adx_avx2> /*backend*/) {
  static_assert(IsBuilt, "Backend::x86_adx_avx2 needs an x86-64 target with SSE2.");
}

}  // namespace mpkara::detail::inline MPKARA_ABI
