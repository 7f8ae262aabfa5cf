// The kernel and the ring that do a job, on the back end that backend.hpp picked for it.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <type_traits>

#include "../../backend.hpp"
#include "../../tuning.hpp"
#include "../backend/description.hpp"
#include "../backend/kernels.hpp"
#include "../backend/list.hpp"
#include "../backend/portable/operand_scanning.hpp"
#include "../base/cpu.hpp"
#include "../base/word.hpp"
#include "../kernel/concept.hpp"
#include "../kernel/karatsuba.hpp"
#include "../method/hybrid_reduction.hpp"
#include "../ring/full_radix.hpp"
#include "backend.hpp"
#include "job.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

template <LeafKernel Leaf>
constexpr int depth_for(int named, std::size_t limbs, bool square, bool small) {
  // Where there is no such depth, check_tuning has complained.
  if (named != automatic) return depth_fits(named, 64 * limbs) ? named : 0;
  return small ? 0 : paying_depth<Leaf>(limbs, square);
}

// Left to choose, each level must pay and need no padding. A tuning that names a depth gets no more Karatsuba than
// that.
template <LeafKernel Leaf>
constexpr int hybrid_levels_for(const Tuning& tuning, std::size_t limbs) {
  if (tuning.reduction == Reduction::hybrid_karatsuba) return 1;
  if (tuning.reduction == Reduction::hybrid_karatsuba2) return 2;
  if constexpr (requires { Leaf::hybrid_threshold; }) {
    if (tuning.reduction != Reduction::automatic || tuning.mul_depth != automatic || prefers_size(tuning)) return 0;
    for (const unsigned levels : {2U, 1U}) {
      const bool pays = (limbs * limb_bits) >> (levels - 1) >= Leaf::hybrid_threshold;
      if (pays && limbs % (Leaf::block_words << (levels + 1)) == 0) return static_cast<int>(levels);
    }
  }
  return 0;
}

template <LeafKernel Leaf, Tuning T, std::size_t N>
struct TunedKaratsuba {
  static constexpr bool small = prefers_size(T);
  static constexpr bool as_product =
      T.squaring == Squaring::as_product || (T.squaring == Squaring::automatic && small && T.sqr_depth == automatic);
  static constexpr int multiply_depth = depth_for<Leaf>(T.mul_depth, N, false, small);
  static constexpr int square_depth =
      as_product && T.sqr_depth == automatic ? multiply_depth : depth_for<Leaf>(T.sqr_depth, N, true, small);
  static constexpr int hybrid_levels = hybrid_levels_for<Leaf>(T, N);
  using Products = Karatsuba<Leaf, multiply_depth, square_depth, as_product>;
  using Type =
      std::conditional_t<hybrid_levels == 0, Products, HybridReduction<Products, Leaf, hybrid_levels, multiply_depth>>;
};

template <class BackendKernels, Job J>
concept ChoosesToInterleave = BackendKernels::interleaves(J);

template <class BackendKernels>
concept HasOwnRing = requires { typename BackendKernels::template OwnRing<1, 32>; };

template <Backend B, Tuning T, Job J>
consteval auto kernel_on() {
  constexpr bool has_one_pass = includes(description_of(B).offers, method::one_pass);
  if constexpr (has_one_pass && J.names(method::two_way)) {
    return std::type_identity<typename Kernels<B>::TwoWay>{};
  } else if constexpr (has_one_pass && (J.names(method::interleaved) || ChoosesToInterleave<Kernels<B>, J>)) {
    return std::type_identity<typename Kernels<B>::Interleaved>{};
  } else {
    return std::type_identity<typename TunedKaratsuba<typename Kernels<B>::template Leaf<J>, T, J.limbs>::Type>{};
  }
}

// The kernel for mul and sqr.
template <Tuning T, std::size_t N, CpuFeatures Kind>
consteval auto product_kernel_for() {
  constexpr Job job = job_for(T, Task::product, N);
  if constexpr (Kind == at_compile_time) {
    return std::type_identity<PortableKernel<>>{};
  } else {
    return kernel_on<backend_for(T.backend, job, Kind), T, job>();
  }
}

// A back end with a radix of its own stays in it for a whole exponentiation, if the tuning allows that.
template <Tuning T, Task Which, std::size_t N, std::size_t Moduli, CpuFeatures Kind>
consteval auto ring_for() {
  constexpr Job job = job_for(T, Which, N, Moduli);
  constexpr Backend backend = backend_for(T.backend, job, Kind);
  if constexpr (Kind == at_compile_time) {
    return std::type_identity<FullRadixRing<PortableKernel<>, N>>{};
  } else if constexpr (job.allows_other_radix() && HasOwnRing<Kernels<backend>>) {
    return std::type_identity<typename Kernels<backend>::template OwnRing<Moduli, N>>{};
  } else {
    using K = typename decltype(kernel_on<backend, T, job>())::type;
    return std::type_identity<FullRadixRing<K, N, typename Kernels<backend>::Tables>>{};
  }
}

// The FullRadixRing for single steps on N limbs.
template <Tuning T, std::size_t N, CpuFeatures Kind, Task Steps = Task::steps>
using StepRing = typename decltype(ring_for<T, Steps, N, 1, Kind>())::type;

// The ring that exponentiates modulo one or two numbers of N limbs. It has that many lanes, or one.
template <Tuning T, std::size_t N, CpuFeatures Kind, std::size_t Moduli = 1>
using PowerRing = typename decltype(ring_for<T, Task::power, N, Moduli, Kind>())::type;

// Each of these is a set of plans, one for each kind of CPU, from which `choose` takes one.
template <Tuning T, std::size_t N>
struct ProductPlans {
  template <CpuFeatures Kind>
  using On = typename decltype(product_kernel_for<T, N, Kind>())::type;
};

template <Tuning T, std::size_t N, Task Steps = Task::steps>
struct StepPlans {
  template <CpuFeatures Kind>
  using On = StepRing<T, N, Kind, Steps>;
};

}  // namespace mpkara::detail::inline MPKARA_ABI
