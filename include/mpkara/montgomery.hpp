// Montgomery: arithmetic modulo an odd number.
#pragma once

#include "detail/base/hide_macros.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "detail/backend/description.hpp"
#include "detail/base/access.hpp"
#include "detail/base/hook.hpp"
#include "detail/base/mask.hpp"
#include "detail/base/stack.hpp"
#include "detail/base/wipe.hpp"
#include "detail/base/word.hpp"
#include "detail/limbs/built_in.hpp"
#include "detail/limbs/compare.hpp"
#include "detail/limbs/modular.hpp"
#include "detail/method/common_operand.hpp"
#include "detail/number/divide.hpp"
#include "detail/number/gcd.hpp"
#include "detail/plan/check_tuning.hpp"
#include "detail/plan/choose.hpp"
#include "detail/plan/kernel.hpp"
#include "detail/plan/power.hpp"
#include "detail/pow/power.hpp"
#include "detail/ring/concept.hpp"
#include "detail/ring/modulus.hpp"
#include "detail/ring/r_squared.hpp"
#include "result.hpp"
#include "tuning.hpp"
#include "uint.hpp"

namespace mpkara {
namespace detail::inline MPKARA_ABI {

template <BuiltInInteger Integer>
constexpr auto as_exponent(Integer value) {
  const SignedLimbs limbs(value);
  if (declassify<Reveal::input_range>(Mask<>::from_top_bit(limbs.sign))) MPKARA_TRAP();
  return Uint<(sizeof value < 8 ? 64 : 8 * sizeof value)>{} + limbs;
}

}  // namespace detail::inline MPKARA_ABI

/// Arithmetic modulo an odd n of up to Bits bits.
///
/// Everything but pow_vartime takes time that depends only on the widths, so n may be a secret too. Intermediate
/// values are wiped; the object and the values that it returns are the caller's to wipe.
template <std::size_t Bits, Tuning T = Tuning{}>
class Montgomery {
  static_assert(detail::check_tuning<T, Bits>());
  static constexpr std::size_t N = detail::limbs_for<Bits>;

 public:
  /// A value modulo n. It has meaning only for the Montgomery object that made it, and its copies. Residue{} is zero.
  class Residue {
   public:
    MPKARA_API constexpr Residue() : limbs_() {}

   private:
    friend Montgomery;
    friend struct detail::Access;
    struct InPlace {};

    template <class Fill>
    MPKARA_API constexpr Residue(InPlace /*tag*/, const Fill& fill_limbs) {
      detail::claim_storage(limbs_);
      fill_limbs(limbs_);
    }

    detail::Limb limbs_[N];  // in Montgomery form, below n
  };

  /// A residue prepared for many products. It is large: 8 KiB at 2048 bits on a 64-bit CPU and 16 KiB on a 32-bit one,
  /// and four times that at twice the width. CommonOperand{} is zero.
  class CommonOperand {
   public:
    MPKARA_API constexpr CommonOperand() = default;  // declared so that it gets the ABI tag

   private:
    friend Montgomery;
    detail::Limb table_[detail::CommonOperand<N>::table_rows * N] = {};
  };

  /// Fails with invalid_modulus unless n is odd and at least 3.
  MPKARA_API static constexpr Result<Montgomery> create(const Uint<Bits>& n) {
    return detail::Access::fill<Result<Montgomery>>(
        [&](Montgomery& m) { return m.set_modulus(detail::Access::limbs(n)); });
  }

  MPKARA_API [[nodiscard]] constexpr Uint<Bits> modulus() const {
    return detail::Access::fill<Uint<Bits>>([&](detail::Limb* r) { detail::copy<N>(r, n_); });
  }

  MPKARA_API [[nodiscard]] constexpr Residue one() const { return to_residue(1); }

  /// Takes any value, reduced or not.
  MPKARA_API [[nodiscard]] constexpr Residue to_residue(const Uint<Bits>& value) const {
    Residue r;
    on_ring([&](auto& ring) { ring.multiply_reduced(r.limbs_, detail::Access::limbs(value), r_squared_); });
    return r;
  }

  /// The value, below n.
  MPKARA_API [[nodiscard]] constexpr Uint<Bits> to_uint(const Residue& a) const {
    Uint<Bits> r;
    on_ring<detail::Task::steps, Uses::everything>(
        [&](auto& ring) { ring.divide_by_r(detail::Access::limbs(r), a.limbs_); });
    return r;
  }

  MPKARA_API [[nodiscard]] constexpr Residue mul(const Residue& a, const Residue& b) const {
    return detail::Access::fill<Residue>([&](detail::Limb* r) {
      on_ring<detail::Task::montgomery_product>([&](auto& ring) { ring.multiply_reduced(r, a.limbs_, b.limbs_); });
    });
  }

  MPKARA_API [[nodiscard]] constexpr Residue sqr(const Residue& a) const {
    return detail::Access::fill<Residue>(
        [&](detail::Limb* r) { on_ring([&](auto& ring) { ring.square_reduced(r, a.limbs_); }); });
  }

  MPKARA_API [[nodiscard]] constexpr Residue add(const Residue& a, const Residue& b) const {
    Residue r;
    detail::Secret<detail::Limb[N]> scratch;
    detail::add_modulo<N>(r.limbs_, a.limbs_, b.limbs_, n_, scratch.value);
    return r;
  }

  MPKARA_API [[nodiscard]] constexpr Residue sub(const Residue& a, const Residue& b) const {
    Residue r;
    detail::Secret<detail::Limb[N]> scratch;
    detail::subtract_modulo<N>(r.limbs_, a.limbs_, b.limbs_, n_, scratch.value);
    return r;
  }

  MPKARA_API [[nodiscard]] constexpr Residue negate(const Residue& a) const { return sub(Residue{}, a); }

  /// Reveals only the answer.
  MPKARA_API [[nodiscard]] constexpr bool equal(const Residue& a, const Residue& b) const {
    return detail::declassify<detail::Reveal::comparison>(detail::equal(a.limbs_, b.limbs_, N));
  }

  /// Fails with not_invertible if a shares a factor with n.
  MPKARA_API constexpr Result<Residue> inverse(const Residue& a) const {
    return detail::Access::fill<Result<Residue>>([&](Residue& r) {
      return detail::secret_call<T>([&](auto call) {
        call.cover_stack();
        Uint<Bits> plain = to_uint(a);
        Uint<Bits> inverted;
        detail::Secret<detail::Limb[2 * N]> scratch;
        const detail::Mask<> exists =
            detail::invert(call, detail::Access::limbs(inverted), detail::Access::limbs(plain), n_, N, scratch.value);
        r = to_residue(inverted);
        return detail::declassify<detail::Reveal::invertibility>(exists) ? Error::none : Error::not_invertible;
      });
    });
  }

  /// ab and ac, with three quarters of the word products of two calls of mul.
  ///
  /// This and the next two run on the CPU's ordinary multiplier under every tuning, so they save time only where mul
  /// does too. docs/algorithms.md has the figures.
  MPKARA_API [[nodiscard]] constexpr std::array<Residue, 2> mul_combined(const Residue& a, const Residue& b,
                                                                         const Residue& c) const {
    std::array<Residue, 2> r;
    with_scratch([&](detail::Limb* scratch) {
      detail::CommonOperand<N>::multiply_both(r[0].limbs_, r[1].limbs_, a.limbs_, b.limbs_, c.limbs_, n_, inverse_,
                                              scratch);
      for (Residue& product : r) detail::reduce_once<N>(product.limbs_, 0, n_, scratch);
    });
    return r;
  }

  /// Takes half the word products of mul.
  MPKARA_API [[nodiscard]] constexpr CommonOperand to_common_operand(const Residue& a) const {
    CommonOperand r;
    with_scratch([&](detail::Limb* scratch) {
      detail::CommonOperand<N>::precompute(r.table_, a.limbs_, n_, inverse_, scratch);
    });
    return r;
  }

  /// ab, with half the word products of mul.
  MPKARA_API [[nodiscard]] constexpr Residue mul_common(const CommonOperand& a, const Residue& b) const {
    Residue r;
    with_scratch([&](detail::Limb* scratch) {
      const auto row = [&](std::size_t k) { return a.table_ + (k * N); };
      detail::CommonOperand<N>::multiply(r.limbs_, row, b.limbs_, n_, inverse_, scratch);
      detail::reduce_once<N>(r.limbs_, 0, n_, scratch);
    });
    return r;
  }

  /// base^exponent, below n, for any base; 0^0 is 1. Time depends on the exponent's width E, not on its value.
  template <std::size_t E>
  MPKARA_API [[nodiscard]] constexpr Uint<Bits> pow(const Uint<Bits>& base, const Uint<E>& exponent) const {
    return power_by<detail::SecretPowerPlans<T, N, E>>(base, {{detail::Access::limbs(exponent)}, E});
  }

  MPKARA_API [[nodiscard]] constexpr Uint<Bits> pow(const Uint<Bits>& base, std::uint64_t exponent) const {
    return pow(base, Uint<64>(exponent));
  }

  /// A negative exponent traps, here and in pow_vartime.
  template <detail::BuiltInInteger Exponent>
  MPKARA_API [[nodiscard]] constexpr Uint<Bits> pow(const Uint<Bits>& base, Exponent exponent) const {
    return pow(base, detail::as_exponent(exponent));
  }

  /// As pow, but faster, and its time reveals the exponent. It reveals nothing of the base or of n.
  template <std::size_t E>
  MPKARA_API [[nodiscard]] constexpr Uint<Bits> pow_vartime(const Uint<Bits>& base, const Uint<E>& exponent) const {
    const detail::Limb* const e = detail::Access::limbs(exponent);
    return power_by<detail::VartimePowerPlans<T, N, E>>(base,
                                                        {{e}, detail::bit_length_vartime(e, detail::limbs_for<E>)});
  }

  MPKARA_API [[nodiscard]] constexpr Uint<Bits> pow_vartime(const Uint<Bits>& base, std::uint64_t exponent) const {
    return pow_vartime(base, Uint<64>(exponent));
  }

  template <detail::BuiltInInteger Exponent>
  MPKARA_API [[nodiscard]] constexpr Uint<Bits> pow_vartime(const Uint<Bits>& base, Exponent exponent) const {
    return pow_vartime(base, detail::as_exponent(exponent));
  }

  /// Each of the two also raises a residue, and then gives one. Base is deduced, so that pow({}, e) still means a Uint.
  template <class Base, class Exponent>
    requires std::is_same_v<Base, Residue>
  MPKARA_API [[nodiscard]] constexpr Residue pow(const Base& base, const Exponent& exponent) const {
    return as_plain_number(base, [&](const Uint<Bits>& x) { return pow(x, exponent); });
  }

  template <class Base, class Exponent>
    requires std::is_same_v<Base, Residue>
  MPKARA_API [[nodiscard]] constexpr Residue pow_vartime(const Base& base, const Exponent& exponent) const {
    return as_plain_number(base, [&](const Uint<Bits>& x) { return pow_vartime(x, exponent); });
  }

 private:
  friend class Result<Montgomery>;

  MPKARA_API constexpr Montgomery() = default;

  MPKARA_API constexpr Error set_modulus(const detail::Limb* n) {
    return detail::secret_call<T>([&](auto call) {
      if (detail::lacks_backend<T>(call.cpu())) return Error::backend_unavailable;
      call.cover_stack();  // Clang for Thumb-1 unrolls the comparison, and spills all of n
      if (!detail::declassify<detail::Reveal::modulus_validity>(detail::is_odd(n) & ~detail::equals_word(n, N, 1))) {
        return Error::invalid_modulus;
      }
      detail::copy<N>(n_, n);
      if (std::is_constant_evaluated()) {
        find_constants_vartime();
      } else {
        detail::find_constants<N>(call, r_squared_, inverse_, n_);
      }
      return Error::none;
    });
  }

  // In constant evaluation nothing is secret, and this takes fewer of the steps that compilers limit.
  MPKARA_API constexpr void find_constants_vartime() {
    inverse_ = detail::negative_inverse(n_[0]);
    detail::Limb scratch[N] = {};
    detail::find_r_squared_vartime(r_squared_, n_, N, scratch);
  }

  // Which of a ring's functions an operation calls. The products need less stack than the others.
  enum class Uses : std::uint8_t { products, everything };

  // The ring wipes itself, so it stays out of the stack that is wiped after it: that keeps short calls short.
  template <detail::Task Steps = detail::Task::steps, Uses Functions = Uses::products>
  MPKARA_API constexpr void on_ring(const auto& operation) const {
    using Plans = detail::StepPlans<T, N, Steps>;
    detail::call_hook<T.hook>();
    detail::choose_constexpr<Plans>(detail::cpu_if_it_matters<Plans>(), [&]<class R>(std::type_identity<R>) {
      R ring{detail::PerLane{view()}};
      constexpr std::size_t stack_bytes = Functions == Uses::products ? R::product_stack_bytes : R::stack_bytes;
      detail::with_stack_wiped<stack_bytes, R::multipliers>([&] { operation(ring); });
    });
  }

  // An exponentiation may have a radix of its own, so it starts from the plain number and ends with one.
  MPKARA_API [[nodiscard]] constexpr Residue as_plain_number(const Residue& a, const auto& raise) const {
    return detail::secret_call<T>([&](auto call) {
      call.cover_stack();
      return to_residue(raise(to_uint(a)));
    });
  }

  template <class Plans>
  MPKARA_API [[nodiscard]] constexpr Uint<Bits> power_by(const Uint<Bits>& base,
                                                         const detail::Exponents<1>& exponent) const {
    Uint<Bits> r;
    detail::secret_call<T>([&](auto call) {
      detail::choose_constexpr<Plans>(call.cpu(), [&]<class P>(std::type_identity<P>) {
        detail::raise_to<P>(detail::Access::limbs(r), detail::Access::limbs(base), view(), exponent, call);
      });
    });
    return r;
  }

  // For the products with a common operand. From operands below n, their results are below 2n: the bound of
  // detail::CommonOperand passes 2n only where n is so near R that the result is below R and therefore below 2n.
  MPKARA_API static constexpr void with_scratch(const auto& step) {
    detail::call_hook<T.hook>();
    detail::Secret<detail::Limb[detail::CommonOperand<N>::scratch_words]> scratch;
    detail::with_stack_wiped([&] { step(scratch.value); });
  }

  MPKARA_API [[nodiscard]] constexpr detail::Modulus view() const { return {n_, r_squared_, &inverse_}; }

  detail::Limb n_[N] = {};
  detail::Limb r_squared_[N] = {};
  detail::Limb inverse_ = 0;
};

}  // namespace mpkara

#include "detail/base/restore_macros.hpp"
