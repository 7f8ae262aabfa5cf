// The state in which a CPU's maker promises that an instruction's time does not depend on its operands: the DIT bit on
// AArch64, and one value of MXCSR on Intel. Both belong to the thread. docs/security.md has the sources and the cost.
#pragma once

#include <cstdint>
#include <type_traits>

#include "config.hpp"
#include "cpu.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// What some work may multiply with. Intel's mode concerns only the vector multipliers.
enum class Multipliers : std::uint8_t { scalar, any };

inline constexpr bool has_timing_mode = MPKARA_HAS_TIMING_MODE != 0;

// set_steady_mode() enters the mode, and returns the one that it found. restore_mode goes back to that one.
// Neither may run unless the CPU has feature::timing_mode.

#if MPKARA_HAS_TIMING_MODE && defined(__aarch64__)

inline constexpr std::uint32_t steady_mode = 1U << 24U;
constexpr bool mode_concerns(Multipliers /*multipliers*/) { return true; }

// The register and the instructions are given by number, since an assembler knows their names only from Armv8.4.
MPKARA_UNINSTRUMENTED inline std::uint32_t current_mode() {
  std::uint64_t dit = 0;
  __asm__ volatile("mrs %0, s3_3_c4_c2_5" : "=r"(dit));
  return static_cast<std::uint32_t>(dit);
}

MPKARA_NOINLINE MPKARA_UNINSTRUMENTED inline std::uint32_t set_steady_mode(bool speculates_past_it) {
  const std::uint32_t found = current_mode();
  if (found == steady_mode) return found;
  __asm__ volatile(".inst 0xD503415F" : : : "memory");  // msr dit, #1
  if (speculates_past_it) __asm__ volatile("dsb nsh\n isb" : : : "memory");
  return found;
}

MPKARA_NOINLINE MPKARA_UNINSTRUMENTED inline void restore_mode(std::uint32_t mode) {
  if (mode != steady_mode) __asm__ volatile(".inst 0xD503405F" : : : "memory");  // msr dit, #0
}

#elif MPKARA_HAS_TIMING_MODE

// The value that a thread starts with, and all six exception flags raised.
inline constexpr std::uint32_t steady_mode = 0x1FBF;
constexpr bool mode_concerns(Multipliers multipliers) { return multipliers == Multipliers::any; }

MPKARA_UNINSTRUMENTED inline std::uint32_t current_mode() {
  std::uint32_t mxcsr = 0;
  __asm__ volatile(MPKARA_ATT("stmxcsr %0") : "+m"(mxcsr));
  return mxcsr;
}

// The two fences keep every multiplication between them from running under another value.
MPKARA_NOINLINE MPKARA_UNINSTRUMENTED inline std::uint32_t set_steady_mode(bool /*speculates_past_it*/) {
  const std::uint32_t found = current_mode();
  const std::uint32_t steady = steady_mode;
  if (found != steady) __asm__ volatile(MPKARA_ATT("ldmxcsr %0\n lfence") : : "m"(steady) : "memory");
  return found;
}

MPKARA_NOINLINE MPKARA_UNINSTRUMENTED inline void restore_mode(std::uint32_t mode) {
  if (current_mode() != mode) __asm__ volatile(MPKARA_ATT("lfence\n ldmxcsr %0") : : "m"(mode) : "memory");
}

#endif

#if MPKARA_HAS_TIMING_MODE

// Holds the mode until its scope ends, by a return or by an exception. The work must be in a function that is never
// inlined, or a compiler could move its arithmetic out of the scope.
template <Multipliers M>
class SteadyTiming {
 public:
  MPKARA_ALWAYS_INLINE constexpr SteadyTiming() {
    if (!mode_concerns(M) || std::is_constant_evaluated()) return;
    const Cpu cpu = Cpu::ask();
    if (cpu.has(feature::timing_mode)) found_ = set_steady_mode(cpu.has(feature::apple_core));
  }

  MPKARA_ALWAYS_INLINE constexpr ~SteadyTiming() {
    if (found_ != untouched) restore_mode(found_);
  }

  SteadyTiming(const SteadyTiming&) = delete;
  SteadyTiming& operator=(const SteadyTiming&) = delete;

 private:
  static constexpr std::uint32_t untouched = ~std::uint32_t{0};  // neither register can hold this
  std::uint32_t found_ = untouched;
};

#else

template <Multipliers>
struct SteadyTiming {};

#endif

}  // namespace mpkara::detail::inline MPKARA_ABI
