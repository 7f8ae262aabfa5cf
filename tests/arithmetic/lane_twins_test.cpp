// The products in radix 2^29, on stand-ins for their lanes: plain words, and the bounds of those words.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <mpkara/detail/backend/many_lanes/conversion.hpp>
#include <mpkara/detail/backend/many_lanes/product.hpp>
#include <mpkara/detail/backend/x86_avx2/pair_product.hpp>
#include <mpkara/detail/backend/x86_avx512/pair_product.hpp>
#include <mpkara/detail/ring/modulus.hpp>
#include <type_traits>
#include <utility>
#include <vector>

#include "support/catch.hpp"
#include "support/oracle.hpp"
#include "support/wide_pair_twin.hpp"

namespace mpkara::test::THIS_FILE {
namespace {

using namespace detail;

// All digits are at their largest in the first round.
template <std::size_t K>
void check_wide_pair_product() {
  using Lanes = WidePairTwin<>;
  using Number = Lanes::Vector[K];
  constexpr std::size_t bits = (116 * K) - 5;
  const auto put = [](Number& r, Big x) {
    for (std::size_t i = 0; i < 8 * K; i += 2, x >>= 29)
      r[i / 8][(i % 8) + 1] = static_cast<std::uint64_t>(x % (1U << 29U));
  };
  Operands operands(K);
  for (const Big& m : {Big(power_of_two(bits) - 1), Big(operands.random(bits) | 1)}) {
    const Big one_over_b = power_modulo((m + 1) / 2, 29, m);
    typename WidePairProduct<Lanes, K>::Reducer reducer{};
    put(reducer.modulus, m);
    for (std::size_t i = 0; i < 8; ++i) {
      put(reducer.folds[i], power_modulo(one_over_b, i + 1, m));
      reducer.inverse[i] = negative_inverse(Limb{static_cast<std::uint32_t>(m % (1U << 29U))}) & lane_digit_mask;
    }
    Big expected = (16 * m) - 1;
    Number x{};
    put(x, expected);
    for (const auto step :
         {WidePairProduct<Lanes, K>::template multiply<true>, WidePairProduct<Lanes, K>::template multiply<false>}) {
      step(x, x, x, reducer);
      expected = expected * expected * power_modulo(one_over_b, (4 * K) + 1, m) % m;
      Big value = 0;
      for (std::size_t i = 8 * K; i != 0; i -= 2) value = (value << 29) + x[(i - 1) / 8][(i - 1) % 8];
      CHECK(value % m == expected);
      CHECK(value < 11 * m);
    }
  }
}

TEST_CASE("the product for two primes on AVX-512 agrees with the oracle, on the portable twin") {
  check_wide_pair_product<5>();
  check_wide_pair_product<18>();
}

// The largest value that a lane can hold at some step, in place of a value. No real operands come near it, since the
// quotient digits cannot be chosen.
struct Largest {
  static constexpr std::uint64_t unwritten = ~std::uint64_t{0};  // adding to such a column counts as an overflow too
  static inline bool overflowed = false;
  // Karatsuba takes off only products that it has added, so its difference is largest when all digits are.
  static inline bool subtracts = false;

  std::uint64_t value;

  [[gnu::noinline]] Largest operator+(Largest other) const {
    overflowed |= value + other.value < value || value == unwritten;
    return {value + other.value};
  }
  Largest operator*(Largest other) const { return {value * other.value}; }
  Largest operator-(Largest other) const {
    overflowed |= subtracts && value < other.value;
    return {subtracts ? value - other.value : value};
  }
  Largest operator&(std::uint64_t mask) const { return {std::min(value, mask)}; }
  Largest operator|(Largest other) const { return {value | other.value}; }
  Largest operator>>(std::size_t bits) const { return {value >> bits}; }
  Largest operator<<(std::size_t bits) const { return {value << bits}; }
};

struct LargestLanes {
  using Vector = Largest;

  static void keep(Largest& /*x*/) {}
  static void read_digit(Largest& r, const Largest* /*a*/, std::size_t /*j*/) { r = {lane_digit_mask}; }
  static void repeat(Largest& r, const Largest* a, std::size_t j) { r = a[j / 2]; }
  static void straddle(Largest& r, const Largest* a, std::size_t j) { r = a[j]; }
  static void join(Largest& x, const Largest& y) { x = {std::max(x.value, y.value)}; }
  static void multiply_by_stored(Largest& x, const Largest& y) { multiply(x, y); }
  [[gnu::noinline]] static void multiply(Largest& x, const Largest& y) {
    x = {(x & 0xFFFFFFFF).value * (y & 0xFFFFFFFF).value};
  }
};

template <std::size_t D, template <class, std::size_t> class Kind>
bool can_overflow() {
  using Product = Kind<LargestLanes, D>;
  const std::vector<Largest> number(D / 2, {lane_digit_mask});
  std::vector<Largest> r(D / 2);
  std::vector<Largest> t(2 * D);
  typename Product::Reducer reducer{};
  std::ranges::fill(reducer.lowest, reducer.inverse = {lane_digit_mask});
  constexpr bool is_on_lanes = std::is_same_v<Product, LaneProduct<LargestLanes, D>>;
  Largest::overflowed = false;
  Largest::subtracts = is_on_lanes;
  for (const bool square : {false, true}) {
    std::ranges::fill(t, Largest{Largest::unwritten});
    if (square) {
      Product::square(t.data(), number.data());
    } else {
      Product::multiply(t.data(), number.data(), number.data());
    }
    if constexpr (is_on_lanes) {
      Product::reduce(r.data(), t.data(), number.data(), reducer);
    } else {
      Product::reduce(r.data(), t.data(), number.data(), number.data(), reducer);
    }
  }
  return Largest::overflowed;
}

template <template <class, std::size_t> class Kind, std::size_t... D>
void check_bounds() {
  for (const auto& [digits, overflows] : {std::pair{D, can_overflow<D, Kind>()}...}) {
    CAPTURE(digits);
    CHECK_FALSE(overflows);
  }
}

// Each side of the sizes at which columns begin to be split, and the largest.
TEST_CASE("no column of a product on lanes can overflow") {
  check_bounds<LaneProduct, 30, 36, 60, 66, 288>();
  check_bounds<PairProduct, 24, 30, 36, 54, 60, 66, 144>();
}

template <std::size_t K>
void check_wide_pair_bounds() {
  using Lanes = WidePairTwin<Largest>;
  using Product = WidePairProduct<Lanes, K>;
  constexpr std::uint64_t largest_digit = lane_digit_mask + 65;
  const Lanes::Vector exact = Lanes::each([](std::size_t) { return Largest{lane_digit_mask}; });
  const std::vector number(K, Lanes::each([](std::size_t) { return Largest{largest_digit}; }));
  std::vector<Lanes::Vector> r(2 * K);
  typename Product::Reducer reducer{};
  std::ranges::fill(reducer.modulus, reducer.inverse = exact);
  for (auto& fold : reducer.folds) std::ranges::fill(fold, exact);
  Largest::overflowed = Largest::subtracts = false;
  Product::template multiply<true>(r.data(), number.data(), number.data(), reducer);
  Product::template multiply<false>(&r[K], number.data(), number.data(), reducer);
  CAPTURE(K);
  CHECK_FALSE(Largest::overflowed);
  for (const Lanes::Vector& digits : r)
    CHECK(std::ranges::max(digits.lane, {}, &Largest::value).value <= largest_digit);
}

TEST_CASE("no column of a product for two primes on AVX-512 can overflow") {
  check_wide_pair_bounds<7>();
  check_wide_pair_bounds<8>();
  check_wide_pair_bounds<15>();
  check_wide_pair_bounds<16>();
  check_wide_pair_bounds<18>();
}

struct ThreeDigits {
  static constexpr std::size_t digits = 3;
  static constexpr std::size_t word_of(std::size_t digit, std::size_t /*lane*/) { return digit; }
};

// The rings of x86_avx512 and x86_adx_avx2 leave such digits, but only rarely.
TEST_CASE("a digit that is wider than 29 bits carries into the next when it becomes limbs") {
  constexpr std::uint32_t full = (1U << 29U) - 1;
  const std::uint32_t words[] = {full + 6, full, 0};  // 2^58 + 5
  Limb limbs[64 / limb_bits];
  limbs_from_lane<ThreeDigits, true>(limbs, 64 / limb_bits, words, 0);
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < 64 / limb_bits; ++i) value |= std::uint64_t{limbs[i]} << (i * limb_bits);
  CHECK(value == (std::uint64_t{1} << 58U) + 5);
}

}  // namespace
}  // namespace mpkara::test::THIS_FILE
