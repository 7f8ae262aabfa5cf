// What the CPU that runs the program offers beyond the compiler's flags.
#pragma once

#include <cstdint>
#include <type_traits>

#include "config.hpp"

// Only programs under an operating system ask at run time. On bare metal the flags are all that is known, since the
// vector unit may be off or its registers not saved.
#if MPKARA_HAS_GNU && __STDC_HOSTED__ && (defined(__unix__) || defined(__APPLE__) || defined(_WIN32)) && \
    (defined(__i386__) || (defined(__x86_64__) && defined(__SSE2__)))
#define MPKARA_DETECTS_X86 1
#else
#define MPKARA_DETECTS_X86 0
#endif

#if MPKARA_HAS_GNU && __STDC_HOSTED__ && defined(__linux__) && defined(__aarch64__) && defined(__ARM_NEON)
#define MPKARA_DETECTS_ARM 1
#include <sys/auxv.h>
#else
#define MPKARA_DETECTS_ARM 0
#endif

// Whether there is code for the carry-less product, which is in assembly.
#if MPKARA_HAS_GNU && (defined(__SSE2__) || (defined(__AARCH64EL__) && defined(__ARM_NEON))) && !MPKARA_MEMORY_SANITIZER
#define MPKARA_HAS_CARRYLESS 1
#else
#define MPKARA_HAS_CARRYLESS 0
#endif

// Whether there is code for timing_mode.hpp. Without SSE2, x86 code has no vector multiplication to protect.
#if MPKARA_HAS_GNU && (defined(__SSE2__) || defined(__aarch64__))
#define MPKARA_HAS_TIMING_MODE 1
#else
#define MPKARA_HAS_TIMING_MODE 0
#endif

namespace mpkara::detail::inline MPKARA_ABI {

inline constexpr bool has_native_carryless = MPKARA_HAS_CARRYLESS != 0;

// A set of the features below.
using CpuFeatures = unsigned;

namespace feature {
inline constexpr CpuFeatures none = 0;
inline constexpr CpuFeatures sha256 = 1U << 0U;           // SHA-NI with SSSE3, or AArch64's SHA-256 instructions
inline constexpr CpuFeatures adx = 1U << 1U;              // ADX and BMI2
inline constexpr CpuFeatures avx2 = 1U << 2U;             // with the registers saved by the operating system
inline constexpr CpuFeatures avx512_ifma = 1U << 3U;      // avx512, and its IFMA
inline constexpr CpuFeatures slow_multiplier = 1U << 4U;  // an AArch64 core with a 64-bit MUL of 3 or 4 cycles
inline constexpr CpuFeatures carryless = 1U << 5U;        // PCLMULQDQ, or AArch64's PMULL on 64 bits
inline constexpr CpuFeatures avx512 = 1U << 6U;           // AVX2 and AVX-512 F, VL, DQ and BW, with the registers saved
inline constexpr CpuFeatures wide_core = 1U << 7U;        // an AArch64 core that can keep MUL and NEON busy at once
inline constexpr CpuFeatures full_width = 1U << 8U;       // avx2, on a unit that does not split its vectors in two
inline constexpr CpuFeatures timing_mode = 1U << 9U;      // AArch64's DIT, or x86 products whose time MXCSR may affect
inline constexpr CpuFeatures apple_core = 1U << 10U;      // Apple asks for a barrier after DIT is set
}  // namespace feature

constexpr bool includes(unsigned set, unsigned subset) { return (set & subset) == subset; }

// By the main ID register. These are Arm's cores up to the Cortex-A77 and its later little ones, whose NEON unit
// out-multiplies their integer unit. Unknown cores are taken to be later, and fast.
constexpr bool has_slow_multiplier(std::uint64_t midr) {
  constexpr std::uint64_t arm = 0x41, qualcomm = 0x51;
  const std::uint64_t implementer = (midr >> 24U) & 0xFFU;
  const std::uint64_t part = (midr >> 4U) & 0xFFFU;
  // Cortex-A34, A53, A35, A55, A65, A57, A72, A73, A75 and A76, Neoverse N1, Cortex-A77 and A76AE.
  // Then Cortex-A510 and A520.
  if (implementer == arm) return (part >= 0xD02 && part <= 0xD0E) || part == 0xD46 || part == 0xD80;
  // The Kryo 200 to 400 series, which are built on those.
  return implementer == qualcomm && part >= 0x800 && part <= 0x805;
}

// The Neoverse V1 and V2, which dispatch eight instructions a cycle. On the N1 and N2, which dispatch four and five,
// running both multipliers at once models slower than the better one alone.
constexpr bool is_wide_core(std::uint64_t midr) {
  const std::uint64_t implementer_and_part = midr & 0xFF00FFF0U;
  return implementer_and_part == 0x4100D400 || implementer_and_part == 0x4100D4F0;
}

// By the capabilities that Linux reports, and the main ID register.
constexpr CpuFeatures aarch64_features(std::uint64_t capabilities, std::uint64_t midr) {
  constexpr std::uint64_t hwcap_pmull = 0x10, hwcap_sha2 = 0x40, hwcap_dit = 0x100'0000, apple = 0x61;
  CpuFeatures features = 0;
  if ((capabilities & hwcap_sha2) != 0) features |= feature::sha256;
  if ((capabilities & hwcap_pmull) != 0) features |= feature::carryless;
  if ((capabilities & hwcap_dit) != 0) features |= feature::timing_mode;
  if (((midr >> 24U) & 0xFFU) == apple) features |= feature::apple_core;
  if (has_slow_multiplier(midr)) features |= feature::slow_multiplier;
  if (is_wide_core(midr)) features |= feature::wide_core;
  return features;
}

#if MPKARA_DETECTS_X86

struct CpuidLeaf {
  std::uint32_t eax, ebx, ecx, edx;
};

inline CpuidLeaf cpuid(std::uint32_t leaf, std::uint32_t subleaf = 0) {
  CpuidLeaf out{};
  __asm__ volatile("cpuid" : "=a"(out.eax), "=b"(out.ebx), "=c"(out.ecx), "=d"(out.edx) : "0"(leaf), "2"(subleaf));
  return out;
}

// Intel's rule: each of its CPUs that does not say otherwise, by the bit MCDT_NO. `ask(leaf, subleaf)` is CPUID.
constexpr bool has_mxcsr_timing(const auto& ask) {
  constexpr std::uint32_t genu = 0x756E'6547, mcdt_no = 1U << 5U;  // the start of "GenuineIntel"
  const CpuidLeaf vendor = ask(0U, 0U);
  if (vendor.ebx != genu) return false;
  return vendor.eax < 7 || ask(7U, 0U).eax < 2 || (ask(7U, 2U).edx & mcdt_no) == 0;
}

// XCR0: the register sets that the operating system saves. It faults unless OSXSAVE is set.
inline std::uint32_t saved_register_sets() {
  std::uint32_t low = 0;
  __asm__ volatile("xgetbv" : "=a"(low) : "c"(0U) : "edx");
  return low;
}

// AMD's cores give the width of their vector unit, which is 128 bits up to Zen+. Others are taken to have 256.
inline bool splits_vectors() {
  constexpr std::uint32_t leaf = 0x8000'001A, fp128 = 1U << 0U, fp256 = 1U << 2U, fp512 = 1U << 3U;
  return cpuid(0x8000'0000).eax >= leaf && (cpuid(leaf).eax & (fp128 | fp256 | fp512)) == fp128;
}

inline CpuFeatures x86_features(const auto& ask) {
  constexpr std::uint32_t pclmul = 1U << 1U, ssse3 = 1U << 9U, osxsave = 1U << 27U, avx = 1U << 28U;  // leaf 1, ECX
  constexpr std::uint32_t avx2 = 1U << 5U, bmi2 = 1U << 8U, avx512f = 1U << 16U, avx512dq = 1U << 17U, adx = 1U << 19U,
                          avx512ifma = 1U << 21U, sha = 1U << 29U, avx512bw = 1U << 30U,
                          avx512vl = 1U << 31U;  // leaf 7, EBX
  constexpr std::uint32_t ymm_sets = 0x06, zmm_sets = 0xE6;
  const auto all = [](std::uint32_t word, std::uint32_t bits) { return (word & bits) == bits; };

  const std::uint32_t basic = ask(1U, 0U).ecx;
  const std::uint32_t extended = ask(0U, 0U).eax < 7 ? 0 : ask(7U, 0U).ebx;
  const std::uint32_t saved = all(basic, osxsave | avx) ? saved_register_sets() : 0;

  CpuFeatures features = 0;
  if (has_mxcsr_timing(ask)) features |= feature::timing_mode;
  if (all(basic, pclmul)) features |= feature::carryless;
  if (all(basic, ssse3) && all(extended, sha)) features |= feature::sha256;
  if (all(extended, adx | bmi2)) features |= feature::adx;
  if (all(saved, ymm_sets) && all(extended, avx2))
    features |= feature::avx2 | (splits_vectors() ? 0 : feature::full_width);
  if (all(saved, zmm_sets) && all(extended, avx2 | avx512f | avx512vl | avx512dq | avx512bw)) {
    features |= feature::avx512 | feature::full_width | (all(extended, avx512ifma) ? feature::avx512_ifma : 0);
  }
  return features;
}

MPKARA_NOINLINE inline CpuFeatures detect_cpu_features() { return x86_features(cpuid); }

#elif MPKARA_DETECTS_ARM

MPKARA_NOINLINE inline CpuFeatures detect_cpu_features() {
  constexpr std::uint64_t hwcap_cpuid = 1U << 11U;
  const std::uint64_t capabilities = getauxval(AT_HWCAP);
  std::uint64_t midr = 0;
  // Linux answers for the core that this thread is on. Where cores differ, either answer gives right results.
  if ((capabilities & hwcap_cpuid) != 0) __asm__ volatile("mrs %0, midr_el1" : "=r"(midr));
  return aarch64_features(capabilities, midr);
}

#endif

// What the compiler's flags promise. That holds even where CPUID hides it, as it hides ADX under Valgrind.
constexpr CpuFeatures promised_cpu_features() {
  CpuFeatures features = 0;
#if (defined(__SHA__) && defined(__SSSE3__)) || (defined(__aarch64__) && defined(__ARM_FEATURE_SHA2))
  features |= feature::sha256;
#endif
#if defined(__PCLMUL__) || (defined(__aarch64__) && defined(__ARM_FEATURE_AES))
  features |= feature::carryless;
#endif
#if defined(__ADX__) && defined(__BMI2__)
  features |= feature::adx;
#endif
#if defined(__AVX2__)
  features |= feature::avx2 | (MPKARA_DETECTS_X86 != 0 ? 0 : feature::full_width);
#endif
#if defined(__AVX512VL__) && defined(__AVX512DQ__) && defined(__AVX512BW__)
  features |= feature::avx512 | feature::full_width;
#endif
#if defined(__AVX512IFMA__) && defined(__AVX512VL__) && defined(__AVX512DQ__) && defined(__AVX512BW__)
  features |= feature::avx512_ifma;
#endif
  // Every Mac on AArch64 has DIT. An x86 CPU that cannot be asked is taken to need its mode, which does no harm.
#if defined(__aarch64__) && defined(__ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__)
  features |= feature::timing_mode | feature::apple_core;
#elif defined(__SSE2__) && !MPKARA_DETECTS_X86
  features |= feature::timing_mode;
#endif
  return features;
}

#if MPKARA_DETECTS_X86 || MPKARA_DETECTS_ARM

// Zero until the first call. Threads that race to fill it store the same value, so relaxed accesses are enough.
inline constinit CpuFeatures cpu_feature_cache = 0;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

inline CpuFeatures detected_cpu_features() {
  constexpr CpuFeatures detected = 1U << 31U;
  CpuFeatures features = MPKARA_LOAD_RELAXED(cpu_feature_cache);
  if (features == 0) [[unlikely]] {
    features = detect_cpu_features() | detected;
    MPKARA_STORE_RELAXED(cpu_feature_cache, features);
  }
  return features;
}

#endif

// The answer that the CPU gave. A public call asks once, and hands this down. Cpu{} has only what the flags promise.
class Cpu {
 public:
#if MPKARA_DETECTS_X86 || MPKARA_DETECTS_ARM
  MPKARA_INLINE static constexpr Cpu ask() {
    Cpu cpu;
    if (!std::is_constant_evaluated()) cpu.detected_ = detected_cpu_features();
    return cpu;
  }
#else
  MPKARA_INLINE static constexpr Cpu ask() { return {}; }
#endif

  [[nodiscard]] MPKARA_INLINE constexpr bool has(CpuFeatures features) const {
    return includes(detected_, features & ~promised_cpu_features());
  }

 private:
#if MPKARA_DETECTS_X86 || MPKARA_DETECTS_ARM
  CpuFeatures detected_ = feature::none;
#else
  static constexpr CpuFeatures detected_ = feature::none;
#endif
};

}  // namespace mpkara::detail::inline MPKARA_ABI
