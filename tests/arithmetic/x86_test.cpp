#include <array>
#include <cstddef>
#include <mpkara/montgomery.hpp>
#include <utility>

#include "support/backends.hpp"
#include "support/catch.hpp"
#include "support/radix52_checks.hpp"

namespace mpkara::test {
namespace {

using detail::Columns;
using detail::Limb;

template <Backend B>
using RealLanes = detail::Later<detail::Lanes52, std::size_t{B == Backend::x86_ifma}>;

TEST_CASE("radix-2^52 rings agree with the oracle, on IFMA") {
  on_backend<Ifma>([]<Backend B>() {
    check_wide_ring<RealLanes<B>, 2, 576>();
    check_wide_ring<RealLanes<B>, 2, 1024>();
    check_wide_ring<RealLanes<B>, 2, 2048>();
    check_wide_ring<RealLanes<B>, 1, 2048>();
    check_batch_ring<RealLanes<B>, 512>();
    check_batch_ring<RealLanes<B>, 1536>();
    check_batch_ring<RealLanes<B>, 4096>();
  });
}

TEST_CASE("radix-2^52 carries ripple across lanes and vectors, on IFMA") {
  on_backend<Ifma>([]<Backend B>() { check_ripples<RealLanes<B>>(); });
}

// Every step of a strip on the same 32 limbs, with all that it leaves behind.
template <class Rows>
std::vector<Limb> run_steps(std::vector<Limb> limbs) {
  Limb* const p = limbs.data();
  Columns x = Columns::load(p);
  limbs[24] = Rows::template row<8, true>(x, p + 8, p[16], p[17]);
  limbs[25] = Rows::template row<8, false>(x, p + 8, p[18], p[19]);
  limbs[26] = Rows::template row<3, true>(x, p + 8, p[20], p[21]);
  limbs[27] = Rows::add_to(p, x, p[22] & 1U);
  limbs[15] >>= 2U;
  limbs[23] >>= 1U;
  Rows::double_and_add_squares(p + 8, p + 20, 4);
  return limbs;
}

TEST_CASE("the ADX steps agree with their portable twins") {
  on_backend<Adx>([]<Backend B>() {
    using Rows = detail::Later<detail::AdxRows, std::size_t{B == Backend::x86_adx}>;
    for (const Big& value : Operands(1).mixed(2048, 200)) {
      const auto limbs = words_of<Limb>(value, 32);
      REQUIRE(run_steps<Rows>(limbs) == run_steps<detail::PortableRows>(limbs));
    }
  });
}

}  // namespace
}  // namespace mpkara::test
