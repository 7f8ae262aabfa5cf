#include "support/lanes52_twin.hpp"
// The line above must come first.

#include "support/catch.hpp"
#include "support/radix52_checks.hpp"

namespace mpkara::test::THIS_FILE {
namespace {

TEST_CASE("radix-2^52 rings agree with the oracle, on the portable twin") {
  check_wide_ring<Lanes52Twin, 1, 64>();
  check_wide_ring<Lanes52Twin, 1, 2560>();
  check_wide_ring<Lanes52Twin, 2, 1024>();
  check_batch_ring<Lanes52Twin, 1024>();
}

TEST_CASE("radix-2^52 carries ripple across lanes and vectors, on the portable twin") { check_ripples<Lanes52Twin>(); }

}  // namespace
}  // namespace mpkara::test::THIS_FILE
