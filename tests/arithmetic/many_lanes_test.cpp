// The rings in radix 2^29: the one that gives each number a lane, and the three for two primes.
#include <cstddef>
#include <cstdint>
#include <mpkara/detail/backend/many_lanes/ring.hpp>
#include <mpkara/detail/backend/many_lanes/x86.hpp>
#include <mpkara/detail/backend/x86_adx_avx2/kernels.hpp>
#include <mpkara/detail/backend/x86_adx_avx2/row_product.hpp>
#include <mpkara/detail/backend/x86_avx2/pair_ring.hpp>
#include <mpkara/detail/backend/x86_avx512/pair_ring.hpp>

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

// The widths have two to six, eleven and twenty-four strips.
TEST_CASE("the ring on the lanes of AVX2 agrees with the oracle") {
  on_backend<Avx2>([]<Backend B>() { check_rings<On<Avx2Lanes, B>, 256, 512, 640, 768, 1024, 1856, 4096>(); });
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

// It takes each modulus in each lane, since the two lanes have nothing in common.
TEST_CASE("the ring that runs MULX beside AVX2 agrees with the oracle") {
  on_backend<AdxAvx2>([]<Backend B>() {
    using R = typename Kernels<B>::template OwnRing<2, limbs_for<1024>>;
    check_ring<R>(std::size_t{36} * 29, 1, 1);
    check_ring<R>(1024, 1, 1);
  });
}

struct NoTurns {
  template <std::size_t Row>
  static void turn() {}
  static void finish() {}
};

// One number of all ones stands for the operands, the modulus and the fold, which no real modulus allows. The low
// columns are topped up so that each digit which the reduction takes from them is all ones too.
template <class Lanes>
void check_largest_columns() {
  using Product = RowProduct<Lanes>;
  constexpr std::size_t D = Product::D;
  const Big ones = power_of_two(29 * (D - 1)) - 1;
  const Big group = power_of_two(116) - 1;
  alignas(32) std::uint64_t t[2 * D] = {};
  typename Product::Operand operand{};
  for (std::size_t i = 0; i + 1 < D; ++i) {
    operand.words[4 + i] = lane_digit_mask;
    for (std::size_t j = 0; j + 1 < D; ++j) t[i + j] += lane_digit_mask * lane_digit_mask;
  }
  Big expected = ones * ones;
  for (std::size_t i = 0; i < D; i += 4) {
    const Big missing = group - (expected % (group + 1));
    for (std::size_t k = 0; k < 4; ++k) t[i + k] += static_cast<std::uint64_t>((missing >> (29 * k)) % (1U << 29U));
    expected += missing;
    expected = i + 4 < D ? Big((expected >> 116) + (group * ones)) : Big((expected + (group * ones)) >> 116);
  }
  alignas(32) typename Product::Reducer reducer{};
  for (std::size_t i = 0; i < 4; ++i) {
    for (auto& digit : reducer.lowest) digit[i] = lane_digit_mask;
    reducer.inverse[i] = 1;
  }
  alignas(32) std::uint64_t r[D];
  Lanes::template run<Product::template reduce<NoTurns>>(r, reinterpret_cast<typename Lanes::Vector*>(t), operand,
                                                         operand, reducer, NoTurns{});
  Big result = 0;
  for (std::size_t i = D; i-- != 0;) result = (result << 29) + r[i];
  CHECK(result == expected);
}

TEST_CASE("the reduction that runs beside MULX has room for the largest columns") {
  on_backend<AdxAvx2>([]<Backend B>() { check_largest_columns<On<Avx2Lanes, B>>(); });
}

template <class Lanes, std::size_t... Bits>
void check_wide_pair_rings() {
  (check_ring<WidePairRing<Lanes, limbs_for<Bits>>>(WidePairLayout<Lanes, limbs_for<Bits>>::r_bits, 2), ...);
}

// The widths split no column, those in the middle, and those halfway through each half of the work too.
TEST_CASE("the ring for two primes on AVX-512 agrees with the oracle") {
  on_backend<Avx512>([]<Backend B>() { check_wide_pair_rings<On<Avx512Lanes, B>, 576, 1024, 2048>(); });
}

}  // namespace
}  // namespace mpkara::test::THIS_FILE
