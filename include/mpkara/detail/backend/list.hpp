// The list of back ends.
#pragma once

#include <cstddef>

#include "../../backend.hpp"
#include "../base/config.hpp"
#include "../base/cpu.hpp"
#include "arm64/description.hpp"
#include "arm_umaal/description.hpp"
#include "avr/description.hpp"
#include "description.hpp"
#include "portable/description.hpp"
#include "reduced_radix/description.hpp"
#include "simd2/description.hpp"
#include "x86_adx/description.hpp"
#include "x86_adx_avx2/description.hpp"
#include "x86_avx2/description.hpp"
#include "x86_avx512/description.hpp"
#include "x86_ifma/description.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// Backend::automatic takes the first that is built, that the CPU can run and that suits the job.
inline constexpr Description backends[] = {
    x86_ifma_description,       //
    x86_avx512_description,     //
    x86_avx2_description,       //
    x86_adx_avx2_description,   //
    x86_adx_description,        //
    reduced_radix_description,  //
    simd2_description,          //
    arm64_description,          //
    arm_umaal_description,      //
    avr_description,            //
    portable_description,       //
};

// Not consteval: Clang 14 would evaluate a call in a template before the arguments are known.
constexpr Description description_of(Backend backend) {
  for (const Description& each : backends) {
    if (each.name == backend) return each;
  }
  return portable_description;
}

// What MPKARA_DEFAULT_BACKEND makes of a back end.
constexpr Backend pinned(Backend backend) {
  return backend == Backend::automatic ? Backend::MPKARA_DEFAULT_BACKEND : backend;
}

consteval bool is_built(Backend backend) { return description_of(backend).is_built; }

// Unrolled, so that no description has to exist at run time.
template <std::size_t Index = 0>
constexpr bool can_run(Backend backend) {
  if constexpr (Index == sizeof backends / sizeof backends[0]) {
    return backend == Backend::automatic;
  } else {
    constexpr Backend name = backends[Index].name;
    constexpr CpuFeatures needs = backends[Index].needs;
    if constexpr (backends[Index].is_built) {
      if (backend == name) return needs == feature::none || Cpu::ask().has(needs);
    }
    return can_run<Index + 1>(backend);
  }
}

}  // namespace mpkara::detail::inline MPKARA_ABI
