// Tuning: the compile-time choice of methods. It changes cost, never a result.
#pragma once

#include "detail/base/hide_macros.hpp"

#include <cstdint>

#include "backend.hpp"
#include "detail/backend/list.hpp"
#include "detail/base/hook.hpp"

namespace mpkara {

enum class Squaring : std::uint8_t {
  automatic,
  double_operand,  ///< Doubles the operand first, so that each cross product is formed once.
  sliding_block,   ///< The cross products by product scanning, doubled at the end. For Backend::portable and avr.
  as_product,      ///< Multiplies the operand by itself, which saves code.
};

/// interleaved and two_way are for Backend::portable, simd2 and arm_umaal, with no Karatsuba and no squaring method.
enum class Reduction : std::uint8_t {
  automatic,
  separated,          ///< The whole product first, then Montgomery reduction.
  interleaved,        ///< A word of reduction after each row: the least code and stack, and no faster square.
  two_way,            ///< Interleaved, with the product in one lane and the reduction in the other.
  hybrid_karatsuba,   ///< Separated, with Karatsuba in half of the reduction: 7/8 of its word products.
  hybrid_karatsuba2,  ///< The same again in the other half: 13/16.
};

/// For secret exponents. The last three share an operand between products, on Backend::portable and arm_umaal.
enum class Exponentiation : std::uint8_t {
  automatic,
  window,         ///< A fixed window, with masked table reads.
  ladder,         ///< The Montgomery ladder, which has no table.
  right_to_left,  ///< Regular digits from the lowest up, into a masked table of products.
  left_to_right,  ///< Regular digits from the highest down. Each table entry is a Montgomery::CommonOperand.
};

/// What automatic choices aim for. Prefer::automatic is size under -Os, and speed otherwise.
enum class Prefer : std::uint8_t { automatic, speed, size };

/// Leaves a number in Tuning to the library. What it picks may change between releases.
inline constexpr int automatic = -1;

/// The value for Tuning::hook, as in `Tuning{.hook = calling<feed_watchdog>}`.
template <void (*Function)()>
inline constexpr detail::Hook calling = &detail::hook_target<Function>;

/// A template argument of mul, sqr, Montgomery, the RSA keys and the curves' functions.
///
/// A named choice is what runs. One that cannot be built fails a static_assert that says why.
/// Fields left automatic adapt to the named ones.
struct Tuning {
  Backend backend = Backend::automatic;
  /// Karatsuba levels at the full width; 0 is none. Leaves must keep 64 bits or more. RSA's half-width arithmetic
  /// uses one level fewer, which keeps the leaf size.
  int mul_depth = automatic;
  int sqr_depth = automatic;
  Squaring squaring = Squaring::automatic;
  Reduction reduction = Reduction::automatic;
  Exponentiation exponentiation = Exponentiation::automatic;
  /// Bits of a secret exponent taken in one step, from 1 to 8. The table on the stack has 2^window entries.
  int window = automatic;
  Prefer prefer = Prefer::automatic;
  /// With `calling<f>`, f() is called before each modular product, each operation on a curve's point and each step of
  /// similar length, for instance to feed a watchdog. When it is called depends on no secret. It runs on the caller's
  /// thread.
  detail::Hook hook = nullptr;
};

/// Whether this build and this CPU can run a back end.
///
/// Montgomery::create and the key factories ask this themselves, and fail with backend_unavailable. Ask it before
/// calling mul or sqr with a named back end, or using an object that was made during constant evaluation.
MPKARA_API inline bool available(Backend backend) { return detail::can_run(detail::pinned(backend)); }

}  // namespace mpkara

#include "detail/base/restore_macros.hpp"
