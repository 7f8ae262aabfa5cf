#include <cstddef>
#include <cstdlib>
#include <mpkara/montgomery.hpp>
#include <string_view>
#include <type_traits>

#include "support/backends.hpp"
#include "support/catch.hpp"
#include "support/plans.hpp"

namespace mpkara::test::THIS_FILE {
namespace {

using namespace detail;  // NOLINT(google-build-using-namespace): every line names its types

constexpr std::size_t half = limbs_for<1024>;

template <Tuning T, class Expected, std::size_t Count = 1>
bool runs_on() {
  return runs_on_ring<T, half, Expected, Count>();
}

template <class Leaf, int MultiplyDepth, int SquareDepth, bool AsProduct = false>
using RingOver = FullRadixRing<Karatsuba<Leaf, MultiplyDepth, SquareDepth, AsProduct>, half>;

template <class Leaf, int MultiplyDepth, int SquareDepth, Backend B>
using RingWithTablesOf = FullRadixRing<Karatsuba<Leaf, MultiplyDepth, SquareDepth>, half, typename Kernels<B>::Tables>;

TEST_CASE("the paper's tuning runs the CRT on COS and DOS, one level shallower") {
  on_backend<Simd2>([]<Backend B>() {
    using Leaf = Simd2Kernel<On<CosLanes, B>>;
    CHECK(runs_on<halved({.backend = B, .mul_depth = 3, .sqr_depth = 2}), RingOver<Leaf, 2, 1>, 2>());
    CHECK(runs_on<halved({.backend = B, .mul_depth = 0, .sqr_depth = 1}), RingOver<Leaf, 0, 0>>());
  });
}

TEST_CASE("a named squaring method is the one that runs") {
  constexpr Tuning doubled{
      .backend = Backend::portable, .mul_depth = 1, .sqr_depth = 0, .squaring = Squaring::double_operand};
  CHECK(runs_on<doubled, RingOver<PortableKernel<>, 1, 0>>());
  constexpr Tuning as_product{.backend = Backend::portable, .squaring = Squaring::as_product, .prefer = Prefer::size};
  CHECK(runs_on<as_product, RingOver<PortableKernel<>, 0, 0, true>>());
}

TEST_CASE("reduced_radix holds p and q in the two lanes, as does the default where that is fastest") {
  on_backend<Reduced>([]<Backend B>() {
    using Lanes = On<DigitLanes, B>;
    CHECK(runs_on<Tuning{.backend = B}, ReducedRing<2, half, Lanes>, 2>());
    CHECK(runs_on<Tuning{.backend = B}, ReducedRing<1, half, Lanes>>());
    CHECK(runs_on<Tuning{.backend = B, .mul_depth = 1}, RingOver<ReducedKernel<Lanes>, 1, 0>>());
    const bool fastest = limb_bits == 32 || Cpu::ask().has(feature::slow_multiplier);
    CHECK(runs_on<Tuning{.prefer = Prefer::speed}, ReducedRing<2, half, Lanes>, 2>() == fastest);
  });
}

TEST_CASE("arm64 runs on its own rows, as does the default on a core with a fast multiplier") {
  on_backend<Arm64>([]<Backend B>() {
    using Expected = RingOver<Padded<StripBlocks<On<Arm64Rows, B>>>, 0, 0>;
    CHECK(runs_on<Tuning{.backend = B, .prefer = Prefer::speed}, Expected>());
    const bool fastest = !available(Backend::reduced_radix) || !Cpu::ask().has(feature::slow_multiplier);
    CHECK(runs_on<Tuning{.prefer = Prefer::speed}, Expected>() == fastest);
  });
}

// Hidden, since it needs QEMU to say which core it is.
TEST_CASE("the default ring follows the emulated core", "[.][by-core]") {
  const char* const core = std::getenv("QEMU_CPU");
  if (core == nullptr || !available(Backend::arm64)) MPKARA_SKIP("it needs an emulated AArch64 core");
  std::size_t lanes = 0;
  with_ring<Tuning{.prefer = Prefer::speed}, half, 2>([&]<class R>(std::type_identity<R>) { lanes = R::lanes; });
  CHECK(lanes == (std::string_view(core) == "a64fx" ? 1U : 2U));
}

TEST_CASE("x86_adx runs on ADX, as does a named depth where the CPU has it") {
  on_backend<Adx>([]<Backend B>() {
    using Leaf = Padded<StripBlocks<On<AdxRows, B>>>;
    CHECK(runs_on<Tuning{.backend = B, .prefer = Prefer::speed}, RingWithTablesOf<Leaf, 0, 0, B>>());
    CHECK(runs_on<Tuning{.mul_depth = 1, .prefer = Prefer::speed}, RingWithTablesOf<Leaf, 1, 0, B>>());
  });
}

TEST_CASE("x86_ifma holds p and q side by side, as does the default where the CPU has it") {
  on_backend<Ifma>([]<Backend B>() {
    using Lanes = On<Lanes52, B>;
    CHECK(runs_on<Tuning{.backend = B}, WideRing<2, half, Lanes>, 2>());
    CHECK(runs_on<Tuning{.prefer = Prefer::speed}, WideRing<2, half, Lanes>, 2>());
    CHECK(runs_on<Tuning{.backend = B}, WideRing<1, half, Lanes>>());
    using Leaf = IfmaKernel<Lanes, On<IfmaScalarKernel, B>>;
    CHECK(runs_on<Tuning{.backend = B, .mul_depth = 1, .sqr_depth = 1}, RingWithTablesOf<Leaf, 1, 1, B>>());
    CHECK(std::is_same_v<BatchRingsFor<Tuning{.backend = B}, half, feature::none>, BatchRings<half, B>>);
  });
}

}  // namespace
}  // namespace mpkara::test::THIS_FILE
