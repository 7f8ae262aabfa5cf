// DIT and MXCSR. The tests read and write the registers themselves, so that they do not trust the library's words.
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mpkara/montgomery.hpp>
#include <mpkara/p521.hpp>
#include <mpkara/ring_lwe.hpp>
#include <mpkara/rsa.hpp>
#include <set>
#include <span>
#include <stdexcept>
#include <utility>

#include "matrix/timing_mode.hpp"
#include "support/catch.hpp"
#include "support/random_sources.hpp"
#include "support/test_key.hpp"

#if MPKARA_DETECTS_X86 && MPKARA_HAS_TIMING_MODE
#include <xmmintrin.h>
#endif

namespace mpkara::test::THIS_FILE {
namespace {

TEST_CASE("DIT is used where Linux reports it, with a barrier on Apple's cores") {
  constexpr std::uint64_t dit = 0x100'0000, apple_m1 = 0x611F'0221, neoverse_n2 = 0x410F'D490;
  CHECK(detail::aarch64_features(dit, neoverse_n2) == detail::feature::timing_mode);
  CHECK(detail::aarch64_features(dit, apple_m1) == (detail::feature::timing_mode | detail::feature::apple_core));
  CHECK((detail::aarch64_features(~dit, neoverse_n2) & detail::feature::timing_mode) == 0);
}

#if MPKARA_HAS_TIMING_MODE && (MPKARA_DETECTS_X86 || MPKARA_DETECTS_ARM)

using Modes = std::set<std::uint64_t>;

#if MPKARA_DETECTS_X86
constexpr std::uint64_t steady = 0x1FBF;
constexpr std::uint64_t callers = 0xFF81;  // rounding towards zero, flushing to zero, and one flag raised
std::uint64_t mode() { return _mm_getcsr(); }
void set_mode(std::uint64_t value) { _mm_setcsr(static_cast<unsigned>(value)); }
#else
constexpr std::uint64_t steady = 1U << 24U;
constexpr std::uint64_t callers = 0;
std::uint64_t mode() {
  std::uint64_t value = 0;
  __asm__ volatile("mrs %0, s3_3_c4_c2_5" : "=r"(value));
  return value;
}
void set_mode(std::uint64_t value) { __asm__ volatile("msr s3_3_c4_c2_5, %0" : : "r"(value)); }
#endif

// While it lives, the thread has this mode, and the CPU seems to have these of the mode's features.
class Pretending {
 public:
  Pretending(std::uint64_t start, detail::CpuFeatures features) {
    detail::cpu_feature_cache = (features_ & ~detail::feature::timing_mode) | features;
    set_mode(start);
  }
  ~Pretending() {
    detail::cpu_feature_cache = features_;
    set_mode(mode_);
  }
  Pretending(const Pretending&) = delete;
  Pretending& operator=(const Pretending&) = delete;

 private:
  detail::CpuFeatures features_ = detail::detected_cpu_features();
  std::uint64_t mode_ = mode();
};

Modes seen;
void note_mode() { seen.insert(mode()); }
constexpr Tuning watched{.backend = Backend::portable, .hook = calling<note_mode>};

Source watching(Source source) {
  return [inner = std::move(source)](std::span<std::uint8_t> bytes) {
    note_mode();
    return inner(bytes);
  };
}

// The modes that the hook and the random source met, and the one that the caller got back.
std::pair<Modes, std::uint64_t> modes_of(std::uint64_t start, detail::CpuFeatures features, const auto& operation) {
  seen.clear();
  const Pretending pretending(start, features);
  operation();
  return {seen, mode()};
}

TEST_CASE("operations on secrets run in the steady mode where the CPU has one, and give the caller's mode back") {
  if (!timing_mode::has_register()) MPKARA_SKIP("this CPU has no DIT");
  const auto key = RsaKey<1024, watched>::from_der(TestKey({512, 512}).private_der()).value();
  const auto pair = RingLwe256::generate(seeded(1)).value();
  const std::array<std::uint8_t, 32> message{};
  const std::function<void()> operations[] = {
      [&] { CHECK(key.raw_private(2)); },
      [&] { CHECK(key.public_key().encrypt(Oaep<Sha256>{}, message, watching(seeded(2)))); },
      [&] { CHECK(RingLwe256::encrypt(pair.public_key, message, watching(seeded(3)))); },
      [&] { CHECK(P521::generate(watching(seeded(4)))); },
      [&] { CHECK_THROWS_AS(key.blinded(watching(throwing())).raw_private(2), std::runtime_error); }};
  constexpr detail::CpuFeatures has_mode = detail::feature::timing_mode;
  for (const auto& operation : operations) {
    CAPTURE(&operation - operations);
    CHECK(modes_of(callers, has_mode, operation) == std::pair(Modes{steady}, callers));
    CHECK(modes_of(callers, has_mode | detail::feature::apple_core, operation) == std::pair(Modes{steady}, callers));
    CHECK(modes_of(steady, has_mode, operation) == std::pair(Modes{steady}, steady));
    CHECK(modes_of(callers, detail::feature::none, operation) == std::pair(Modes{callers}, callers));
  }
  const auto verify = [&] {
    CHECK(!key.public_key().verify(Pkcs1v15<Sha256>{}, message, std::array<std::uint8_t, 128>{1}));
  };
  CHECK(modes_of(callers, has_mode, verify) == std::pair(Modes{callers}, callers));
}

#if MPKARA_DETECTS_X86

TEST_CASE("what a callback does to MXCSR is undone, even if the caller had set the steady mode") {
  const auto meddle = [] { detail::with_stack_wiped([] { set_mode(0x5F80); }); };
  CHECK(modes_of(steady, detail::feature::timing_mode, meddle).second == steady);
  CHECK(modes_of(callers, detail::feature::timing_mode, meddle).second == callers);
}

TEST_CASE("MXCSR is set on each Intel CPU that does not report MCDT_NO") {
  const auto needs_it = [](std::uint32_t vendor, std::uint32_t leaves, std::uint32_t subleaves, std::uint32_t edx) {
    const auto cpuid = [=](std::uint32_t leaf, std::uint32_t subleaf) -> detail::CpuidLeaf {
      if (leaf == 0) return {leaves, vendor, 0, 0};
      return {subleaf == 0 ? subleaves : 0, 0, 0, subleaf == 2 ? edx : 0};
    };
    return detail::x86_features(cpuid) == detail::feature::timing_mode;
  };
  constexpr std::uint32_t intel = 0x756E'6547, amd = 0x6874'7541;
  CHECK(!needs_it(amd, 16, 0, 0));
  CHECK(!needs_it(intel, 32, 2, 0x20));
  CHECK(needs_it(intel, 32, 2, 0x1F));
  CHECK(needs_it(intel, 32, 1, 0x20));  // a leaf that the CPU lacks may hold anything
  CHECK(needs_it(intel, 6, 2, 0x20));
}

// No callback runs inside one product. But with a back end named, only the guard of the mode asks about the CPU.
template <Backend B>
std::array<bool, 3> single_products_seek_the_mode() {
  constexpr Tuning tuning{.backend = B};
  const Uint<1024> x = 5;
  const auto ring = Montgomery<1024, tuning>::create(Uint<1024>{} - 1).value();
  const auto residue = ring.to_residue(x);
  const auto asks = [](const auto& product) {
    const Pretending restoring(callers, detail::feature::none);
    detail::cpu_feature_cache = 0;
    static_cast<void>(product());
    return detail::cpu_feature_cache != 0;
  };
  return {asks([&] { return mul<tuning>(x, x); }), asks([&] { return sqr<tuning>(x); }),
          asks([&] { return ring.mul(residue, residue); })};
}

TEST_CASE("a single product leaves MXCSR alone only on a kernel without vectors") {
  constexpr bool narrow_limbs = detail::limb_bits < 64;
  CHECK(single_products_seek_the_mode<Backend::portable>() == std::array{narrow_limbs, narrow_limbs, narrow_limbs});
#if MPKARA_HAS_SIMD2
  CHECK(single_products_seek_the_mode<Backend::simd2>() == std::array{true, true, true});
  CHECK(single_products_seek_the_mode<Backend::reduced_radix>() == std::array{true, true, true});
#endif
#if MPKARA_HAS_X86_64
  using Ifma = detail::StepRing<Tuning{.backend = Backend::x86_ifma}, 64, detail::cpu_kind(0)>;
  CHECK(Ifma::multipliers == detail::Multipliers::any);
#endif
}

#endif

#else

TEST_CASE("operations on secrets run in the steady mode") { MPKARA_SKIP("this target has no such mode"); }

#endif

}  // namespace
}  // namespace mpkara::test::THIS_FILE
