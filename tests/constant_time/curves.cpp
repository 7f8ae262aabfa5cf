// Each curve, field and method of scalar multiplication, but for P-521 on IFMA, which is in ifma.cpp.
#include "tracking.hpp"
// The line above must come first.

#include <mpkara/edwards.hpp>
#include <mpkara/k571.hpp>
#include <mpkara/p521.hpp>

#include "agreement.hpp"

int main(int argc, char** argv) {
  using namespace mpkara;
  using namespace mpkara::test;
  if (is_control(argc, argv)) {
    const auto pair = Nums256::generate(SecretSource{}).value();
    leak(Nums256::shared_secret(pair.private_key, pair.public_key).value()[9]);
    return 0;
  }
  run_agreement<P521, Tuning{.backend = Backend::portable, .prefer = Prefer::size}>();
  run_agreement<P521, Tuning{.backend = Backend::portable, .prefer = Prefer::speed}>();
  if constexpr (MPKARA_HAS_SIMD2)
    run_agreement<P521, Tuning{.backend = MPKARA_HAS_SIMD2 ? Backend::reduced_radix : Backend::portable}>();
  run_agreement<K571>();
  run_agreement<K571, Tuning{.backend = Backend::portable}>();
  run_agreement<Nums256>();
  run_agreement<Nums384>();
  run_agreement<Ted379, Tuning{.exponentiation = Exponentiation::ladder}>();
}
