// Polynomials and their reductions against plain integer arithmetic.
#include <bit>
#include <cstddef>
#include <cstdint>
#include <mpkara/ring_lwe.hpp>
#include <random>
#include <type_traits>
#include <vector>

#include "support/catch.hpp"
#include "support/sams2.hpp"

namespace mpkara::test::THIS_FILE {
namespace {

using Coefficients = std::vector<std::uint32_t>;

static_assert(std::is_aggregate_v<Polynomial<256, 7681>> && sizeof(Polynomial<256, 7681>) == 1024);

// The slides' shifts, on products of 25 and 50 bits.
constexpr std::uint64_t shifts(std::initializer_list<unsigned> list) {
  std::uint64_t set = 0;
  for (const unsigned shift : list) set |= std::uint64_t{1} << shift;
  return set;
}
static_assert(detail::sams2_shifts(7681, 25) == shifts({13, 17, 21}));
static_assert(detail::sams2_shifts(12289, 25) == shifts({14, 16, 18, 20, 22, 24}));
static_assert(detail::sams2_shifts(8383489, 50) == shifts({23, 34, 36, 45, 49}));

Coefficients schoolbook(const Coefficients& a, const Coefficients& b, std::uint64_t q) {
  const std::size_t n = a.size();
  std::vector<std::uint64_t> x(n), y(2 * n);  // NOLINT(readability-isolate-declaration)
  for (std::size_t i = 0; i < n; ++i) x[i] = a[i] % q, y[n + i] = b[i] % q, y[i] = q - y[n + i];
  Coefficients product(n);
  for (std::size_t k = 0; k < n; ++k) {
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < n; ++i) {
      sum += x[i] * y[n + k - i];
      if (sum >> 63U != 0) sum %= q;
    }
    product[k] = static_cast<std::uint32_t>(sum % q);
  }
  return product;
}

// Random numbers of 32 bits, and the largest and the least that are in range and out of it.
std::vector<Coefficients> samples(std::size_t n, std::uint32_t q) {
  std::mt19937 engine(q);
  std::vector<Coefficients> all{Coefficients(n), Coefficients(n, q - 1), Coefficients(n), Coefficients(n, ~0U)};
  const std::uint32_t edges[] = {0, 1, q - 1, q, (2 * q) - 1, 0xFFFF, 0x8000, ~0U};
  for (std::uint32_t& coefficient : all[0]) coefficient = static_cast<std::uint32_t>(engine());
  for (std::uint32_t& coefficient : all[2]) coefficient = edges[engine() % std::size(edges)];
  return all;
}

// For operands a and b: ab, a + b, a - b, and in the NTT's domain (a + b)(a - b) + bb, which is aa.
using Compute = std::vector<Coefficients> (*)(const Coefficients& a, const Coefficients& b);

void check_ring(std::size_t n, std::uint32_t q, Compute compute) {
  CAPTURE(n, q);
  const auto all = samples(n, q);
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Coefficients& a = all[i];
    const Coefficients& b = all[(i + 1) % all.size()];
    Coefficients sum(n), difference(n);  // NOLINT(readability-isolate-declaration)
    for (std::size_t j = 0; j < n; ++j) {
      sum[j] = ((a[j] % q) + (b[j] % q)) % q;
      difference[j] = ((a[j] % q) + q - (b[j] % q)) % q;
    }
    REQUIRE(!!(compute(a, b) == std::vector{schoolbook(a, b, q), sum, difference, schoolbook(a, a, q)}));
  }
}

template <std::size_t N, std::uint32_t Q>
void check_polynomials() {
  check_ring(N, Q, [](const Coefficients& x, const Coefficients& y) {
    Polynomial<N, Q> a, b;  // NOLINT(readability-isolate-declaration)
    std::copy(x.begin(), x.end(), a.coefficients.begin());
    std::copy(y.begin(), y.end(), b.coefficients.begin());
    const NttPolynomial<N, Q> s(a), t(b);  // NOLINT(readability-isolate-declaration)
    std::vector<Coefficients> results;
    for (const auto& r :
         {a * b, a + b, a - b, (((s + t) * (s - t)) + (t * t) + NttPolynomial<N, Q>{}).to_polynomial()}) {
      results.emplace_back(r.coefficients.begin(), r.coefficients.end());
    }
    return results;
  });
}

TEST_CASE("products equal schoolbook ones, and sums plain ones, for any coefficients") {
  check_polynomials<256, 7681>();
  check_polynomials<512, 12289>();
  check_polynomials<1024, 12289>();
  check_polynomials<512, 8383489>();
  check_polynomials<256, 8380417>();
}

TEST_CASE("polynomials work from the least ring to great primes of each word size") {
  check_polynomials<2, 5>();
  check_polynomials<256, 15361>();
  check_polynomials<64, 1073741441>();
}

TEST_CASE("the test of Q accepts just the primes") {
  int primes = 0;
  for (std::uint32_t q = 0; q < 10000; ++q) primes += detail::is_small_prime(q) ? 1 : 0;
  CHECK(primes == 1229);
  CHECK_FALSE(detail::is_small_prime(32749U * 32749U));
}

TEST_CASE("each twiddle factor is an odd power of its layer's root, and the other table has its inverse") {
  const auto forward = detail::twiddle_table<std::uint32_t, 256, 7681>(1, false);
  const auto inverse = detail::twiddle_table<std::uint32_t, 256, 7681>(1, true);
  for (std::size_t i = 1; i < 256; ++i) {
    CHECK(detail::small_power(forward[i], 2 * std::bit_floor(i), 7681) == 7680);
    CHECK(forward[i] * inverse[i] % 7681 == 1);
  }
}

TEST_CASE("polynomials are equal if their coefficients are, modulo Q") {
  using Small = Polynomial<2, 5>;
  CHECK(!!(Small{{1, 9}} == Small{{6, 4}}));
  CHECK(!!(Small{{1, 9}} != Small{{1, 8}}));
}

TEST_CASE("a twiddle product is right and in range for every first factor, at the greatest prime of 16-bit lanes") {
  constexpr std::uint32_t q = 16381;
  using Lanes = detail::VectorLanes<std::uint16_t>;
  std::vector<std::uint16_t> a(4 * q + 12), r(a.size());  // NOLINT(readability-isolate-declaration)
  for (std::uint32_t i = 0; i < 4 * q; ++i) a[i] = static_cast<std::uint16_t>(i);
  for (const std::uint32_t b : {0U, 1U, 2U, q / 2, 12345U, q - 2, q - 1}) {
    for (std::size_t i = 0; i < a.size(); i += Lanes::size) {
      const auto product =
          detail::TinyMontgomery<q, Lanes>::twiddle(Lanes::load(&a[i]), Lanes::splat(static_cast<std::uint16_t>(b)));
      Lanes::store(&r[i], product + Lanes::splat(q));
    }
    std::size_t wrong = 0;
    for (std::uint32_t i = 0; i < 4 * q; ++i)
      wrong += r[i] < 2 * q && (std::uint32_t{r[i]} << 16U) % q == i * b % q ? 0U : 1U;
    CHECK(wrong == 0);
  }
}

// Algorithm 12's definition: word j is the polynomial's value at the root's power 2j + 1.
template <class Field>
void check_transform() {
  constexpr std::size_t n = 256;
  constexpr std::uint64_t q = Field::q;
  const Coefficients a = samples(n, q)[0];
  std::vector<typename Field::Word> values(n);
  detail::Ntt<n, Field>::forward(values.data(), a.data());
  for (std::size_t j = 0; j < n; ++j) {
    const std::uint64_t point = detail::small_power(detail::negacyclic_root(n, q), (2 * j) + 1, q);
    std::uint64_t value = 0;
    for (std::size_t i = n; i-- > 0;) value = ((value * point) + a[i]) % q;
    REQUIRE((values[j] < 2 * q && values[j] % q == value * Field::one % q));
  }
  Coefficients back(n);
  detail::Ntt<n, Field>::inverse(back.data(), values.data());
  for (std::size_t i = 0; i < n; ++i) REQUIRE(back[i] == a[i] % q);
}

TEST_CASE("the scalar and the vector transform give the polynomial's values, under both reductions") {
  using namespace detail;
  check_transform<TinyMontgomery<12289, ScalarLane<std::uint16_t>>>();
  check_transform<TinyMontgomery<12289, VectorLanes<std::uint16_t>>>();
  check_transform<TinyMontgomery<8383489, ScalarLane<std::uint32_t>>>();
  check_transform<Sams2<7681, VectorLanes<std::uint32_t>>>();
  check_transform<Sams2<12289, ScalarLane<std::uint32_t>>>();
  check_transform<Sams2<8383489, ScalarLane<std::uint32_t>>>();
}

}  // namespace
}  // namespace mpkara::test::THIS_FILE
