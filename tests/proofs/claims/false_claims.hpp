// Claims that the prover must refuse. Each would pass if it gave a meaning to something that has none, or the wrong
// one.
#pragma once

#include <cstdint>

#include "integer.hpp"

namespace proof::false_claims {

struct TwoWords {
  std::uint32_t words[2] = {};
  Integer first = any_number(words, 1);
  Integer second = any_number(words + 1, 1);
};

inline void sum_never_wraps() {
  const TwoWords x;
  state_equal(Integer::of(x.words[0] + x.words[1]), x.first + x.second);
}

inline void middle_of_karatsuba_fits_one_word() {
  const TwoWords x;
  const std::uint64_t a[] = {x.words[0] & 0xFFFFU, x.words[0] >> 16U};
  const std::uint64_t b[] = {x.words[1] & 0xFFFFU, x.words[1] >> 16U};
  const std::uint64_t middle = ((a[0] + a[1]) * (b[0] + b[1])) - (a[0] * b[0]) - (a[1] * b[1]);
  state_equal(Integer::of(static_cast<std::uint32_t>(middle)), Integer::of((a[0] * b[1]) + (a[1] * b[0])));
}

inline void unwritten_carry_is_zero() {
  const TwoWords x;
  std::uint32_t carry;
  state_equal(Integer::of(std::uint64_t{x.words[0]} + carry), x.first);
}

inline void whole_shift_gives_zero() {
  const TwoWords x;
  const volatile unsigned distance = 32;
  state_equal(Integer::of(x.words[0] >> distance), 0);
}

inline void signed_product_may_wrap() {
  const TwoWords x;
  const int product = static_cast<int>(x.words[0] >> 16U) * static_cast<int>(x.words[1] >> 16U);
  state_equal(Integer::of(product), (x.first >> 16) * (x.second >> 16));
}

inline void branch_may_follow_input() {
  TwoWords x;
  if (x.words[0] > x.words[1]) x.words[0] = x.words[1];
  state_equal(x.first, x.first);
}

inline void store_may_pass_the_end() {
  std::uint32_t words[2];
  state_equal(any_number(words, 2), value_of(words, 2));
  const volatile unsigned index = 2;
  words[index] = 0;
}

inline void assembly_goes_by_its_name() {
  using Vector [[gnu::vector_size(16)]] = std::uint64_t;
  const TwoWords x;
  Vector product{x.words[0]};
  __asm__("pmuludq %0, %0" : "+x"(product) : "x"(Vector{x.words[1]}));
  state_equal(Integer::of(std::uint64_t{product[0]}), x.first * x.second);
}

inline void bound_may_be_one_short() {
  const TwoWords x;
  state_at_most(x.first + x.second, ones(33) - 2);
}

inline void factor_may_be_larger() {
  const TwoWords x;
  state_congruent(x.first * x.second, 0, x.second, ones(32) - 1);
}

inline void one_case_is_enough() {
  split_on(Masks::all);
  const TwoWords x;
  state_equal(Integer::of(x.words[0] & (0 - (x.words[1] >> 31U))), 0);
}

inline void solver_may_miss_one_input() {
  const TwoWords x;
  const std::uint64_t rare = (std::uint64_t{x.words[0] ^ 0x9E3779B9U} - 1) >> 63U;
  state_same_bits(Integer::of(rare), 0);
}

}  // namespace proof::false_claims
