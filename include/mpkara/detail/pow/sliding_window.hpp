// Sliding-window exponentiation. Time depends on the exponent, but not on the base or the modulus.
#pragma once

#include <cstddef>

#include "../base/wipe.hpp"
#include "../base/word.hpp"
#include "../limbs/shift.hpp"
#include "../ring/concept.hpp"
#include "power.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// The exponent has exactly `bits` bits, so 0 bits stand for the exponent 0. The base may be any number.
template <std::size_t MaxWindow, Ring R>
class SlidingWindowVartime : public PowerOn<R> {
 public:
  constexpr SlidingWindowVartime(R& ring, Bases<R> base, const Exponents<1>& exponent)
      : exponent_(exponent), bits_left_(exponent.bits) {
    // A table pays when the exponent has about three digits for each entry.
    while (window_ < MaxWindow && exponent.bits > 3 * (window_ + 2) << window_) ++window_;
    Work& work = work_.value;
    ring.enter(work.odd_powers[0], base);
    if (window_ > 1) ring.square(work.power, work.odd_powers[0]);
    if (exponent.bits == 0) ring.one(work.power);
  }

  [[nodiscard]] constexpr bool done() const { return bits_left_ == 0 && digit_ == 0; }

  constexpr void step(R& ring) {
    auto& [odd_powers, power] = work_.value;
    if (MaxWindow > 1 && filled_ < std::size_t{1} << (window_ - 1)) {
      ring.multiply(odd_powers[filled_], odd_powers[filled_ - 1], power);
      ++filled_;
    } else if (bits_left_ == exponent_.bits) {
      take_digit();
      power = odd_powers[digit_ / 2];
      bits_left_ = digit_end_;
      digit_ = 0;
    } else if (bits_left_ == digit_end_ && digit_ != 0) {
      ring.multiply(power, power, odd_powers[digit_ / 2]);
      digit_ = 0;
    } else {
      if (bits_left_ == digit_end_) take_digit();
      ring.square(power, power);
      --bits_left_;
    }
  }

  constexpr void finish(R& ring, Results<R> result) { ring.leave(result, work_.value.power); }

  // The same times a factor below the modulus, at no further cost.
  constexpr void finish(R& ring, Results<R> result, Bases<R> factor) {
    ring.leave_times(result, work_.value.power, factor);
  }

 private:
  struct Work {
    typename R::Element odd_powers[std::size_t{1} << (MaxWindow - 1)], power;
  };

  // The next digit is one zero bit, or the longest run of at most a window's bits that ends in a one.
  constexpr void take_digit() {
    const Limb* const e = exponent_.value[0];
    std::size_t length = bit_vartime(e, bits_left_ - 1) ? (bits_left_ < window_ ? bits_left_ : window_) : 1;
    while (length > 1 && !bit_vartime(e, bits_left_ - length)) --length;
    digit_end_ = bits_left_ - length;
    digit_ = limb_at(e, divide_up(exponent_.bits, limb_bits), digit_end_) & ((Limb{1} << length) - 1);
  }

  Exponents<1> exponent_;
  std::size_t window_ = 1;
  std::size_t filled_ = 1;     // entries of the table
  std::size_t bits_left_;      // whose squares are still to come
  std::size_t digit_end_ = 0;  // the lowest bit of the digit in hand
  Limb digit_ = 0;             // zero once its product is done
  Secret<Work> work_;
};

}  // namespace mpkara::detail::inline MPKARA_ABI
