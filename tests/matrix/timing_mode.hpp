// Whether the CPU's steady mode holds during work with secrets, in whatever way this program was compiled.
#pragma once

#include <mpkara/detail/base/call.hpp>

namespace timing_mode {

// QEMU 7 has the DIT register, but says so only in an ID register, and not in the capabilities that the library reads.
inline bool has_register() {
#if MPKARA_DETECTS_ARM
  unsigned long features = 0;
  if ((getauxval(AT_HWCAP) & HWCAP_CPUID) != 0) __asm__ volatile("mrs %0, id_aa64pfr0_el1" : "=r"(features));
  return ((features >> 48U) & 0xFU) != 0;
#else
  return true;
#endif
}

// From here on, every CPU with the register passes for one that needs the mode, so the checks of wiping run with it.
inline bool is_held_and_restored() {
#if MPKARA_HAS_TIMING_MODE
  namespace detail = mpkara::detail;
#if MPKARA_DETECTS_X86 || MPKARA_DETECTS_ARM
  if (has_register()) detail::cpu_feature_cache = detail::detected_cpu_features() | detail::feature::timing_mode;
#endif
  if (!detail::Cpu::ask().has(detail::feature::timing_mode)) return true;
  const auto mode = [](auto... /*call*/) { return detail::current_mode(); };
  const auto before = mode();
  return before != detail::steady_mode && detail::with_stack_wiped(mode) == detail::steady_mode && mode() == before &&
         detail::wiped_call({}, mode) == detail::steady_mode && mode() == before;
#else
  return true;
#endif
}

}  // namespace timing_mode
