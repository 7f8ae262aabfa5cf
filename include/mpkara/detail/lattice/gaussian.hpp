// The discrete Gaussian distribution, in constant time: each sample is compared with the whole cumulative table.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "../base/config.hpp"
#include "../base/flash.hpp"
#include "../base/mask.hpp"
#include "../base/random.hpp"
#include "../base/word.hpp"
#include "../limbs/avr.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// 1 or 0. Both are below 2^63.
MPKARA_INLINE std::uint32_t is_below(const std::uint64_t& draw, const std::uint64_t& tail_in_flash) {
  if constexpr (has_avr) return avr_less<true>(&draw, &tail_in_flash, limbs_for<64>);
  return static_cast<std::uint32_t>(wrapping_sum(draw, 0 - from_flash(tail_in_flash)) >> 63U);
}

// A sample plus Q, from eight bytes: a little-endian number whose lowest bit is the sign.
template <class Parameters>
std::uint32_t gaussian_from(const std::uint8_t* bytes) {
  const auto word = [&](std::size_t at) {
    return bytes[at] | (std::uint32_t{bytes[at + 1]} << 8U) | (std::uint32_t{bytes[at + 2]} << 16U) |
           (std::uint32_t{bytes[at + 3]} << 24U);
  };
  // The barrier hides that the top bit is clear, or the subtraction could become a comparison and a branch.
  const std::uint64_t draw = (std::uint64_t{value_barrier(word(4) >> 1U)} << 32U) | (word(4) << 31U) | (word(0) >> 1U);
  std::uint32_t magnitude = 0;
  for (const std::uint64_t& tail : within_reach<Parameters::tails>()) magnitude += is_below(draw, tail);
  return Parameters::q + Mask<std::uint32_t>::from_bit(word(0) & 1U).select(0 - magnitude, magnitude);
}

inline constexpr std::size_t bytes_a_draw = 256;

// The count is a multiple of 32.
template <class Parameters>
MPKARA_NOINLINE bool draw_gaussian(std::span<std::uint32_t> samples, const Random& rng) {
  std::uint8_t bytes[bytes_a_draw];
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const std::size_t at = 8 * i % sizeof bytes;
    if (at == 0 && !rng.fill_checked(bytes)) return false;
    samples[i] = gaussian_from<Parameters>(bytes + at);
  }
  return true;
}

}  // namespace mpkara::detail::inline MPKARA_ABI
