// Uint: fixed-size unsigned integers, and their full products.
#pragma once

#include "detail/base/hide_macros.hpp"

#include <array>
#include <bit>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "detail/base/access.hpp"
#include "detail/base/buffer.hpp"
#include "detail/base/byte_view.hpp"
#include "detail/base/mask.hpp"
#include "detail/base/stack.hpp"
#include "detail/base/wipe.hpp"
#include "detail/base/word.hpp"
#include "detail/kernel/concept.hpp"
#include "detail/limbs/add.hpp"
#include "detail/limbs/built_in.hpp"
#include "detail/limbs/bytes.hpp"
#include "detail/limbs/compare.hpp"
#include "detail/limbs/copy.hpp"
#include "detail/limbs/hex.hpp"
#include "detail/limbs/shift.hpp"
#include "detail/plan/check_tuning.hpp"
#include "detail/plan/choose.hpp"
#include "detail/plan/kernel.hpp"
#include "result.hpp"
#include "tuning.hpp"

namespace mpkara {
namespace detail::inline MPKARA_ABI {

// A function, because an assertion that fails in the class makes Clang report each use of it too.
template <std::size_t Bits>
consteval bool check_uint_width() {
  static_assert(Bits >= 64 && Bits <= 16384, "A Uint has from 64 to 16384 bits, so mul and sqr take up to 8192.");
  return true;
}

}  // namespace detail::inline MPKARA_ABI

/// An unsigned integer of Bits bits, from 64 to 16384, trivially copyable and usable in constant evaluation.
///
/// Time depends only on Bits, on the length of an input and on the distance of a shift. A Uint does not wipe itself.
template <std::size_t Bits>
class Uint {
  static_assert(detail::check_uint_width<Bits>());
  using Integer = detail::SignedLimbs;

 public:
  /// Zero.
  MPKARA_API constexpr Uint() : limbs_() {}

  /// A negative int becomes a std::uint64_t first, so Uint(-1) is 2^64 - 1. For all ones, write Uint{} - 1.
  /// The operators do not go through this, and take a negative operand as its value.
  MPKARA_API constexpr Uint(std::uint64_t value) : limbs_() {
    for (std::size_t i = 0; i < detail::limbs_for<64>; ++i) {
      limbs_[i] = static_cast<detail::Limb>(value >> (i * detail::limb_bits));
    }
  }

  /// An __int128 is taken whole and at its value, as by the operators.
  template <detail::BuiltInInteger Wide>
    requires(sizeof(Wide) > sizeof(std::uint64_t))
  MPKARA_API constexpr Uint(Wide value) : limbs_() {
    *this += value;
  }

  /// Reads digits of either case, after an optional "0x". Leading zeros are fine.
  /// Fails with invalid_hex or value_too_large.
  MPKARA_API static constexpr Result<Uint> from_hex(std::string_view text) {
    if (text.size() >= 2 && detail::declassify<detail::Reveal::number_syntax>(is_hex_prefix(text[0], text[1]))) {
      text.remove_prefix(2);
    }
    Uint number;
    const detail::HexVerdict verdict = detail::limbs_from_hex(number.limbs_, limb_count, text);
    if (text.empty() || !detail::declassify<detail::Reveal::number_syntax>(verdict.all_digits)) {
      return Error::invalid_hex;
    }
    return number.if_fits(verdict.fits);
  }

  /// Reads any number of bytes. Leading zeros are fine. Fails with value_too_large.
  /// from_bytes(x.to_bytes()) converts between widths.
  MPKARA_API static constexpr Result<Uint> from_bytes(detail::ByteView bytes, std::endian order = std::endian::big) {
    Uint number;
    return number.if_fits(detail::limbs_from_bytes(number.limbs_, limb_count, bytes, order));
  }

  MPKARA_API [[nodiscard]] constexpr std::array<std::uint8_t, (Bits + 7) / 8> to_bytes(
      std::endian order = std::endian::big) const {
    std::array<std::uint8_t, (Bits + 7) / 8> bytes{};
    detail::limbs_to_bytes(bytes.data(), bytes.size(), limbs_, order);
    return bytes;
  }

  /// All (Bits + 3) / 4 digits, in lower case and without a prefix. The buffer has data() and size(), ends in a NUL,
  /// and converts to std::string_view.
  MPKARA_API [[nodiscard]] constexpr detail::Buffer<char, (Bits + 3) / 4> to_hex() const {
    constexpr std::size_t digits = (Bits + 3) / 4;
    detail::Buffer<char, digits> text;
    detail::limbs_to_hex(detail::Access::elements(text), digits, limbs_);
    detail::Access::resize(text, digits);
    return text;
  }

  // Each operator on two Uints is a template only so that, for a built-in integer, the one on an Integer is preferred.
  // A program's own operator on an integer type is preferred to both.
  template <class = void>
  MPKARA_API friend constexpr bool operator==(const Uint& a, const Uint& b) {
    return answer(detail::equal(a.limbs_, b.limbs_, limb_count));
  }
  template <class = void>
  MPKARA_API friend constexpr std::strong_ordering operator<=>(const Uint& a, const Uint& b) {
    return detail::ordering(less(a, b), less(b, a));
  }
  // Spelled out, since the forms that the compiler derives from <=> may branch.
  template <class = void>
  MPKARA_API friend constexpr bool operator<(const Uint& a, const Uint& b) {
    return answer(less(a, b));
  }
  template <class = void>
  MPKARA_API friend constexpr bool operator>(const Uint& a, const Uint& b) {
    return answer(less(b, a));
  }
  template <class = void>
  MPKARA_API friend constexpr bool operator<=(const Uint& a, const Uint& b) {
    return answer(~less(b, a));
  }
  template <class = void>
  MPKARA_API friend constexpr bool operator>=(const Uint& a, const Uint& b) {
    return answer(~less(a, b));
  }

  /// A built-in integer counts as its value, so x > -1 always holds.
  MPKARA_API friend constexpr bool operator==(const Uint& a, const Integer& b) {
    return answer(detail::equal(a.limbs_, limb_count, b));
  }
  MPKARA_API friend constexpr std::strong_ordering operator<=>(const Uint& a, const Integer& b) {
    return detail::ordering(less(a, b), less(b, a));
  }
  MPKARA_API friend constexpr bool operator<(const Uint& a, const Integer& b) { return answer(less(a, b)); }
  MPKARA_API friend constexpr bool operator>(const Uint& a, const Integer& b) { return answer(less(b, a)); }
  MPKARA_API friend constexpr bool operator<=(const Uint& a, const Integer& b) { return answer(~less(b, a)); }
  MPKARA_API friend constexpr bool operator>=(const Uint& a, const Integer& b) { return answer(~less(a, b)); }
  MPKARA_API friend constexpr bool operator<(const Integer& a, const Uint& b) { return answer(less(a, b)); }
  MPKARA_API friend constexpr bool operator>(const Integer& a, const Uint& b) { return answer(less(b, a)); }
  MPKARA_API friend constexpr bool operator<=(const Integer& a, const Uint& b) { return answer(~less(b, a)); }
  MPKARA_API friend constexpr bool operator>=(const Integer& a, const Uint& b) { return answer(~less(a, b)); }

  /// Sums, differences and left shifts wrap modulo 2^Bits. A shift by Bits or more gives zero.
  /// Here too an integer counts as its value: x + -1 is x - 1, and x << -1 is x >> 1.
  template <class = void>
  MPKARA_API constexpr Uint& operator+=(const Uint& other) {
    detail::add<limb_count>(limbs_, limbs_, other.limbs_);
    return wrap();
  }
  template <class = void>
  MPKARA_API constexpr Uint& operator-=(const Uint& other) {
    detail::subtract<limb_count>(limbs_, limbs_, other.limbs_);
    return wrap();
  }
  MPKARA_API constexpr Uint& operator+=(const Integer& other) { return *this += wrapped(other); }
  MPKARA_API constexpr Uint& operator-=(const Integer& other) { return *this -= wrapped(other); }
  MPKARA_API constexpr Uint& operator<<=(detail::Distance distance) {
    return shift(!distance.is_negative, distance.size);
  }
  MPKARA_API constexpr Uint& operator>>=(detail::Distance distance) {
    return shift(distance.is_negative, distance.size);
  }

  // No operand is taken by value, since GCC for Windows may misalign the copy when AVX is on.
  template <class = void>
  MPKARA_API friend constexpr Uint operator+(const Uint& a, const Uint& b) {
    Uint r = a;
    r += b;
    return r;
  }
  template <class = void>
  MPKARA_API friend constexpr Uint operator-(const Uint& a, const Uint& b) {
    Uint r = a;
    r -= b;
    return r;
  }
  MPKARA_API friend constexpr Uint operator+(const Uint& a, const Integer& b) { return a + wrapped(b); }
  MPKARA_API friend constexpr Uint operator+(const Integer& a, const Uint& b) { return wrapped(a) + b; }
  MPKARA_API friend constexpr Uint operator-(const Uint& a, const Integer& b) { return a - wrapped(b); }
  MPKARA_API friend constexpr Uint operator-(const Integer& a, const Uint& b) { return wrapped(a) - b; }
  MPKARA_API friend constexpr Uint operator<<(const Uint& a, detail::Distance distance) {
    Uint r = a;
    r <<= distance;
    return r;
  }
  MPKARA_API friend constexpr Uint operator>>(const Uint& a, detail::Distance distance) {
    Uint r = a;
    r >>= distance;
    return r;
  }

 private:
  friend struct detail::Access;
  struct InPlace {};

  template <class Fill>
  MPKARA_API constexpr Uint(InPlace /*tag*/, const Fill& fill_limbs) {
    detail::claim_storage(limbs_);
    fill_limbs(limbs_);
  }

  static constexpr std::size_t limb_count = detail::limbs_for<Bits>;
  static constexpr detail::Limb top_mask = ~detail::Limb{0} >> ((limb_count * detail::limb_bits) - Bits);

  MPKARA_API static constexpr detail::Mask<> is_hex_prefix(char first, char second) {
    return detail::Mask<>::equal(static_cast<unsigned char>(first), '0') &
           detail::Mask<>::equal(static_cast<unsigned char>(second) | 0x20U, 'x');
  }

  MPKARA_API static constexpr bool answer(detail::Mask<> holds) {
    return detail::declassify<detail::Reveal::comparison>(holds);
  }

  MPKARA_API static constexpr detail::Mask<> less(const Uint& a, const Uint& b) {
    return detail::less(a.limbs_, b.limbs_, limb_count);
  }
  MPKARA_API static constexpr detail::Mask<> less(const Uint& a, const Integer& b) {
    return detail::less(a.limbs_, limb_count, b);
  }
  MPKARA_API static constexpr detail::Mask<> less(const Integer& a, const Uint& b) {
    return detail::less(a, b.limbs_, limb_count);
  }

  MPKARA_API static constexpr Uint wrapped(const Integer& value) {
    Uint r;
    for (std::size_t i = 0; i < limb_count; ++i) r.limbs_[i] = value[i];
    r.wrap();
    return r;
  }

  MPKARA_API constexpr Uint& shift(bool left, std::size_t distance) {
    if (left) {
      detail::shift_left(limbs_, limbs_, limb_count, distance);
    } else {
      detail::shift_right(limbs_, limbs_, limb_count, distance);
    }
    return wrap();
  }

  MPKARA_API constexpr Uint& wrap() {
    limbs_[limb_count - 1] &= top_mask;
    return *this;
  }

  MPKARA_API [[nodiscard]] constexpr Result<Uint> if_fits(detail::Mask<> fits_limbs) {
    const auto fits = fits_limbs & detail::Mask<>::is_zero(limbs_[limb_count - 1] & ~top_mask);
    Result<Uint> result = detail::declassify<detail::Reveal::number_syntax>(fits)
                              ? Result<Uint>(*this)
                              : Result<Uint>(Error::value_too_large);
    detail::wipe(*this);
    return result;
  }

  detail::Limb limbs_[limb_count];  // bits from Bits up are zero
};

namespace detail::inline MPKARA_ABI {

// Runs compute(kernel, product, scratch). A product can have one limb more than its Uint; that limb is zero.
// N is a parameter because Clang would store a local constant, for the lambdas to capture.
template <Tuning T, std::size_t Bits, bool Square, std::size_t N = limbs_for<Bits>, class Compute>
MPKARA_INLINE constexpr Uint<2 * Bits> full_product(const Compute& compute) {
  static_assert(check_tuning<T, Bits>());
  return Access::fill<Uint<2 * Bits>>([&](Limb* product) {
    using Plans = ProductPlans<T, N>;
    choose_constexpr<Plans>(cpu_if_it_matters<Plans>(), [&]<Kernel K>(std::type_identity<K>) {
      const auto run = [&](Limb* r, Limb* scratch) MPKARA_INLINE_LAMBDA {
        if constexpr (KeepsArrays<K>) {
          with_stack_wiped<K::template one_product_stack_bytes<N, Square>>([&] { compute(K{}, r, scratch); });
        } else if constexpr (has_timing_mode && !ScalarKernel<K>) {
          [[maybe_unused]] const SteadyTiming<Multipliers::any> steady;
          run_in_own_frame(compute, K{}, r, scratch);
        } else {
          compute(K{}, r, scratch);
        }
      };
      if constexpr (limbs_for<2 * Bits> == 2 * N && K::template scratch_words<N> == 0) {
        run(product, nullptr);
      } else if constexpr (Secret<Limb[larger(K::template scratch_words<N>, 1)]> scratch;
                           limbs_for<2 * Bits> == 2 * N) {
        run(product, scratch.value);
      } else {
        Secret<Limb[2 * N]> wider;
        run(wider.value, scratch.value);
        copy<(2 * N) - 1>(product, wider.value);
      }
    });
  });
}

}  // namespace detail::inline MPKARA_ABI

/// The full product, in constant time. Its scratch space is wiped; registers that the compiler spilled are not.
template <Tuning T = Tuning{}, std::size_t Bits>
MPKARA_API [[nodiscard]] constexpr Uint<2 * Bits> mul(const Uint<Bits>& a, const Uint<Bits>& b) {
  return detail::full_product<T, Bits, false>([&]<class K>(K, detail::Limb* r, detail::Limb* scratch) {
    K::template multiply<detail::limbs_for<Bits>>(r, detail::Access::limbs(a), detail::Access::limbs(b), scratch);
  });
}

/// The full square, in constant time.
template <Tuning T = Tuning{}, std::size_t Bits>
MPKARA_API [[nodiscard]] constexpr Uint<2 * Bits> sqr(const Uint<Bits>& a) {
  return detail::full_product<T, Bits, true>([&]<class K>(K, detail::Limb* r, detail::Limb* scratch) {
    K::template square<detail::limbs_for<Bits>>(r, detail::Access::limbs(a), scratch);
  });
}

}  // namespace mpkara

#include "detail/base/restore_macros.hpp"
