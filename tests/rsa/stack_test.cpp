#include <pthread.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mpkara/montgomery.hpp>
#include <mpkara/rsa.hpp>
#include <new>
#include <string>
#include <string_view>

#include "support/backends.hpp"
#include "support/catch.hpp"
#include "support/test_key.hpp"

namespace mpkara::test::THIS_FILE {
namespace {

constexpr std::uint8_t paint = 0xA5;

// Runs the action on a painted stack, and returns the part that it used.
Bytes stack_after(std::function<void()> action) {
#if MPKARA_INSTRUMENTED || !defined(__OPTIMIZE__)
  MPKARA_SKIP("stack use is promised for optimised builds without sanitizers");
#endif
  action();            // binds library calls, which would otherwise save registers on the measured stack
  static Bytes stack;  // always the same, so that addresses in it are too
  stack.assign(std::size_t{512} << 10U, paint);
  pthread_attr_t attributes;
  pthread_t thread{};
  REQUIRE(pthread_attr_init(&attributes) == 0);
  REQUIRE(pthread_attr_setstack(&attributes, stack.data(), stack.size()) == 0);
  struct Job {
    std::function<void()>& action;
    std::uint8_t* frame;
  } job{action, nullptr};
  const auto start = [](void* argument) -> void* {
    static_cast<Job*>(argument)->frame = static_cast<std::uint8_t*>(__builtin_frame_address(0));
    static_cast<Job*>(argument)->action();
    return nullptr;
  };
  REQUIRE(pthread_create(&thread, &attributes, start, &job) == 0);
  REQUIRE(pthread_join(thread, nullptr) == 0);
  pthread_attr_destroy(&attributes);
  return {std::find_if(stack.data(), job.frame, [](std::uint8_t byte) { return byte != paint; }), job.frame};
}

// Whether any aligned eight bytes of the number lie in the memory, as limbs, or any 52-bit digit.
bool holds_part_of(const Bytes& memory, const Big& number) {
  const auto holds = [&](const auto& words) {
    const auto* const bytes = reinterpret_cast<const std::uint8_t*>(words.data());
    return std::search(memory.begin(), memory.end(), bytes, bytes + 8) != memory.end();
  };
  for (Big rest = number; rest >= power_of_two(52); rest >>= 52) {
    if (holds(words_of<std::uint64_t>(rest % power_of_two(52), 1))) return true;
  }
  for (Big rest = number; rest >= power_of_two(56); rest >>= 64) {
    if (holds(words_of<detail::Limb>(rest % power_of_two(64), detail::limbs_for<64>))) return true;
  }
  return false;
}

template <class Key>
void check_no_secret_in(const Bytes& stack, const Key& key, const TestKey& numbers) {
  const auto& data = detail::Access::data(key);
  CHECK_FALSE(holds_part_of(stack, numbers.d));
  CHECK_FALSE(holds_part_of(stack, big_from_words(data.coefficients, data.half)));
  for (std::size_t i = 0; i < 2; ++i) {
    CHECK_FALSE(holds_part_of(stack, numbers.primes[i]));
    CHECK_FALSE(holds_part_of(stack, numbers.d % (numbers.primes[i] - 1)));
    CHECK_FALSE(holds_part_of(stack, big_from_words(data.prime_r_squared[i], data.half)));
    CHECK_FALSE(holds_part_of(stack, data.prime_inverse[i]));
  }
}

MPKARA_BACKEND_TEST("signing at 2048 bits keeps to its stack budget, and leaves no secret there") {
  on_backend<TestType>([]<Backend B>() {
    using Key = RsaKey<2048, typical_tuning(B)>;
    for (const TestKey& numbers : {TestKey({1024, 1024}), TestKey({1088, 960})}) {
      const auto key = Key::from_der(numbers.private_der()).value();
      typename Key::Signature signature{};
      const Bytes stack = stack_after([&] { signature = key.sign(Pkcs1v15<Sha256>{}, std::string_view("x")).value(); });
      CHECK(stack.size() <= (B == Backend::x86_ifma ? 48 : B == Backend::reduced_radix ? 24 : 16) * 1024);
      check_no_secret_in(stack, key, numbers);
      for (const Big& prime : numbers.primes) CHECK_FALSE(holds_part_of(stack, big_from_bytes(signature) % prime));
    }
  });
}

TEST_CASE("signing at 4096 bits takes at most 48 KiB of stack, and a batch at most 80 KiB") {
  const auto key = RsaKey<4096>::from_der(TestKey({2048, 2048}).private_der()).value();
  const std::array<Sha256::Digest, 4> digests{};
  std::array<RsaKey<4096>::Signature, 4> signatures{};
  const auto without_crt = RsaKey<4096>::from_der(TestKey({2048, 1024, 1024}).private_der()).value();
  // Measured outside CHECK, which would take a skip for a failure.
  for (const auto* signer : {&key, &without_crt}) {
    const Bytes stack = stack_after([&] { signer->sign_digest(Pkcs1v15<Sha256>{}, digests[0]).value(); });
    CHECK(stack.size() <= 48 * 1024);
  }
  if (!available(Backend::x86_ifma)) return;  // elsewhere a batch is a loop
  const Bytes stack = stack_after([&] { key.sign_digests(Pkcs1v15<Sha256>{}, digests, signatures).value(); });
  CHECK(stack.size() <= 80 * 1024);
}

template <class Ring>
void check_stack_is_the_same_for_two_secrets() {
  Ring ring = Ring::create(3).value();
  Uint<2048> base;
  Uint<2048> power;
  typename Ring::Residue residue;
  typename Ring::Residue product;
  // Results are built in place, since a temporary would be on the stack.
  const std::function<void()> actions[] = {[&] { new (&power) Uint<2048>(ring.pow(base, base)); },
                                           [&] { new (&product) typename Ring::Residue(ring.mul(residue, residue)); }};
  for (const auto& action : actions) {
    Bytes left[2];
    for (std::size_t i = 0; i < 2; ++i) {
      Operands operands(i);
      ring = Ring::create(uint<2048>(operands.random(2048) | 1)).value();
      base = uint<2048>(operands.random(2048));
      residue = ring.to_residue(base);
      left[i] = stack_after(action);
    }
    CHECK(!!(left[0] == left[1]));
  }
}

MPKARA_BACKEND_TEST("what a power and a product leave on the stack does not depend on their secrets") {
  on_backend<TestType>(
      []<Backend B>() { check_stack_is_the_same_for_two_secrets<Montgomery<2048, Tuning{.backend = B}>>(); });
}

TEST_CASE("loading a key leaves no secret on the stack") {
  const TestKey numbers({1024, 1024});
  const auto key = RsaKey<2048>::from_der(numbers.private_der()).value();
  const der::KeyNumbers without_primes{bytes_of(numbers.n), bytes_of(numbers.e), bytes_of(numbers.d)};
  for (const Bytes& bytes : {numbers.private_der(), der::pkcs1_private(without_primes)}) {
    const std::string pem = der::pem("RSA PRIVATE KEY", bytes);
    Error error = Error::truncated;
    check_no_secret_in(stack_after([&] { error = RsaKey<2048>::from_pem(pem).error(); }), key, numbers);
    CHECK(error == Error::none);
  }
}

}  // namespace
}  // namespace mpkara::test::THIS_FILE
