// Backend: the instructions that multiply. tuning.hpp includes this, and has the function `available`.
#pragma once

#include "detail/base/hide_macros.hpp"

#include <cstdint>

#include "version.hpp"

namespace mpkara {

/// The instructions that multiply. Compiling with -DMPKARA_DEFAULT_BACKEND=NAME makes `automatic` mean that one.
enum class Backend : std::uint8_t {
  automatic,      ///< The fastest that this build and CPU have, picked once for each call. Naming one pins it.
  portable,       ///< The CPU's ordinary multiplier, on 32- or 64-bit limbs. Every build has it.
  simd2,          ///< COS and DOS on two 32x32->64 lanes. Needs xsimd, and NEON, SSE2 or SIMD128.
  reduced_radix,  ///< Digits of 27 to 29 bits with deferred carries, on the lanes of simd2.
  x86_adx,        ///< MULX with two carry chains, on x86-64.
  x86_ifma,       ///< AVX-512 IFMA in radix 2^52, on x86-64.
  arm64,          ///< MUL and UMULH, on AArch64.
  arm_umaal,      ///< UMAAL with operand caching, on Cortex-M4, M7, M33 and 32-bit Cortex-A.
  avr,            ///< Product scanning on bytes with operand caching, on an 8-bit AVR that has a multiplier.
  x86_avx2,       ///< Batches and RSA's two primes on AVX2. The rest runs on x86_adx if it can, or on portable.
  x86_avx512,     ///< Batches and RSA's two primes on AVX-512, for a CPU without IFMA. The rest as with x86_avx2.
  x86_adx_avx2,   ///< One prime of RSA-2048 on MULX, beside the other on AVX2. The rest as with x86_avx2.
};

}  // namespace mpkara

#include "detail/base/restore_macros.hpp"
