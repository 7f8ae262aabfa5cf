// From a Tuning to the rings that exponentiate.
#pragma once

#include <cstddef>
#include <type_traits>

#include "../../tuning.hpp"
#include "../base/config.hpp"
#include "../karatsuba/tuned.hpp"
#include "full_radix.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// Calls operation(std::type_identity<R>{}), where R is the tuning's ring for `Count` moduli of N limbs. R has either
// Count lanes or one; with one, the caller takes the moduli in turn.
template <Tuning T, std::size_t N, std::size_t Count = 1, class Operation>
MPKARA_INLINE constexpr auto with_ring(const Operation& operation) {
  return with_kernel<T, N>([&]<Kernel K>(K) { return operation(std::type_identity<FullRadixRing<K, N>>{}); });
}

}  // namespace mpkara::detail::inline MPKARA_ABI
