// Operations on integers. Making one reads its inputs, and calling it is what is measured. If it has `shown`, that
// turns the result into something that can be written.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <mpkara/montgomery.hpp>

#include "transfer.hpp"

namespace narrow {

struct Nothing {
  bool operator()() const { return false; }
};

template <std::size_t Bits, Tuning T = Tuning{}>
struct Product {
  Uint<Bits> a = read_uint<Bits>(), b = read_uint<Bits>();
  auto operator()() const { return mul<T>(a, b); }
};

template <std::size_t Bits, Tuning T = Tuning{}>
struct Square {
  Uint<Bits> a = read_uint<Bits>();
  auto operator()() const { return sqr<T>(a); }
};

// Sums, shifts, comparisons and text, folded into one number.
template <std::size_t Bits>
struct Operators {
  Uint<Bits> a = read_uint<Bits>(), b = read_uint<Bits>();
  auto operator()() const {
    const int order = (a < b) + (2 * (a == b)) + (4 * ((a <=> b) > 0)) + (8 * (a > -1)) + (16 * (b < 70000));
    return Uint<Bits>::from_hex((a + b).to_hex()).value() - (a << 37) + (b >> 45) - 100000 + order;
  }
};

template <std::size_t Bits, Tuning T>
struct WithModulus {
  using Ring = Montgomery<Bits, T>;
  Ring ring = Ring::create(read_uint<Bits>()).value();
  typename Ring::Residue a = ring.to_residue(read_uint<Bits>()), b = ring.to_residue(read_uint<Bits>());
  [[nodiscard]] auto shown(const typename Ring::Residue& r) const { return ring.to_uint(r); }
};

template <std::size_t Bits, Tuning T = Tuning{}>
struct ModularProduct : WithModulus<Bits, T> {
  auto operator()() const { return this->ring.mul(this->a, this->b); }
};

// (a + b)^2 - b.
template <std::size_t Bits, Tuning T = Tuning{}>
struct ModularSquare : WithModulus<Bits, T> {
  auto operator()() const { return this->ring.sub(this->ring.sqr(this->ring.add(this->a, this->b)), this->b); }
};

// ab + a^2 + ab.
template <std::size_t Bits>
struct CommonOperand : WithModulus<Bits, Tuning{}> {
  auto operator()() const {
    const auto& m = this->ring;
    const auto [ab, aa] = m.mul_combined(this->a, this->b, this->a);
    return m.add(m.add(ab, aa), m.mul_common(m.to_common_operand(this->a), this->b));
  }
};

template <std::size_t Bits>
struct NewModulus {
  Uint<Bits> n = read_uint<Bits>();
  auto operator()() const { return Montgomery<Bits>::create(n); }
  [[nodiscard]] auto shown(const Result<Montgomery<Bits>>& m) const {
    return m->to_uint(m->to_residue(Uint<Bits>{} - 1));
  }
};

template <std::size_t Bits, Tuning T = Tuning{}, bool Vartime = false>
struct Power {
  Montgomery<Bits, T> ring = Montgomery<Bits, T>::create(read_uint<Bits>()).value();
  Uint<Bits> base = read_uint<Bits>();
  Uint<64> exponent = read_uint<64>();
  auto operator()() const { return Vartime ? ring.pow_vartime(base, exponent) : ring.pow(base, exponent); }
};

// What the slides call a Montgomery reduction: t / R modulo n, with its last subtraction, below R.
template <std::size_t Bits, Tuning T = Tuning{}>
struct ReductionAlone {
  static constexpr std::size_t N = detail::limbs_for<Bits>;
  using K = typename detail::ProductPlans<T, N>::template On<detail::feature::none>;

  Uint<Bits> n = read_uint<Bits>();
  mutable Uint<2 * Bits> t = read_uint<2 * Bits>();
  detail::Limb inverse = detail::negative_inverse(detail::Access::limbs(n)[0]);

  auto operator()() const {
    return detail::Access::fill<Uint<Bits>>([this](detail::Limb* r) {
      detail::Limb scratch[K::template scratch_words<N> + 1];
      detail::Limb* const wide = detail::Access::limbs(t);
      const detail::Limb overflow = K::template reduce<N>(wide, detail::Access::limbs(n), inverse, scratch);
      detail::subtract_overflow<N>(r, wide + N, overflow, detail::Access::limbs(n), wide);
    });
  }
};

// The controls. The checks must notice one branch on a secret, and one byte of it that is left on the stack.
struct LeaksTime {
  Uint<64> secret = read_uint<64>();
  bool operator()() const {
    [[maybe_unused]] static volatile bool was_small;
    if (secret < 1000) was_small = true;
    return false;
  }
};

struct LeaksStack {
  Uint<64> secret = read_uint<64>();
  [[gnu::noinline]] bool operator()() const {
    [[maybe_unused]] const volatile std::uint8_t copy = secret.to_bytes().back();
    return false;
  }
};

}  // namespace narrow
