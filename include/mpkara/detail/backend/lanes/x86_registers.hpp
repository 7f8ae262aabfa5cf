// Wiping the vector registers of x86-64. Code built for SSE would leave secrets in their upper parts for good.
#pragma once

#include "../../base/config.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

#if MPKARA_HAS_X86_64

#define MPKARA_LOW_REGISTERS                                                                                          \
  "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", \
      "xmm14", "xmm15"

MPKARA_TARGET("avx512f,avx512vl") MPKARA_NOINLINE inline void wipe_avx512_registers() {
  __asm__ volatile(MPKARA_ATT("vzeroall\n .irp n, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31\n"
                              "vpxorq %%xmm\\n, %%xmm\\n, %%xmm\\n\n .endr")
                   :
                   :
                   : MPKARA_LOW_REGISTERS, "xmm16", "xmm17", "xmm18", "xmm19", "xmm20", "xmm21", "xmm22", "xmm23",
                     "xmm24", "xmm25", "xmm26", "xmm27", "xmm28", "xmm29", "xmm30", "xmm31");
}

// This also spares later SSE code a penalty. Under flags for AVX-512, a compiler may have used the upper sixteen
// registers too.
MPKARA_TARGET("avx2") inline void wipe_avx_registers() {
#if defined(__AVX512VL__)
  wipe_avx512_registers();
#else
  __asm__ volatile(MPKARA_ATT("vzeroall") : : : MPKARA_LOW_REGISTERS, "memory");
#endif
}

#undef MPKARA_LOW_REGISTERS

#endif

}  // namespace mpkara::detail::inline MPKARA_ABI
