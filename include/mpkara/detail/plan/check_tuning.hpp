// Which tunings can be built.
#pragma once

#include <cstddef>

#include "../../tuning.hpp"
#include "../backend/description.hpp"
#include "../backend/list.hpp"
#include "../base/word.hpp"
#include "job.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

template <Tuning T, std::size_t Bits>
consteval bool check_tuning() {
  // Backend::automatic can always fall back on the portable back end, which has every method.
  constexpr Description backend = description_of(pinned(T.backend));
  constexpr Job job = job_for(T, Task::power, limbs_for<Bits>);
  constexpr Methods lacking = job.named & ~backend.offers;
  require_target<backend.is_built>(BackendTag<backend.name>{});
  static_assert((lacking & method::double_operand) == 0,
                "This back end doubles a square's cross products, not its operand: leave the squaring automatic.");
  static_assert(depth_fits(T.mul_depth, Bits) && depth_fits(T.sqr_depth, Bits),
                "A Karatsuba depth must be automatic, or from 0 up to the depth that leaves pieces of 64 bits.");
  static_assert((lacking & method::sliding_block) == 0, "Squaring::sliding_block runs on Backend::portable and avr.");
  static_assert((lacking & method::one_pass) == 0,
                "Reduction::interleaved and two_way run on Backend::portable, simd2 and arm_umaal.");
  static_assert(
      !job.names(method::one_pass) || (job.levels == 0 && !job.names(method::double_operand | method::sliding_block)),
      "Reduction::interleaved and two_way form no whole product, so they take no Karatsuba level and no "
      "squaring method.");
  static_assert((lacking & method::shared_operands) == 0,
                "Exponentiation::ladder, right_to_left and left_to_right run on Backend::portable and arm_umaal.");
  static_assert(T.exponentiation != Exponentiation::ladder || T.window == automatic || T.window == 1,
                "Exponentiation::ladder takes one bit a step: leave the window automatic.");
  static_assert(T.window == automatic || (T.window >= 1 && T.window <= 8),
                "The window must be automatic, or from 1 to 8 bits.");
  return true;
}

}  // namespace mpkara::detail::inline MPKARA_ABI
