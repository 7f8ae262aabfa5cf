// From a Tuning to the rings that exponentiate.
#pragma once

#include <cstddef>
#include <type_traits>

#include "../../tuning.hpp"
#include "../base/config.hpp"
#include "../base/wipe.hpp"
#include "../karatsuba/tuned.hpp"
#include "full_radix.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// Calls operation(ring), with the tuning's FullRadixRing modulo m, for single steps on plain limbs.
template <Tuning T, std::size_t N, class Operation>
constexpr void with_limb_ring(const Modulus& m, const Operation& operation) {
  with_kernel<T, N>([&]<Kernel K>(K) {
    FullRadixRing<K, N> ring(PerLane{m});
    with_wiped_frames<kernel_frame_bytes>([&] { operation(ring); });
  });
}

// Calls operation(std::type_identity<R>{}), where R is the tuning's ring for `Count` moduli of N limbs. R has either
// Count lanes or one; with one, the caller takes the moduli in turn.
template <Tuning T, std::size_t N, std::size_t Count = 1, class Operation>
MPKARA_INLINE constexpr auto with_ring(const Operation& operation) {
  return with_kernel<T, N>([&]<Kernel K>(K) { return operation(std::type_identity<FullRadixRing<K, N>>{}); });
}

}  // namespace mpkara::detail::inline MPKARA_ABI
