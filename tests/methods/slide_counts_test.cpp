// The word products of the slides' table for hybrid reduction, from the library's own code.
#include <cstddef>
#include <mpkara/montgomery.hpp>
#include <vector>

#include "support/catch.hpp"
#include "support/counted_word.hpp"
#include "support/oracle.hpp"

namespace mpkara::test::THIS_FILE {
namespace {

using Word = Counted<>;
using Rows = detail::PortableKernel<Word>;
template <int Depth>
using Separated = detail::Karatsuba<Rows, Depth, Depth>;
template <int Levels, int Depth = 0>
using Hybrid = detail::HybridReduction<Separated<Depth>, Rows, Levels>;

constexpr std::size_t n = 32;
constexpr std::size_t bits = n * detail::limb_bits;

struct Products {
  std::size_t multiplying, reducing;
};

// One Montgomery product, checked, with exactly the scratch that the kernel asks for.
template <detail::Kernel K>
Products count_montgomery_product() {
  Operands operands(9);
  const Big modulus = operands.random(bits) | power_of_two(bits - 1) | 1;
  const Big x = operands.random(bits);
  const auto m = words_of<Word>(modulus, n);
  const auto a = words_of<Word>(x, n);
  const Word inverse = detail::negative_inverse(m[0]);
  std::vector<Word> t((2 * n) + 1);
  Products products{};
  if constexpr (detail::FusedKernel<K>) {
    std::vector<Word> scratch(K::template fused_words<n>);
    products.multiplying =
        count_words([&] {
          K::template montgomery_multiply<n>(&t[n], a.data(), a.data(), m.data(), inverse, scratch.data());
        }).products;
  } else {
    std::vector<Word> scratch(K::template scratch_words<n>);
    products = {
        count_words([&] { K::template multiply<n>(t.data(), a.data(), a.data(), scratch.data()); }).products,
        count_words([&] { t[2 * n] = K::template reduce<n>(t.data(), m.data(), inverse, scratch.data()); }).products};
  }
  CHECK((big_from_words(&t[n], n + 1) << bits) % modulus == x * x % modulus);
  return products;
}

template <class K>
std::size_t count_all() {
  const Products products = count_montgomery_product<K>();
  return products.multiplying + products.reducing;
}

TEST_CASE("reduction takes the slides' n^2 + n, 7n^2/8 + n and 13n^2/16 + n word products") {
  CHECK(count_montgomery_product<Separated<0>>().reducing == (n * n) + n);
  CHECK(count_montgomery_product<Hybrid<1>>().reducing == (7 * n * n / 8) + n);
  CHECK(count_montgomery_product<Hybrid<2>>().reducing == (13 * n * n / 16) + n);
}

TEST_CASE("a separated Montgomery product takes the slides' word products: SOS, KCM and both kinds of SHKM") {
  CHECK(count_all<Separated<0>>() == (2 * n * n) + n);
  CHECK(count_all<Separated<1>>() == (7 * n * n / 4) + n);
  CHECK(count_all<Hybrid<1>>() == (15 * n * n / 8) + n);
  CHECK(count_all<Hybrid<1, 1>>() == (13 * n * n / 8) + n);
}

TEST_CASE("an interleaved product takes one more low product a row than CIOS, which frees the quotient from the row") {
  CHECK(count_all<detail::Interleaved<Separated<0>>>() == (2 * n * n) + (2 * n));
  CHECK(count_all<detail::TwoWay<Separated<0>>>() == (2 * n * n) + (2 * n) + 1);
}

TEST_CASE("a sliding-block square takes n(n + 1)/2 word products") {
  const Big x = Operands(10).carry_heavy(bits);
  std::vector<Word> r(2 * n);
  const auto a = words_of<Word>(x, n);
  CHECK(count_words([&] { detail::SlidingBlock<Rows>::square<n>(r.data(), a.data(), nullptr); }).products ==
        n * (n + 1) / 2);
  CHECK(big_from_words(r.data(), 2 * n) == x * x);
}

}  // namespace
}  // namespace mpkara::test::THIS_FILE
