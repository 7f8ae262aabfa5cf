// Machine words and their double-width arithmetic.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "config.hpp"

namespace mpkara::detail {

template <std::size_t Bytes>
struct UnsignedOfSize;

template <>
struct UnsignedOfSize<8> {
  using Type = std::uint64_t;
};

#if defined(__SIZEOF_INT128__) && __SIZEOF_POINTER__ == 8
template <>
struct UnsignedOfSize<16> {
  __extension__ using Type = unsigned __int128;
};
using Limb = std::uint64_t;
#else
using Limb = std::uint32_t;
#endif

// The radix other than the full one in which this architecture's fastest ring works, if it has one. No flag changes
// this, so a type's layout may depend on it.
enum class OtherRadix : std::uint8_t { none, radix52, reduced };
#if defined(__x86_64__) && __SIZEOF_POINTER__ == 8
inline constexpr OtherRadix other_radix = OtherRadix::radix52;
#elif defined(__i386__) || defined(__aarch64__) || \
    (defined(__arm__) && !(defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'))
inline constexpr OtherRadix other_radix = OtherRadix::reduced;
#else
inline constexpr OtherRadix other_radix = OtherRadix::none;
#endif

template <class Word>
using Wide = typename UnsignedOfSize<2 * sizeof(Word)>::Type;

template <class Word>
inline constexpr std::size_t word_bits = 8 * sizeof(Word);

inline constexpr std::size_t limb_bits = word_bits<Limb>;

template <std::size_t Bits>
inline constexpr std::size_t limbs_for = (Bits + limb_bits - 1) / limb_bits;

inline namespace MPKARA_ABI {

// Not std::bit_width, whose one copy in a program may be the one that was built for another CPU.
constexpr std::size_t bit_width(std::uint64_t nonzero) {
  return static_cast<std::size_t>(64 - __builtin_clzll(nonzero));
}

constexpr std::size_t divide_up(std::size_t value, std::size_t unit) { return (value + unit - 1) / unit; }
constexpr std::size_t round_up(std::size_t value, std::size_t unit) { return divide_up(value, unit) * unit; }

#if MPKARA_HAS_X86_64 && !defined(__clang__)
// GCC widens each addend through a zeroed register pair, which takes twice these instructions.
MPKARA_INLINE Limb native_multiply_add(Limb a, Limb b, Limb addend, Limb& carry) {
  Limb high;
  __asm__("mulq %[b]\n add %[addend], %0\n adc $0, %1\n add %[carry], %0\n adc $0, %1"
          : "+&a"(a), "=&d"(high)
          : [b] "rm"(b), [addend] "rme"(addend), [carry] "rme"(carry)
          : "cc");
  carry = high;
  return a;
}
#endif

// Returns the low word of a * b + addend + carry and leaves the high word in `carry`. The sum always fits two words.
template <class Word>
MPKARA_INLINE constexpr Word multiply_add(Word a, Word b, Word addend, Word& carry) {
#if MPKARA_HAS_X86_64 && !defined(__clang__)
  if constexpr (std::is_same_v<Word, Limb>) {
    if (!std::is_constant_evaluated()) return native_multiply_add(a, b, addend, carry);
  }
#endif
  const Wide<Word> sum = (Wide<Word>{a} * b) + addend + carry;
  carry = static_cast<Word>(sum >> word_bits<Word>);
  return static_cast<Word>(sum);
}

// Returns the low word of a + b + carry and leaves the high word in `carry`.
template <class Word>
MPKARA_INLINE constexpr Word add_with_carry(Word a, Word b, Word& carry) {
  const Wide<Word> sum = Wide<Word>{a} + b + carry;
  carry = static_cast<Word>(sum >> word_bits<Word>);
  return static_cast<Word>(sum);
}

// Returns the low word of a - b - borrow. `borrow` is 0 or 1, before and after.
template <class Word>
MPKARA_INLINE constexpr Word subtract_with_borrow(Word a, Word b, Word& borrow) {
  const Wide<Word> difference = Wide<Word>{a} - b - borrow;
  borrow = static_cast<Word>(difference >> word_bits<Word>) & 1U;
  return static_cast<Word>(difference);
}

}  // namespace MPKARA_ABI
}  // namespace mpkara::detail
