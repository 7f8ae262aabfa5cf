#include <cstddef>
#include <mpkara/uint.hpp>
#include <utility>

#include "support/backends.hpp"
#include "support/catch.hpp"
#include "support/oracle.hpp"

namespace mpkara::test::THIS_FILE {
namespace {

void check_products(std::size_t bits, int depth, Big (*multiply)(const Big&, const Big&), Big (*square)(const Big&)) {
  CAPTURE(bits, depth);
  const auto values = Operands(bits).mixed(bits, bits <= 2048 ? 24 : 6);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Big& a = values[i];
    REQUIRE(square(a) == a * a);
    for (const Big& b : {a, values[0], values[(i + 2) % values.size()]}) REQUIRE(multiply(a, b) == a * b);
  }
}

template <std::size_t Bits, Tuning T>
void check_tuning() {
  check_products(
      Bits, T.mul_depth, [](const Big& a, const Big& b) { return big(mul<T>(uint<Bits>(a), uint<Bits>(b))); },
      [](const Big& a) { return big(sqr<T>(uint<Bits>(a))); });
}

template <Backend B, std::size_t Bits, int... Depths>
void check_depths() {
  (check_tuning<Bits, Tuning{.backend = B, .mul_depth = Depths, .sqr_depth = Depths}>(), ...);
}

// Karatsuba's code is the same over every leaf, and slow to compile. So two back ends take every depth, and the others
// take each size of leaf that those depths would give them, and some whole recursions.
template <Backend B>
constexpr bool takes_every_depth = B == Backend::portable || B == Backend::simd2;

MPKARA_BACKEND_TEST("products and squares agree with the oracle at each depth") {
  on_backend<TestType>([]<Backend B>() {
    check_depths<B, 256, 0, 1>();
    check_depths<B, 512, 0, 1>();
    check_depths<B, 1024, 0, 2>();
    check_depths<B, 2048, 0, 3>();
    check_depths<B, 4096, 0>();
    check_depths<B, 8192, automatic, 0>();
    if constexpr (takes_every_depth<B>) {
      check_depths<B, 256, 2>();
      check_depths<B, 512, 2>();
      check_depths<B, 1024, 1>();
      check_depths<B, 2048, 1, 2>();
      check_depths<B, 4096, 1, 2, 3, 4>();
      check_depths<B, 8192, 1, 2, 3, 4, 5>();
    }
  });
}

MPKARA_BACKEND_TEST("products and squares work at widths that are no multiple of a leaf") {
  on_backend<TestType>([]<Backend B>() {
    check_depths<B, 64, 0>();
    check_depths<B, 521, 0, 1, 2, 3>();
    check_depths<B, 1056, 0, 1>();
    check_depths<B, 1536, 0, 1, 2>();
    check_depths<B, 3072, automatic, 0>();
    if constexpr (takes_every_depth<B>) {
      check_depths<B, 1056, 2>();
      check_depths<B, 3072, 1, 2, 3>();
    }
  });
}

TEST_CASE("the default tuning, the small one and squaring as a product agree with the oracle") {
  check_tuning<160, Tuning{}>();
  check_tuning<2048, Tuning{}>();
  check_tuning<64, Tuning{.prefer = Prefer::size}>();  // its kernel needs no scratch
  check_tuning<2048, Tuning{.prefer = Prefer::size}>();
  check_tuning<1024, Tuning{.mul_depth = 0, .sqr_depth = 2, .squaring = Squaring::as_product}>();
}

}  // namespace
}  // namespace mpkara::test::THIS_FILE
