// The ring of Backend::x86_adx_avx2, as the plan takes it.
#pragma once

#include <cstddef>

#include "../../../backend.hpp"
#include "../../base/config.hpp"
#include "../../kernel/karatsuba.hpp"
#include "../../kernel/padded.hpp"
#include "../../kernel/strips.hpp"
#include "../../ring/full_radix.hpp"
#include "../description.hpp"
#include "../many_lanes/x86.hpp"
#include "../x86_adx/rows.hpp"
#include "../x86_adx/table_avx2.hpp"

#if MPKARA_HAS_X86_64
#include "ring.hpp"
#endif

namespace mpkara::detail::inline MPKARA_ABI {

#if MPKARA_HAS_X86_64

template <>
struct Kernels<Backend::x86_adx_avx2> {
  // The ring on limbs is the one that x86_adx takes for the steps around the exponentiation, so they share its code.
  template <std::size_t /*Moduli*/, std::size_t N>
  using OwnRing =
      MixedRing<Avx2Lanes, AdxRows, FullRadixRing<Karatsuba<Padded<StripBlocks<AdxRows>>, 0, 0>, N, Avx2Tables>>;
};

#endif

}  // namespace mpkara::detail::inline MPKARA_ABI
