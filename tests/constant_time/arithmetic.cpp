#include "tracking.hpp"
// The line above must come first.

#include <mpkara/montgomery.hpp>
#include <string>

namespace mpkara::test {
namespace {

// With every operand and the modulus poisoned.
template <Tuning T>
unsigned char run() {
  using Number = Uint<1056>;
  std::string digits(200, 'c');
  poison(digits.data(), digits.size());
  const Number a = Number::from_hex(digits).value();
  const Number n = poisoned((Number(1) << 607) - 1);
  const Number b = Number::from_bytes(poisoned((a + n).to_bytes())).value();
  expect(revealed(a < b) && std::is_lt(revealed(a <=> b)) && !revealed(a == b), "comparison");
  expect(revealed(a.to_hex()).data()[263] == 'c', "to_hex");
  expect(revealed(mul<T>(a, a) == sqr<T>(a)), "square");

  const auto m = Montgomery<1056, T>::create(n).value();
  const auto x = m.to_residue(a);
  const auto y = m.to_residue(b);
  expect(revealed(m.to_uint(m.sub(m.add(x, m.mul(x, y)), m.sqr(y))) == m.to_uint(x)), "residues");
  const Number power = m.pow(b, n);
  expect(revealed(power == m.pow_vartime(a, revealed(n))), "powers");
  return power.to_bytes().back();
}

}  // namespace
}  // namespace mpkara::test

int main(int argc, char** argv) {
  using mpkara::Backend;
  using mpkara::Tuning;
  const unsigned char secret =
      mpkara::test::run<Tuning{.backend = Backend::portable, .mul_depth = 2, .sqr_depth = 2}>();
#if MPKARA_HAS_SIMD2
  mpkara::test::run<Tuning{.backend = Backend::simd2, .mul_depth = 1, .sqr_depth = 1}>();
  mpkara::test::run<Tuning{.backend = Backend::reduced_radix}>();
#endif
  mpkara::test::leak_if_asked(argc, argv, secret);
}
