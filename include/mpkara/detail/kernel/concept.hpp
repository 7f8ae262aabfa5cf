// A kernel multiplies, squares and reduces full-radix numbers of any limb count N, in constant time.
#pragma once

#include <concepts>
#include <cstddef>

#include "../base/stack.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// With R = 2^(N words):
//   multiply<N>(r, a, b, scratch)      r[0..2N) = a * b
//   square<N>(r, a, scratch)           r[0..2N) = a * a
//   reduce<N>(t, m, inverse, scratch)  adds the multiple of m that makes t[0..2N) divisible by R, so that the quotient
//                                      is t[N..2N) plus R times the returned bit. `inverse` is -1/m modulo one word.
//                                      t[0..N) is left holding that multiple of m, divided by m.
// a may be b; nothing else may overlap. `scratch` holds scratch_words<N> words and is left holding secrets: its owner
// wipes it.
template <class K>
concept Kernel = requires(typename K::Word* out, const typename K::Word* in, typename K::Word word) {
  { K::template scratch_words<512> } -> std::convertible_to<std::size_t>;
  K::template multiply<512>(out, in, in, out);
  K::template square<512>(out, in, out);
  { K::template reduce<512>(out, in, word, out) } -> std::same_as<typename K::Word>;
};

// A kernel that multiplies and reduces in one pass:
//   montgomery_multiply<N>(r, a, b, m, inverse, scratch)   r = ab / R modulo m; below R, and below ab / R + m
// r may be a or b. `scratch` holds fused_words<N> words, at least N.
template <class K>
concept FusedKernel = Kernel<K> && requires { K::template fused_words<512>; };

// A kernel that has whole copies of its operands in its own frames, and not only in the scratch.
template <class K>
concept KeepsArrays = K::keeps_arrays;

// A kernel that uses no vector multiplier. With narrower words than 64 bits, a compiler could bring one in.
template <class K>
concept ScalarKernel = K::is_scalar && sizeof(typename K::Word) == 8;

// The stack in which a kernel's functions may leave secrets. A kernel that keeps arrays in its frames, or that nests
// deeply, says so with a member stack_bytes<N>.
template <class K, std::size_t N>
consteval std::size_t stack_bytes_of() {
  if constexpr (requires { K::template stack_bytes<N>; }) return K::template stack_bytes<N>;
  return leaf_stack_bytes;
}

// A kernel at the bottom of Karatsuba. It says from which width, in bits, one more level pays, and how wide a piece
// it handles without padding. If hybrid reduction ever pays on it, `hybrid_threshold` says from which width.
template <class K>
concept LeafKernel = Kernel<K> && requires {
  { K::multiply_threshold } -> std::convertible_to<std::size_t>;
  { K::square_threshold } -> std::convertible_to<std::size_t>;
  { K::block_words } -> std::convertible_to<std::size_t>;
};

}  // namespace mpkara::detail::inline MPKARA_ABI
