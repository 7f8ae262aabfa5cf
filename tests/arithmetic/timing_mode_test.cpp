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

TEST_CASE("Apple's cores are known by their maker's code") {
  CHECK(detail::is_apple_core(0x611F'0221));
  CHECK(!detail::is_apple_core(0x410F'D4F0));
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

#if MPKARA_DETECTS_ARM

TEST_CASE("DIT is used exactly where Linux reports it", "[by-core]") {
  CHECK(detail::Cpu::ask().has(detail::feature::timing_mode) == ((getauxval(AT_HWCAP) & HWCAP_DIT) != 0));
}

#else

TEST_CASE("MXCSR is set on each Intel CPU that does not report MCDT_NO") {
  const auto needs_it = [](std::uint32_t vendor, std::uint32_t leaves, std::uint32_t subleaves, std::uint32_t edx) {
    return detail::has_mxcsr_timing([=](std::uint32_t leaf, std::uint32_t subleaf) -> detail::CpuidLeaf {
      if (leaf == 0) return {leaves, vendor, 0, 0};
      return {subleaf == 0 ? subleaves : 0, 0, 0, subleaf == 2 ? edx : 0};
    });
  };
  constexpr std::uint32_t intel = 0x756E'6547, amd = 0x6874'7541;
  CHECK(!needs_it(amd, 16, 0, 0));
  CHECK(!needs_it(intel, 32, 2, 0x20));
  CHECK(needs_it(intel, 32, 2, 0x1F));
  CHECK(needs_it(intel, 32, 1, 0x20));  // a leaf that the CPU lacks may hold anything
  CHECK(needs_it(intel, 6, 2, 0x20));
}

template <Backend B, std::size_t Bits, Tuning T = Tuning{.backend = B}>
constexpr bool steps_are_scalar =
    detail::StepRing<T, detail::limbs_for<Bits>, detail::cpu_kind(0)>::multipliers == detail::Multipliers::scalar;

TEST_CASE("a single Montgomery product leaves MXCSR alone only on a kernel without vectors") {
  CHECK(steps_are_scalar<Backend::portable, 256> == (detail::limb_bits == 64));
#if MPKARA_HAS_X86_64
  CHECK(steps_are_scalar<Backend::x86_adx, 256>);
  CHECK(steps_are_scalar<Backend::x86_adx, 4096>);
  CHECK(!steps_are_scalar<Backend::x86_ifma, 4096>);
#endif
#if MPKARA_HAS_SIMD2
  CHECK(!steps_are_scalar<Backend::simd2, 2048>);
  CHECK(!steps_are_scalar<Backend::reduced_radix, 2048>);
#endif
  const Pretending pretending(callers, detail::feature::timing_mode);
  CHECK(detail::with_stack_wiped<64, detail::Multipliers::scalar>([] { return mode(); }) == callers);
  CHECK(detail::with_stack_wiped<64, detail::Multipliers::any>([] { return mode(); }) == steady);
}

#endif

#else

TEST_CASE("operations on secrets run in the steady mode") { MPKARA_SKIP("this target has no such mode"); }

#endif

}  // namespace
}  // namespace mpkara::test::THIS_FILE
