// What the CPU that runs the program offers beyond the compiler's flags.
#pragma once

#include <cstdint>

#include "config.hpp"

// Only programs under an operating system ask at run time. On bare metal the flags are all that is known, since the
// vector unit may be off or its registers not saved.
#if __STDC_HOSTED__ && (defined(__unix__) || defined(__APPLE__) || defined(_WIN32)) && \
    (defined(__i386__) || (defined(__x86_64__) && defined(__SSE2__)))
#define MPKARA_DETECTS_X86 1
#else
#define MPKARA_DETECTS_X86 0
#endif

#if __STDC_HOSTED__ && defined(__linux__) && defined(__aarch64__) && defined(__ARM_NEON) && !defined(__ARM_FEATURE_SHA2)
#define MPKARA_DETECTS_ARM 1
#include <sys/auxv.h>
#else
#define MPKARA_DETECTS_ARM 0
#endif

namespace mpkara::detail::inline MPKARA_ABI {

enum class CpuFeature : std::uint8_t {
  sha256,       // SHA-NI with SSSE3, or AArch64's SHA-256 instructions
  adx,          // ADX and BMI2
  avx512_ifma,  // AVX2 and AVX-512 F, VL, DQ, BW and IFMA, with the registers saved by the operating system
};

constexpr unsigned feature_bit(CpuFeature feature) { return 1U << static_cast<unsigned>(feature); }

#if MPKARA_DETECTS_X86

struct CpuidLeaf {
  std::uint32_t eax, ebx, ecx, edx;
};

inline CpuidLeaf cpuid(std::uint32_t leaf) {
  CpuidLeaf out{};
  __asm__ volatile("cpuid" : "=a"(out.eax), "=b"(out.ebx), "=c"(out.ecx), "=d"(out.edx) : "0"(leaf), "2"(0U));
  return out;
}

// XCR0: the register sets that the operating system saves. It faults unless OSXSAVE is set.
inline std::uint32_t saved_register_sets() {
  std::uint32_t low = 0;
  __asm__ volatile("xgetbv" : "=a"(low) : "c"(0U) : "edx");
  return low;
}

MPKARA_NOINLINE inline unsigned detect_cpu_features() {
  constexpr std::uint32_t ssse3 = 1U << 9U, osxsave = 1U << 27U, avx = 1U << 28U;  // leaf 1, ECX
  constexpr std::uint32_t avx2 = 1U << 5U, bmi2 = 1U << 8U, avx512f = 1U << 16U, avx512dq = 1U << 17U, adx = 1U << 19U,
                          avx512ifma = 1U << 21U, sha = 1U << 29U, avx512bw = 1U << 30U,
                          avx512vl = 1U << 31U;  // leaf 7, EBX
  constexpr std::uint32_t zmm_sets = 0xE6;
  const auto all = [](std::uint32_t word, std::uint32_t bits) { return (word & bits) == bits; };

  if (cpuid(0).eax < 7) return 0;
  const std::uint32_t basic = cpuid(1).ecx;
  const std::uint32_t extended = cpuid(7).ebx;
  const std::uint32_t saved = all(basic, osxsave | avx) ? saved_register_sets() : 0;

  unsigned features = 0;
  if (all(basic, ssse3) && all(extended, sha)) features |= feature_bit(CpuFeature::sha256);
  if (all(extended, adx | bmi2)) features |= feature_bit(CpuFeature::adx);
  if (all(saved, zmm_sets) && all(extended, avx2 | avx512f | avx512vl | avx512dq | avx512bw | avx512ifma)) {
    features |= feature_bit(CpuFeature::avx512_ifma);
  }
  return features;
}

#elif MPKARA_DETECTS_ARM

MPKARA_NOINLINE inline unsigned detect_cpu_features() {
  constexpr unsigned long hwcap_sha2 = 1UL << 6U;
  return (getauxval(AT_HWCAP) & hwcap_sha2) != 0 ? feature_bit(CpuFeature::sha256) : 0;
}

#endif

// What the compiler's flags promise. That holds even where CPUID hides it, as it hides ADX under Valgrind.
constexpr unsigned promised_cpu_features() {
  unsigned features = 0;
#if (defined(__SHA__) && defined(__SSSE3__)) || (defined(__aarch64__) && defined(__ARM_FEATURE_SHA2))
  features |= feature_bit(CpuFeature::sha256);
#endif
#if defined(__ADX__) && defined(__BMI2__)
  features |= feature_bit(CpuFeature::adx);
#endif
#if defined(__AVX512IFMA__) && defined(__AVX512VL__) && defined(__AVX512DQ__) && defined(__AVX512BW__)
  features |= feature_bit(CpuFeature::avx512_ifma);
#endif
  return features;
}

#if MPKARA_DETECTS_X86 || MPKARA_DETECTS_ARM

// Zero until the first call. Threads that race to fill it store the same value, so relaxed accesses are enough.
inline constinit unsigned cpu_feature_cache = 0;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

inline unsigned detected_cpu_features() {
  constexpr unsigned detected = 1U << 31U;
  unsigned features = __atomic_load_n(&cpu_feature_cache, __ATOMIC_RELAXED);
  if (features == 0) [[unlikely]] {
    features = detect_cpu_features() | detected;
    __atomic_store_n(&cpu_feature_cache, features, __ATOMIC_RELAXED);
  }
  return features;
}

#else

constexpr unsigned detected_cpu_features() { return 0; }

#endif

inline bool cpu_has(CpuFeature feature) {
  return (promised_cpu_features() & feature_bit(feature)) != 0 || (detected_cpu_features() & feature_bit(feature)) != 0;
}

}  // namespace mpkara::detail::inline MPKARA_ABI
