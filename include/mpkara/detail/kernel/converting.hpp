// A full-radix kernel whose products are formed in another radix.
#pragma once

#include <cstddef>

#include "../base/word.hpp"
#include "concept.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// `Radix::product<Square, N>(r, a, b)` converts, multiplies and converts back, within `Radix::stack_bytes<N>` of stack.
// Reduction by a power of the limb's base has no counterpart in another radix, and is left to Base.
template <class Radix, Kernel Base>
struct Converting : Base {
  static constexpr std::size_t multiply_threshold = Radix::multiply_threshold;
  static constexpr std::size_t square_threshold = Radix::square_threshold;
  static constexpr bool keeps_arrays = true;
  static constexpr bool is_scalar = false;

  template <std::size_t N>
  static constexpr std::size_t stack_bytes = larger(Radix::template stack_bytes<N>, stack_bytes_of<Base, N>());

  template <std::size_t N>
  static void multiply(Limb* r, const Limb* a, const Limb* b, Limb* /*scratch*/) {
    Radix::template product<false, N>(r, a, b);
  }

  template <std::size_t N>
  static void square(Limb* r, const Limb* a, Limb* /*scratch*/) {
    Radix::template product<true, N>(r, a, a);
  }
};

}  // namespace mpkara::detail::inline MPKARA_ABI
