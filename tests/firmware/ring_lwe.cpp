// Ring-LWE and a product of polynomials on a core with no vectors.
#include <array>
#include <cstdint>
#include <mpkara/ring_lwe.hpp>

#include "harness.hpp"

int main() {
  using namespace mpkara;
  seed_bytes(1);
  const std::array<std::uint8_t, 32> message{1, 2, 3};
  const auto pair = RingLwe256::generate(seeded_source);
  report("message",
         *RingLwe256::decrypt(pair->private_key, *RingLwe256::encrypt(pair->public_key, message, seeded_source)));

  // (x^15 - 1)(x + 2) = 2x^15 - x - 3, since x^16 = -1.
  using Ring = Polynomial<16, 8380417>;
  Ring a{{8380416}};
  a.coefficients[15] = 1;
  for (const std::uint32_t coefficient : (a * Ring{{2, 1}}).coefficients) report_number("product", coefficient);
}
