// The plan of a curve: the code for its field, and how it multiplies a point. It needs no kernel's code, so that a
// curve's header includes only what that curve runs.
#pragma once

#include <cstddef>
#include <cstdint>

#include "../../backend.hpp"
#include "../../tuning.hpp"
#include "../backend/description.hpp"
#include "../backend/list.hpp"
#include "../backend/x86_ifma/description.hpp"
#include "../backend/x86_ifma/rings.hpp"
#include "../base/cpu.hpp"
#include "../base/word.hpp"
#include "check_tuning.hpp"
#include "job.hpp"

namespace mpkara::detail {

enum class CurveFamily : std::uint8_t { p521, k571, edwards };

inline namespace MPKARA_ABI {

enum class FieldCode : std::uint8_t {
  portable,     // whole limbs on the CPU's ordinary multiplier
  umaal,        // the same on UMAAL
  avr,          // the same on the AVR's routines
  wide_digits,  // P-521 in digits of 58 bits, for 64-bit multipliers
  two_lanes,    // P-521 in digits of 29 bits, on NEON or SSE2
  ifma,         // P-521 in digits of 48 bits, on AVX-512 IFMA
  carryless,    // K-571 on PCLMULQDQ or PMULL
};

struct CurvePlan {
  FieldCode field;
  CpuFeatures needs;
  std::size_t window;  // 0 stands for the Montgomery ladder
  bool for_size;
  std::size_t teeth;  // of the comb that multiplies the generator, where the curve has one
};

template <Tuning T, CurveFamily Family>
consteval bool check_curve_tuning() {
  static_assert(
      T.backend == Backend::automatic || T.backend == Backend::portable ||
          (Family == CurveFamily::p521 && (T.backend == Backend::reduced_radix || T.backend == Backend::x86_ifma)),
      "A curve's back end is automatic or portable, or for P521 also reduced_radix or x86_ifma.");
  static_assert(check_tuning<Tuning{.backend = T.backend}, 256>());
  static_assert(
      T.mul_depth == automatic && T.sqr_depth == automatic && T.squaring == Squaring::automatic &&
          T.reduction == Reduction::automatic,
      "A curve's field has its own product and reduction: leave the depths, squaring and reduction automatic.");
  static_assert(!includes(named_methods(T), method::shared_operands) ||
                    (Family == CurveFamily::edwards && T.exponentiation == Exponentiation::ladder),
                "A curve multiplies by Exponentiation::window, or an Edwards curve also by the ladder.");
  static_assert(T.window == automatic || (T.window >= 3 && T.window <= 6 && T.exponentiation != Exponentiation::ladder),
                "A curve's window is automatic or from 3 to 6 bits, and the ladder has none.");
  return true;
}

consteval FieldCode field_for(CurveFamily family, const Tuning& tuning, CpuFeatures cpu) {
  const Backend named = pinned(tuning.backend);
  if (family == CurveFamily::k571) {
    const bool is_native = has_native_carryless && named != Backend::portable && includes(cpu, feature::carryless);
    return is_native ? FieldCode::carryless : FieldCode::portable;
  }
  if (family == CurveFamily::p521) {
    const bool picks_ifma = named == Backend::automatic && !prefers_size(tuning) && includes(cpu, ifma_features);
    if (is_built(Backend::x86_ifma) && (named == Backend::x86_ifma || picks_ifma)) return FieldCode::ifma;
    const bool picks_lanes = named != Backend::portable && limb_bits == 32;
    if (is_built(Backend::reduced_radix) && (named == Backend::reduced_radix || picks_lanes))
      return FieldCode::two_lanes;
    if (limb_bits == 64 && has_full_multiplier) return FieldCode::wide_digits;
  }
  if (is_built(Backend::avr) && named != Backend::portable) return FieldCode::avr;
  return is_built(Backend::arm_umaal) && named != Backend::portable ? FieldCode::umaal : FieldCode::portable;
}

// A window of 5 is the fastest where a step is a doubling, and one of 4 where it is the Frobenius map. One of 3 has a
// quarter of the table, and the ladder has none.
consteval std::size_t curve_window_for(CurveFamily family, const Tuning& tuning) {
  if (tuning.exponentiation == Exponentiation::ladder && family == CurveFamily::edwards) return 0;
  if (tuning.window != automatic) return static_cast<std::size_t>(tuning.window);
  if (!prefers_size(tuning)) return family == CurveFamily::k571 ? 4 : 5;
  return family == CurveFamily::edwards && tuning.exponentiation == Exponentiation::automatic ? 0 : 3;
}

consteval CurvePlan curve_plan_for(CurveFamily family, const Tuning& tuning, CpuFeatures cpu) {
  const FieldCode field = field_for(family, tuning, cpu);
  CpuFeatures needs = feature::none;
  if (field == FieldCode::ifma) needs = ifma_features;
  if (field == FieldCode::carryless) needs = feature::carryless;
  return {field, needs, curve_window_for(family, tuning), prefers_size(tuning), prefers_size(tuning) ? 3U : 6U};
}

}  // namespace MPKARA_ABI
}  // namespace mpkara::detail
