// The rings in radix 2^29: the one that gives each number a lane, and the one for two primes.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <mpkara/detail/backend/many_lanes/ring.hpp>
#include <mpkara/detail/backend/many_lanes/x86.hpp>
#include <mpkara/detail/backend/x86_avx2/pair_ring.hpp>
#include <type_traits>
#include <utility>
#include <vector>

#include "support/backends.hpp"
#include "support/catch.hpp"
#include "support/plans.hpp"
#include "support/ring_check.hpp"

namespace mpkara::test::THIS_FILE {
namespace {

using namespace detail;

template <class Lanes, std::size_t... Bits>
void check_rings() {
  (check_ring<LaneRing<Lanes, limbs_for<Bits>>>(29 * lane_digits(limbs_for<Bits>), 4), ...);
}

// The widths have two, three, six, eleven and twenty-four strips.
TEST_CASE("the ring on the lanes of AVX2 agrees with the oracle") {
  on_backend<Avx2>([]<Backend B>() { check_rings<On<Avx2Lanes, B>, 256, 512, 1024, 1856, 4096>(); });
}

TEST_CASE("the ring on the lanes of AVX-512 agrees with the oracle") {
  on_backend<Avx512>([]<Backend B>() { check_rings<On<Avx512Lanes, B>, 512, 1024, 2048>(); });
}

template <class Lanes, std::size_t... Bits>
void check_pair_rings() {
  (check_ring<PairRing<Lanes, limbs_for<Bits>>>(PairLayout<Lanes, limbs_for<Bits>>::r_bits, 2), ...);
}

// The widths have three, five, six, nine and twenty-four strips.
TEST_CASE("the ring for two primes on AVX2 agrees with the oracle") {
  on_backend<Avx2>([]<Backend B>() { check_pair_rings<On<Avx2Lanes, B>, 512, 832, 1024, 1536, 4096>(); });
}

// The largest value that a lane can hold at some step, in place of a value. No real operands come near it, since the
// quotient digits cannot be chosen.
struct Largest {
  static constexpr std::uint64_t unwritten = ~std::uint64_t{0};  // adding to such a column counts as an overflow too
  static inline bool overflowed = false;

  std::uint64_t value;

  [[gnu::noinline]] Largest operator+(Largest other) const {
    overflowed |= value + other.value < value || value == unwritten;
    return {value + other.value};
  }
  Largest operator-(Largest /*other*/) const { return *this; }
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
  Largest::overflowed = false;
  for (const bool square : {false, true}) {
    std::ranges::fill(t, Largest{Largest::unwritten});
    if (square) {
      Product::square(t.data(), number.data());
    } else {
      Product::multiply(t.data(), number.data(), number.data());
    }
    if constexpr (std::is_same_v<Product, LaneProduct<LargestLanes, D>>) {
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

}  // namespace
}  // namespace mpkara::test::THIS_FILE
