#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mpkara/montgomery.hpp>
#include <mpkara/rsa_legacy.hpp>
#include <new>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "support/backends.hpp"
#include "support/catch.hpp"
#include "support/random_sources.hpp"
#include "support/stack.hpp"
#include "support/test_key.hpp"

namespace mpkara::test::THIS_FILE {
namespace {

// Whether the memory holds eight aligned bytes of the number, as limbs or as in a file, a 52-bit digit,
// or two digits of a reduced radix. One of those could match by chance.
bool holds_part_of(const Bytes& memory, const Big& number) {
  const auto holds = [&](const auto& words) {
    const auto* const bytes = reinterpret_cast<const std::uint8_t*>(words.data());
    return std::search(memory.begin(), memory.end(), bytes, bytes + (words.size() * sizeof words[0])) != memory.end();
  };
  for (Big rest = number; rest >= power_of_two(52); rest >>= 52) {
    if (holds(words_of<std::uint64_t>(rest % power_of_two(52), 1))) return true;
  }
  for (Big rest = number; rest >= power_of_two(56); rest >>= 64) {
    const Big part = rest % power_of_two(64);
    if (holds(words_of<detail::Limb>(part, detail::limbs_for<64>)) || holds(bytes_of(part, 8))) return true;
  }
  for (const std::size_t width : {27U, 28U, 29U}) {
    int found = 0;
    for (Big rest = number; rest >= power_of_two(width); rest >>= width) {
      const Big digit = rest % power_of_two(width);
      if (digit >= power_of_two(20) && holds(words_of<std::uint32_t>(digit, 1)) && ++found == 2) return true;
    }
  }
  return false;
}

TEST_CASE("the scan finds a number that was left on the stack, in each radix") {
  const Big secret = Operands(1).random(512);
  const auto is_found = [&]<class Word>(Word /*type*/, std::size_t width) {
    Word digits[2];
    for (std::size_t i = 0; i < 2; ++i) digits[i] = static_cast<Word>((secret >> (i * width)) % power_of_two(width));
    const Bytes stack = stack_after([&] {
      Word frame[512];
      for (std::size_t i = 0; i < 2; ++i) frame[i] = digits[i];
      __asm__ volatile("" : : "r"(frame) : "memory");
    });
    CHECK(holds_part_of(stack, secret));
    CHECK_FALSE(holds_part_of(stack, Operands(2).random(512)));
  };
  is_found(detail::Limb{}, detail::limb_bits);
  is_found(std::uint64_t{}, 52);
  for (const std::size_t width : {27U, 28U, 29U}) is_found(std::uint32_t{}, width);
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

MPKARA_RSA_BACKEND_TEST("signing at 2048 bits keeps to its stack budget, and leaves no secret there") {
  on_backend<TestType>([]<Backend B>() {
    using Key = RsaKey<2048, typical_tuning(B)>;
    constexpr bool has_digits = B == Backend::reduced_radix || B == Backend::x86_avx2 || B == Backend::x86_adx_avx2;
    for (const TestKey& numbers : {TestKey({1024, 1024}), TestKey({1088, 960})}) {
      const auto key = Key::from_der(numbers.private_der()).value();
      typename Key::Signature signature{};
      const Bytes stack = stack_after([&] { signature = key.sign(Pkcs1v15<Sha256>{}, std::string_view("x")).value(); });
      CHECK(stack.size() <= (B == Backend::x86_ifma ? 48 : has_digits ? 24 : 16) * 1024);
      check_no_secret_in(stack, key, numbers);
      for (const Big& prime : numbers.primes) CHECK_FALSE(holds_part_of(stack, big_from_bytes(signature) % prime));
    }
  });
}

TEST_CASE("signing on AVX-512 keeps to its stack budget, and leaves no secret there") {
  on_backend<Avx512>([]<Backend B>() {
    const TestKey numbers({1024, 1024});
    const auto key = RsaKey<2048, Tuning{.backend = B}>::from_der(numbers.private_der()).value();
    const Bytes stack = stack_after([&] { key.sign(Pkcs1v15<Sha256>{}, std::string_view("x")).value(); });
    CHECK(stack.size() <= 48 * 1024);
    check_no_secret_in(stack, key, numbers);
  });
}

TEST_CASE("signing at 4096 bits takes at most 48 KiB of stack") {
  const auto key = RsaKey<4096>::from_der(TestKey({2048, 2048}).private_der()).value();
  const std::array<Sha256::Digest, 4> digests{};
  const auto without_crt = RsaKey<4096>::from_der(TestKey({2048, 1024, 1024}).private_der()).value();
  // Measured outside CHECK, which would take a skip for a failure.
  for (const auto* signer : {&key, &without_crt}) {
    const Bytes stack = stack_after([&] { signer->sign_digest(Pkcs1v15<Sha256>{}, digests[0]).value(); });
    CHECK(stack.size() <= 48 * 1024);
  }
}

TEST_CASE("a batch at 4096 bits takes at most 80 KiB of stack") {
  if (!available(Backend::x86_avx2)) MPKARA_SKIP("without AVX2 a batch is a loop");
  const auto key = RsaKey<4096>::from_der(TestKey({2048, 2048}).private_der()).value();
  const std::array<Sha256::Digest, 4> digests{};
  std::array<RsaKey<4096>::Signature, 4> signatures{};
  const Bytes stack = stack_after([&] { key.sign_digests(Pkcs1v15<Sha256>{}, digests, signatures).value(); });
  CHECK(stack.size() <= 80 * 1024);
}

template <std::size_t Bits, Tuning T>
void check_stack_is_the_same_for_two_secrets() {
  using Ring = Montgomery<Bits, T>;
  Ring ring = Ring::create(3).value();
  Uint<Bits> base;
  Uint<Bits> power;
  typename Ring::Residue residue;
  typename Ring::Residue product;
  // Results are built in place, since a temporary would be on the stack.
  const std::function<void()> actions[] = {[&] { new (&power) Uint<Bits>(ring.pow(base, base)); },
                                           [&] { new (&product) typename Ring::Residue(ring.mul(residue, residue)); }};
  for (const auto& action : actions) {
    Bytes left[2];
    for (std::size_t i = 0; i < 2; ++i) {
      Operands operands(i);
      ring = Ring::create(uint<Bits>(operands.random(Bits) | 1)).value();
      base = uint<Bits>(operands.random(Bits));
      residue = ring.to_residue(base);
      left[i] = stack_after(action);
    }
    CHECK(!!(left[0] == left[1]));
  }
}

MPKARA_BACKEND_TEST("what a power and a product leave on the stack does not depend on their secrets") {
  on_backend<TestType>([]<Backend B>() {
    check_stack_is_the_same_for_two_secrets<2048, Tuning{.backend = B}>();
    // At this width its strips are inlined into the ring's frames.
    if constexpr (B == Backend::x86_adx) check_stack_is_the_same_for_two_secrets<1024, Tuning{.backend = B}>();
  });
}

TEST_CASE("loading a key leaves no secret on the stack, and neither does refusing one") {
  const TestKey numbers({1024, 1024});
  const auto key = RsaKey<2048>::from_der(numbers.private_der()).value();
  const auto check = [&](const Bytes& bytes, Error expected) {
    const std::string pem = der::pem("RSA PRIVATE KEY", bytes);
    Error error = Error::cancelled;
    check_no_secret_in(stack_after([&] { error = RsaKey<2048>::from_pem(pem).error(); }), key, numbers);
    CHECK(error == expected);
  };
  check(numbers.private_der(), Error::none);
  check(der::pkcs1_private({bytes_of(numbers.n), bytes_of(numbers.e), bytes_of(numbers.d)}), Error::none);
  check(der::pkcs1_private({bytes_of(numbers.n), bytes_of(3), bytes_of(numbers.d)}), Error::inconsistent_key);
  Bytes damaged = numbers.private_der();
  damaged.back() ^= 1U;
  check(damaged, Error::inconsistent_key);
  damaged.pop_back();
  check(damaged, Error::truncated);
}

// Saving may leave the numbers' lengths, which are public. scripts/traces compares it on keys whose lengths are equal.
TEST_CASE("saving a key leaves no secret on the stack") {
  const TestKey numbers({1024, 1024});
  const auto key = RsaKey<2048>::from_der(numbers.private_der()).value();
  check_no_secret_in(stack_after([&] { static_cast<void>(key.to_der()); }), key, numbers);
  check_no_secret_in(stack_after([&] { static_cast<void>(key.to_pem()); }), key, numbers);
}

Bytes stack_after_exception(const std::function<void()>& action) {
  skip_on_wasi();
  bool thrown = false;
  Bytes stack = stack_after([&] {
    try {
      action();
    } catch (const std::runtime_error&) {
      thrown = true;
    }
  });
  CHECK(thrown);
  return stack;
}

TEST_CASE("generating a key leaves no secret on the stack, even if its callback cancels or throws after one prime") {
  bool cancels = false;
  bool throws = false;
  const std::function<bool(KeyProgress)> progress = [&](KeyProgress at) {
    if (throws && at.primes_found == 1) throw std::runtime_error("the user is gone");
    return !cancels || at.primes_found == 0;
  };
  const auto generate = [&] {
    const Source rng = seeded(quick_seed);
    return RsaKey<2048>::generate(rng, progress);
  };
  const auto key = generate().value();
  const auto& data = detail::Access::data(key);
  const TestKey numbers({big_from_words(data.primes, data.half), big_from_words(data.primes + data.half, data.half)},
                        65537);
  for (const Error expected : {Error::none, Error::cancelled}) {
    cancels = expected == Error::cancelled;
    Error error = Error::truncated;
    check_no_secret_in(stack_after([&] { error = generate().error(); }), key, numbers);
    CHECK(error == expected);
  }
  throws = true;
  check_no_secret_in(stack_after_exception([&] { static_cast<void>(generate()); }), key, numbers);
}

// Leaves a copy of what it hashes in its frame, as a message schedule does, and throws.
struct CarelessHash : Sha256 {
  [[gnu::noinline]] static void update(std::span<const std::uint8_t> bytes) {
    std::uint8_t frame[1024];
    std::copy_n(bytes.begin(), std::min(bytes.size(), std::size_t{64}), frame + 960);
    __asm__ volatile("" : : "r"(frame) : "memory");
    throw std::runtime_error("the engine is gone");
  }
};

TEST_CASE("a hash that throws leaves nothing of the padded message on the stack") {
  const TestKey numbers({1024, 1024});
  const auto key = RsaKey<2048>::from_der(numbers.private_der()).value();
  const Big block = Operands(1).random(2040);
  const Bytes ciphertext = bytes_of(numbers.public_power(block), 256);
  const Bytes stack = stack_after_exception([&] { static_cast<void>(key.decrypt(Oaep<CarelessHash>{}, ciphertext)); });
  for (std::size_t shift = 0; shift < 64; shift += 8) CHECK_FALSE(holds_part_of(stack, block >> shift));
}

// A stack without the words of public numbers, which an operation may leave there as limbs or as bytes.
Bytes without(Bytes stack, const std::vector<Big>& public_numbers) {
  for (const Big& number : public_numbers) {
    const auto limbs = words_of<detail::Limb>(number, detail::limbs_for<1024>);
    Bytes words = bytes_of(number, 128);
    words.insert(words.end(), reinterpret_cast<const std::uint8_t*>(limbs.data()),
                 reinterpret_cast<const std::uint8_t*>(limbs.data()) + 128);
    for (auto at = stack.end(); at - stack.begin() >= 4; at -= 4) {
      for (auto word = words.begin(); word != words.end(); word += 4) {
        if (std::equal(word, word + 4, at - 4)) std::fill(at - 4, at, 0);
      }
    }
  }
  return stack;
}

// This finds any trace of a secret, whatever its radix or form. The two keys have the same modulus and give the same
// signatures, but their primes are in the other order, d differs, and so do the plaintext and the blinding.
template <class Key>
void check_stack_is_the_same_for_two_keys(const TestKey& first) {
  TestKey second({first.primes[1], first.primes[0]}, first.e);
  const Big order = (first.primes[0] - 1) * (first.primes[1] - 1) / 2;
  second.d = (first.d + order) % (2 * order);

  // Results are built in place, since a temporary would be on the stack.
  alignas(64) std::array<std::byte, 4096> room{};
  Key key = Key::from_der(first.private_der()).value();
  const std::array<Sha256::Digest, 4> digests{};
  std::array<typename Key::Signature, 4> signatures{};
  typename Key::Signature ciphertexts[3]{};
  Source rng;
  std::size_t seed = 0;
  const auto in_room = [&](auto operation) { return [&room, operation] { new (room.data()) auto(operation()); }; };
  const std::function<void()> actions[] = {
      in_room([&] { return key.sign_digest(Pkcs1v15<Sha256>{}, digests[0]); }),
      in_room([&] { return key.blinded(rng).sign_digest(Pkcs1v15<Sha256>{}, digests[0]); }),
      in_room([&] { return key.sign_digests(Pkcs1v15<Sha256>{}, digests, signatures); }),
      in_room([&] { return key.blinded(rng, Blinding::base).sign_digests(Pkcs1v15<Sha256>{}, digests, signatures); }),
      in_room([&] { return key.decrypt(Oaep<Sha256>{}, ciphertexts[0]); }),
      in_room([&] { return key.decrypt(Oaep<Sha256>{}, ciphertexts[1]); }),
      in_room([&] { return key.decrypt(Pkcs1v15Encryption{}, ciphertexts[2]); })};
  const Bytes files[] = {first.private_der(), second.private_der()};
  for (const auto& action : actions) {
    Bytes left[2];
    std::vector<Big> public_numbers;
    for (std::size_t i = 0; i < 2; ++i) {
      key = Key::from_der(files[i]).value();
      rng = seeded(++seed);
      const Bytes message = Operands(seed).bytes(32);
      ciphertexts[0] = key.public_key().encrypt(Oaep<Sha256>{}, message, rng).value();
      ciphertexts[1] = ciphertexts[2] = key.public_key().encrypt(Pkcs1v15Encryption{}, message, rng).value();
      for (const auto& ciphertext : ciphertexts) public_numbers.push_back(big_from_bytes(ciphertext));
      left[i] = stack_after(action);
    }
    CAPTURE(&action - actions);
    CHECK(!!(without(left[0], public_numbers) == without(left[1], public_numbers)));
  }
}

TEST_CASE("what signing and decrypting leave on the stack does not depend on their secrets") {
  check_stack_is_the_same_for_two_keys<RsaKey<1024>>(TestKey({512, 512}));
  check_stack_is_the_same_for_two_keys<RsaKey<1024>>(TestKey({576, 448}));
  check_stack_is_the_same_for_two_keys<RsaKey<1024, Tuning{.prefer = Prefer::size}>>(TestKey({512, 512}));
}

TEST_CASE("what signing and decrypting leave on the stack does not depend on their secrets, on AVX-512") {
  on_backend<Avx512>([]<Backend B>() {
    check_stack_is_the_same_for_two_keys<RsaKey<1024, Tuning{.backend = B}>>(TestKey({512, 512}));
  });
}

}  // namespace
}  // namespace mpkara::test::THIS_FILE
