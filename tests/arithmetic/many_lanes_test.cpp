// The rings in radix 2^29: the one that gives each number a lane, and the three for two primes.
#include <cstddef>
#include <mpkara/detail/backend/many_lanes/ring.hpp>
#include <mpkara/detail/backend/many_lanes/x86.hpp>
#include <mpkara/detail/backend/x86_adx_avx2/kernels.hpp>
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

// It takes each modulus in each lane, since the two lanes have nothing in common.
TEST_CASE("the ring that runs MULX beside AVX2 agrees with the oracle") {
  on_backend<AdxAvx2>([]<Backend B>() {
    using R = typename Kernels<B>::template OwnRing<2, limbs_for<1024>>;
    check_ring<R>(std::size_t{36} * 29, 1, 1);
    check_ring<R>(1024, 1, 1);
  });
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
