// See rsa.cpp.
#include <mpkara/montgomery.hpp>

#include "answers.hpp"
#include "timing_mode.hpp"
#include "wiping.hpp"

using namespace mpkara;
using Number = Uint<answers::width>;
using Ring = Montgomery<answers::width>;

int main() {
  if (!available(Backend::automatic)) return answers::unavailable;
  if (!timing_mode::is_held_and_restored()) return 3;
  static Number modulus;
  static Number a;
  static Uint<64> exponent;
  static wiping::Kept<Result<Ring>> ring;
  static wiping::Kept<Number> power;
  static wiping::Kept<Number> cube;
  static wiping::Kept<Ring::Residue> product;
  static Ring::Residue x;
  static Ring::Residue square;

  static constexpr auto choose_modulus = [](bool second) {
    modulus = Number::from_bytes(answers::modulus).value();
    if (second) modulus = Number{} - modulus;
  };
  const auto choose_operands = [](bool second) {
    choose_modulus(second);
    new (ring.bytes) auto(Ring::create(modulus));
    a = Number::from_bytes(second ? answers::power : answers::a).value();
    exponent = second ? ~answers::exponent : answers::exponent;
    x = ring.get()->to_residue(a);
    square = ring.get()->sqr(x);
    new (product.bytes) auto(ring.get()->mul(square, x));
  };
  bool wipes = wiping::leaves_no_secret(choose_modulus, [] { new (ring.bytes) auto(Ring::create(modulus)); });
  wipes &= wiping::leaves_no_secret(choose_operands, [] { new (power.bytes) auto(ring.get()->pow(a, exponent)); });
  wipes &= wiping::leaves_no_secret(choose_operands, [] { new (product.bytes) auto(ring.get()->mul(square, x)); });
  wipes &= wiping::leaves_no_secret(choose_operands, [] { new (cube.bytes) auto(ring.get()->to_uint(product.get())); });
  if (power.get().to_bytes() != answers::power) return 1;
  if (cube.get().to_bytes() != answers::cube) return 2;
  return wipes ? 0 : answers::left_a_secret;
}
