#include <cstddef>
#include <mpkara/uint.hpp>
#include <type_traits>
#include <vector>

#include "support/backends.hpp"
#include "support/catch.hpp"
#include "support/oracle.hpp"

namespace mpkara::test::THIS_FILE {
namespace {

using detail::Columns;
using detail::Limb;

// Every step of a strip on the same 32 limbs, with all that it leaves behind.
template <class Rows>
std::vector<Limb> run_steps(std::vector<Limb> limbs) {
  Limb* const p = limbs.data();
  Columns x = Columns::load(p);
  limbs[24] = Rows::template row<8, true>(x, Rows::block(p + 8), p[16], p[17]);
  limbs[25] = Rows::template row<8, false>(x, Rows::block(p + 8), p[18], p[19]);
  limbs[26] = Rows::template row<3, true>(x, Rows::block(p + 8), p[20], p[21]);
  limbs[27] = Rows::add_to(p, x, p[22] & 1U);
  limbs[15] >>= 2U;
  limbs[23] >>= 1U;
  Rows::double_and_add_squares(p + 8, p + 20, 4);
  return limbs;
}

TEMPLATE_TEST_CASE("a strip's assembly steps agree with their portable twins", "", Adx, Arm64) {
  on_backend<TestType>([]<Backend B>() {
    using Rows = std::conditional_t<B == Backend::x86_adx, detail::AdxRows, detail::Arm64Rows>;
    for (const Big& value : Operands(1).mixed(2048, 200)) {
      const auto limbs = words_of<Limb>(value, 32);
      REQUIRE(run_steps<Rows>(limbs) == run_steps<detail::PortableRows>(limbs));
    }
  });
}

}  // namespace
}  // namespace mpkara::test::THIS_FILE
