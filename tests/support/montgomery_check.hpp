// Checks Montgomery, under any tuning, against the oracle.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <mpkara/montgomery.hpp>
#include <vector>

#include "support/catch.hpp"
#include "support/oracle.hpp"

namespace mpkara::test {

struct MontgomeryResults {
  Big value, product, square, sum, difference, power, power_vartime;
};

// Computes every operation on a and b modulo n, with a 70-bit exponent.
using Compute = std::vector<MontgomeryResults> (*)(const Big& n, const std::vector<Big>& values, const Big& exponent);

template <std::size_t Bits, Tuning T>
std::vector<MontgomeryResults> compute(const Big& n, const std::vector<Big>& values, const Big& exponent) {
  const auto m = Montgomery<Bits, T>::create(uint<Bits>(n)).value();
  std::vector<MontgomeryResults> results(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto x = uint<Bits>(values[i]);
    const auto a = m.to_residue(x);
    const auto b = m.to_residue(uint<Bits>(values[(i + 1) % values.size()]));
    const std::array residues{a, m.mul(a, b), m.sqr(a), m.add(a, b), m.sub(a, b)};
    MontgomeryResults& r = results[i];
    const std::array fields{&r.value, &r.product, &r.square, &r.sum, &r.difference};
    for (std::size_t j = 0; j < fields.size(); ++j) *fields[j] = big(m.to_uint(residues[j]));
    // to_uint would hide a residue that is not fully reduced, which add and sub cannot take.
    for (const auto& residue : residues)
      REQUIRE(big(std::bit_cast<Uint<detail::round_up(Bits, detail::limb_bits)>>(residue)) < n);
    if (i % 8 != 0) continue;
    r.power = big(m.pow(x, uint<70>(exponent)));
    r.power_vartime = big(m.pow_vartime(x, uint<70>(exponent)));
  }
  return results;
}

inline void check_modulus(std::size_t bits, const Big& n, Compute compute) {
  CAPTURE(bits, n);
  Operands operands(bits);
  auto values = operands.mixed(bits, bits <= 2048 ? 3 : 0);
  values.insert(values.end(), {n, n - 1, 3});
  // These are carry-heavy once they are in Montgomery form.
  const Big r_inverse = power_modulo((n + 1) / 2, detail::round_up(bits, detail::limb_bits), n);
  for (const Big& form : {n - 1, n - 2, operands.carry_heavy(bits), operands.carry_heavy(bits)}) {
    values.push_back(form * r_inverse % n);
  }
  const Big exponent = operands.random(bits <= 2048 ? 70 : 6);

  const auto results = compute(n, values, exponent);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Big a = values[i] % n;
    const Big b = values[(i + 1) % values.size()] % n;
    REQUIRE(results[i].value == a);
    REQUIRE(results[i].product == a * b % n);
    REQUIRE(results[i].square == a * a % n);
    REQUIRE(results[i].sum == (a + b) % n);
    REQUIRE(results[i].difference == (a + n - b) % n);
    if (i % 8 != 0) continue;
    REQUIRE(results[i].power == power_modulo(a, exponent, n));
    REQUIRE(results[i].power_vartime == results[i].power);
  }
}

inline void check_moduli(std::size_t bits, Compute compute) {
  Operands operands(bits);
  const Big top = power_of_two(bits - 1);
  std::vector<Big> moduli = {(2 * top) - 1, top + 1, operands.random(bits) | top | 1};
  if (bits <= 2048) {
    moduli.insert(moduli.end(),
                  {operands.carry_heavy(bits) | top | 1, operands.random(bits / 2) | 3, 3, 9, Big(0xFFFFFFFF00000001)});
  }
  for (const Big& n : moduli) check_modulus(bits, n, compute);
}

template <std::size_t Bits, Tuning T>
void check_width() {
  check_moduli(Bits, compute<Bits, T>);
}

}  // namespace mpkara::test
