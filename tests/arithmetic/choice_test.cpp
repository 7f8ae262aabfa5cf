// The rules by which `automatic` chooses, as docs/tuning.md and docs/algorithms.md state them. Results cannot show a
// wrong choice, since tuning changes only cost.
#include <cstddef>
#include <cstdint>
#include <mpkara/detail/plan/batch.hpp>
#include <mpkara/montgomery.hpp>

#include "support/catch.hpp"

namespace mpkara::test::THIS_FILE {
namespace {

using namespace detail;  // NOLINT(google-build-using-namespace): every line names its functions

constexpr Tuning for_speed{.prefer = Prefer::speed};
constexpr Tuning for_size{.prefer = Prefer::size};

TEST_CASE("the CRT takes one Karatsuba level fewer, and never less than none") {
  for (const int depth : {automatic, 0, 1, 3}) {
    const Tuning half = halved({.mul_depth = depth, .sqr_depth = depth});
    CHECK((half.mul_depth == half.sqr_depth && half.mul_depth == (depth == 3 ? 2 : depth == 1 ? 0 : depth)));
  }
}

struct SplitsFrom32Limbs : Padded<StripBlocks<PortableRows>> {
  static constexpr std::size_t multiply_threshold = 32 * limb_bits;
};

TEST_CASE("Karatsuba splits from the kernel's threshold up, unless that adds padding or size is preferred") {
  using Strips = SplitsFrom32Limbs;
  CHECK(depth_for<Strips>(automatic, 24, false, false) == 0);
  CHECK(depth_for<Strips>(automatic, 32, false, false) == 1);
  CHECK(depth_for<Strips>(automatic, 128, false, false) == 3);
  CHECK(depth_for<Strips>(automatic, 40, false, false) == 0);
  CHECK(depth_for<Strips>(automatic, 128, false, true) == 0);
  CHECK(depth_for<Strips>(2, 24, false, true) == 2);
}

TEST_CASE("the hybrid reductions start at 64 limbs on the portable kernel, and at twice that") {
  const auto levels = hybrid_levels_for<PortableKernel<>>;
  CHECK(levels(for_speed, 60) == 0);
  CHECK(levels(for_speed, 64) == 1);
  CHECK(levels(for_speed, 66) == 0);
  CHECK(levels(for_speed, 128) == 2);
  CHECK(levels(for_size, 128) == 0);
  CHECK(levels({.reduction = Reduction::hybrid_karatsuba}, 128) == 1);
  CHECK(levels({.reduction = Reduction::hybrid_karatsuba2}, 8) == 2);
}

TEST_CASE("a tuning for size wants the least code, unless it names a part of the separated method") {
  const auto wants_least = [](const Tuning& tuning) { return job_for(tuning, Task::steps, 32).wants_least_code(); };
  CHECK(wants_least(for_size));
  CHECK_FALSE(wants_least(for_speed));
  CHECK_FALSE(wants_least({.mul_depth = 1, .prefer = Prefer::size}));
  CHECK_FALSE(wants_least({.squaring = Squaring::as_product, .prefer = Prefer::size}));
  CHECK_FALSE(wants_least({.reduction = Reduction::separated, .prefer = Prefer::size}));
}

TEST_CASE("strips need 64-bit limbs, and leaves that fill three quarters of them") {
  const auto suits = [](const Tuning& tuning, std::size_t limbs) {
    return job_for(tuning, Task::steps, limbs).suits_strips();
  };
  CHECK(suits(for_speed, 6) == (limb_bits == 64));
  CHECK_FALSE(suits(for_speed, 5));
  CHECK_FALSE(suits({.mul_depth = 2, .prefer = Prefer::speed}, 16));
  CHECK_FALSE(suits(for_size, 16));
}

constexpr CpuFeatures with_avx2 = feature::avx2 | feature::full_width | feature::adx;
constexpr CpuFeatures ifma = feature::avx512_ifma | with_avx2;

template <Task Which, std::size_t Bits, CpuFeatures Kind, Tuning T = for_speed, std::size_t Moduli = 1>
constexpr Backend pick = backend_for(T.backend, job_for(T, Which, limbs_for<Bits>, Moduli), Kind);

TEST_CASE("on x86-64, the plan follows the CPU, the task and the width") {
  if (!is_built(Backend::x86_adx)) MPKARA_SKIP("the target is another");
  CHECK(pick<Task::power, 1024, ifma> == Backend::x86_ifma);
  CHECK(pick<Task::power, 512, ifma, for_speed, 2> == Backend::x86_ifma);
  CHECK(pick<Task::power, 12288, ifma> == Backend::x86_ifma);
  CHECK(pick<Task::power, 16384, ifma> == Backend::x86_adx);
  CHECK(pick<Task::power, 960, ifma> == Backend::x86_adx);
  CHECK(pick<Task::product, 2048, ifma> == Backend::x86_ifma);
  CHECK(pick<Task::product, 1024, ifma> == Backend::x86_adx);
  CHECK(pick<Task::steps, 4096, ifma> == Backend::x86_adx);
  CHECK(pick<Task::power, 512, with_avx2, for_speed, 2> == Backend::x86_avx2);
  CHECK(pick<Task::power, 448, with_avx2, for_speed, 2> == Backend::x86_adx);
  CHECK(pick<Task::power, 2048, with_avx2> == Backend::x86_adx);
  CHECK(pick<Task::power, 1024, feature::adx, for_speed, 2> == Backend::x86_adx);
  CHECK(pick<Task::power, 1024, (with_avx2 & ~feature::full_width), for_speed, 2> == Backend::x86_adx);
  CHECK(pick<Task::power, 2048, feature::adx> == Backend::x86_adx);
  CHECK(pick<Task::power, 256, feature::adx> == Backend::portable);
  CHECK(pick<Task::power, 2048, feature::none> == Backend::portable);
}

template <std::size_t Bits, CpuFeatures Kind, Tuning T, Backend... Expected>
constexpr bool batches_on =
    std::is_same_v<BatchRingsFor<T, limbs_for<Bits>, Kind>, BatchRings<limbs_for<Bits>, Expected...>>;

TEST_CASE("on x86-64, a batch takes the widest lanes") {
  if (!is_built(Backend::x86_adx)) MPKARA_SKIP("the target is another");
  using enum Backend;
  CHECK(batches_on<1024, ifma, for_speed, x86_ifma>);
  CHECK(batches_on<1024, feature::adx, for_speed>);
  CHECK(batches_on<1024, feature::adx, Tuning{.backend = x86_avx2}, x86_avx2>);
  CHECK(batches_on<1024, with_avx2, for_speed, x86_avx512, x86_avx2>);
  CHECK(batches_on<1024, feature::none, for_speed, x86_avx512, x86_avx2>);
  CHECK(batches_on<8192, with_avx2, for_speed, x86_avx2>);
  CHECK(batches_on<1024, with_avx2, for_size>);
  CHECK(batches_on<1024, with_avx2, Tuning{.mul_depth = 1, .prefer = Prefer::speed}>);
  CHECK(batches_on<1024, with_avx2, Tuning{.squaring = Squaring::double_operand, .prefer = Prefer::speed}>);
}

TEST_CASE("a back end that has only rings leaves the rest to the fastest scalar one") {
  if (!is_built(Backend::x86_adx)) MPKARA_SKIP("the target is another");
  constexpr Tuning lanes{.backend = Backend::x86_avx2, .prefer = Prefer::speed};
  CHECK(batches_on<1024, ifma, lanes, Backend::x86_avx2>);
  CHECK(batches_on<1024, ifma, Tuning{.backend = Backend::x86_avx512}, Backend::x86_avx512, Backend::x86_avx2>);
  CHECK(batches_on<1024, ifma, Tuning{.backend = Backend::x86_adx}>);
  CHECK(pick<Task::power, 2048, ifma, lanes> == Backend::x86_adx);
  CHECK(pick<Task::power, 1024, ifma, lanes, 2> == Backend::x86_avx2);
  constexpr Tuning mixed{.backend = Backend::x86_adx_avx2, .prefer = Prefer::speed};
  CHECK(pick<Task::power, 1024, ifma, mixed, 2> == Backend::x86_adx_avx2);
  CHECK(pick<Task::power, 1024, ifma, mixed> == Backend::x86_adx);
  CHECK(pick<Task::power, 1536, ifma, mixed, 2> == Backend::x86_adx);
  CHECK(batches_on<1024, ifma, mixed>);
  CHECK(pick<Task::power, 1024, feature::none, Tuning{.backend = Backend::x86_avx512, .prefer = Prefer::size}, 2> ==
        Backend::x86_avx512);
  CHECK(pick<Task::power, 2112, feature::none, Tuning{.backend = Backend::x86_avx512}, 2> == Backend::x86_avx2);
  CHECK(pick < Task::power, 1024, feature::avx512 | with_avx2, for_speed, 2 > == Backend::x86_avx2);
  CHECK(pick<Task::product, 2048, feature::none, lanes> == Backend::portable);
}

TEST_CASE("the plan passes over a back end that lacks a named method") {
  if (!is_built(Backend::x86_adx)) MPKARA_SKIP("the target is another");
  CHECK(pick<Task::power, 2048, ifma, for_size> == Backend::portable);
  CHECK(pick<Task::power, 2048, ifma, Tuning{.backend = Backend::portable}> == Backend::portable);
  CHECK(pick<Task::power, 2048, ifma, Tuning{.mul_depth = 1, .prefer = Prefer::speed}> == Backend::x86_adx);
  CHECK(pick<Task::power, 2048, ifma, Tuning{.squaring = Squaring::as_product, .prefer = Prefer::speed}> ==
        Backend::x86_adx);
  CHECK(pick<Task::power, 2048, ifma, Tuning{.squaring = Squaring::sliding_block}> == Backend::portable);
  CHECK(pick<Task::power, 2048, ifma, Tuning{.reduction = Reduction::interleaved}> == Backend::portable);
  CHECK(pick<Task::power, 2048, ifma, Tuning{.reduction = Reduction::two_way}> ==
        (is_built(Backend::simd2) ? Backend::simd2 : Backend::portable));
}

TEST_CASE("with 32-bit limbs and lanes, the plan takes the reduced radix for the CRT and for wide numbers") {
  if (limb_bits != 32 || !is_built(Backend::simd2)) MPKARA_SKIP("the target is another");
  CHECK(pick<Task::power, 512, feature::none, for_speed, 2> == Backend::reduced_radix);
  CHECK(pick<Task::power, 2048, feature::none> == Backend::reduced_radix);
  CHECK(pick<Task::power, 1024, feature::none> == Backend::simd2);
  CHECK(pick<Task::steps, 2048, feature::none> == Backend::simd2);
  CHECK(pick<Task::steps, 128, feature::none> == (has_umaal ? Backend::arm_umaal : Backend::portable));
}

TEST_CASE("the window grows with the exponent, while its table fits") {
  CHECK(window_for(for_speed, 15, 128) == 1);
  CHECK(window_for(for_speed, 256, 128) == 4);
  CHECK(window_for(for_speed, 1024, 128) == 5);
  CHECK(window_for(for_speed, 1024, 128, 2048) == 4);
  CHECK(window_for(for_size, 1024, 128) == 3);
  CHECK(window_for({.window = 7}, 1024, 128) == 7);
}

TEST_CASE("a batch's window shrinks where its table would take too much stack") {
#if MPKARA_HAS_X86_64
  CHECK((batch_window_on<BatchRing<32>>({}) == 4 && batch_window_on<BatchRing<32>>({.window = 2}) == 2));
  CHECK((batch_window_on<BatchRing<48>>({}) == 3 && batch_window_on<BatchRing<64>>({}) == 3));
#else
  MPKARA_SKIP("this build has no batch ring");
#endif
}

TEST_CASE("Arm's cores up to Neoverse N1, its little ones and the Kryo cores built on them count as slow multipliers") {
  // Cortex-A53, Cortex-A72, Neoverse N1, Cortex-A510, Cortex-A520 and Kryo 385.
  for (const std::uint64_t core : {0x410FD034U, 0x410FD083U, 0x414FD0C1U, 0x411FD461U, 0x410FD801U, 0x516F802DU})
    CHECK(has_slow_multiplier(core));
  // Cortex-A78, Neoverse V2, an Apple core and an unknown one.
  for (const std::uint64_t core : {0x410FD411U, 0x410FD4F0U, 0x610F0220U, 0U}) CHECK_FALSE(has_slow_multiplier(core));
}

TEST_CASE("only the Neoverse V1 and V2 count as wide cores") {
  CHECK((is_wide_core(0x411FD401) && is_wide_core(0x410FD4F0)));
  // Neoverse N2, Neoverse N1, and another maker's core with the V1's number.
  CHECK_FALSE((is_wide_core(0x410FD490) || is_wide_core(0x413FD0C1) || is_wide_core(0x610FD400)));
}

}  // namespace
}  // namespace mpkara::test::THIS_FILE
