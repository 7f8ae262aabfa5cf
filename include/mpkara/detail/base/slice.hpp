// Lets a job spread a plain function over several steps.
//
// Such a function takes a last argument `auto&... slice`, and does each of its parts only if is_due(cost, slice...).
// The plain call passes nothing, so every part is due and no code is added. A job calls the function again and again,
// each time with a new Slice, which passes over the parts that are done and allows as many more as fit in one step.
// So all that one part leaves for another must be in the job. Neither the parts nor their costs depend on a secret.
#pragma once

#include <cstddef>

#include "config.hpp"
#include "word.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// Costs are rough counts of a Cortex-M4's instructions at -Os. This leaves a step below 50,000 with all that is around
// its parts, and long enough that making a ring and wiping the stack add little.
inline constexpr LongSize slice_budget = 36864;

class Slice {
 public:
  // `parts_done` starts at 0.
  explicit Slice(std::size_t& parts_done) : done_(&parts_done) {}

  // Whether to do the next part now. A slice always has room for its first.
  [[nodiscard]] MPKARA_NOINLINE bool takes(LongSize cost) {
    if (seen_++ != *done_ || (spent_ != 0 && spent_ + cost > slice_budget)) return false;
    spent_ += cost;
    ++*done_;
    return true;
  }

  [[nodiscard]] bool has_left_out_parts() const { return seen_ > *done_; }

  // Returns whether the function is at its end. If so, the count starts again, for the next one.
  [[nodiscard]] bool concludes() {
    if (has_left_out_parts()) return false;
    *done_ = 0;
    return true;
  }

 private:
  std::size_t* done_;
  std::size_t seen_ = 0;
  LongSize spent_ = 0;
};

[[nodiscard]] MPKARA_INLINE constexpr bool is_due([[maybe_unused]] LongSize cost, auto&... slice) {
  return (slice.takes(cost) && ...);
}

// Of a modular product, with its 2N^2 products of words and its passes over the limbs.
constexpr LongSize product_cost(LongSize limbs) { return 6 * (limbs + 4) * (limbs + 4); }

// Of a loop that does a few things to each byte.
constexpr LongSize pass_cost(LongSize bytes) { return 20 * bytes; }

// Of one call of a hash. Those with long digests work on 64-bit words.
constexpr LongSize hash_cost(std::size_t digest_bytes, LongSize bytes) {
  return (bytes + 56) * (digest_bytes > 32 ? 160 : 64);
}

}  // namespace mpkara::detail::inline MPKARA_ABI
