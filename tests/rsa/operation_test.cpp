#include <algorithm>
#include <cstddef>
#include <memory>
#include <mpkara/rsa.hpp>
#include <string_view>
#include <type_traits>
#include <utility>

#include "support/backends.hpp"
#include "support/catch.hpp"
#include "support/hex.hpp"
#include "support/plans.hpp"
#include "support/test_key.hpp"

namespace mpkara::test::THIS_FILE {
namespace {

using detail::Access;
using detail::Limb;

constexpr Pkcs1v15<Sha256> scheme;
constexpr std::string_view message = "message";

static_assert(!std::is_copy_constructible_v<RsaKey<2048>> && std::is_nothrow_move_constructible_v<RsaKey<2048>>);
static_assert(std::is_trivially_copyable_v<RsaPublicKey<2048>>);

template <std::size_t Bits, Tuning T>
void check_raw_operations(const TestKey& numbers) {
  CAPTURE(Bits);
  const auto key = RsaKey<Bits, T>::from_der(numbers.private_der()).value();
  Operands operands(Bits);
  std::vector<Big> inputs = {operands.random(Bits), numbers.n - 1};
  if (Bits <= 1032)
    inputs.insert(inputs.end(), {0, 1, numbers.primes[0], numbers.primes[1], operands.carry_heavy(Bits)});
  for (const Big& input : inputs) {
    const Big x = input % numbers.n;
    const Big power = numbers.public_power(x);
    REQUIRE(big(key.public_key().raw_public(uint<Bits>(x)).value()) == power);
    REQUIRE(big(key.raw_private(uint<Bits>(power)).value()) == x);
  }
  for (const Big& x : {numbers.n, power_of_two(Bits) - 1}) {
    CHECK(key.raw_private(uint<Bits>(x)).error() == Error::input_out_of_range);
    CHECK(key.public_key().raw_public(uint<Bits>(x)).error() == Error::input_out_of_range);
  }
}

MPKARA_RSA_BACKEND_TEST("raw operations agree with the oracle, and refuse inputs from n up") {
  on_backend<TestType>([]<Backend B>() {
    check_raw_operations<1032, Tuning{.backend = B}>(TestKey({516, 516}, 3));
    check_raw_operations<2048, typical_tuning(B)>(TestKey({1024, 1024}));
  });
}

TEST_CASE("raw operations work at each common size, and when tuned for size") {
  check_raw_operations<1024, Tuning{.prefer = Prefer::size}>(TestKey({512, 512}, power_of_two(255) + 0x12345));
  check_raw_operations<3072, Tuning{}>(TestKey({1536, 1536}));
  check_raw_operations<4096, Tuning{}>(TestKey({2048, 2048}));
}

// RFC 8017, section 9.2, with the DigestInfo prefix of its note 1.
Bytes expected_block(std::size_t size) {
  const auto digest = Sha256::hash(message);
  const Bytes info =
      der::join({bytes_from_hex("3031300d060960864801650304020105000420"), {digest.begin(), digest.end()}});
  return der::join({{0, 1}, Bytes(size - info.size() - 3, 0xFF), {0}, info});
}

TEST_CASE("a v1.5 signature is the private power of the RFC's block") {
  const TestKey numbers({1024, 1024});
  const auto key = RsaKey<2048>::from_der(numbers.private_der()).value();
  const auto signature = key.sign(scheme, message).value();
  CHECK(numbers.public_power(big_from_bytes(signature)) == big_from_bytes(expected_block(256)));
  CHECK(key.sign_digest(scheme, Sha256::hash(message)).value() == signature);
  CHECK(key.public_key().verify(scheme, message, signature).error() == Error::none);
  CHECK(key.public_key().verify(scheme, message.substr(1), signature).error() == Error::invalid_signature);
}

TEST_CASE("a change to any byte of a v1.5 block is refused") {
  const TestKey numbers({512, 512});
  const auto key = RsaKey<1024>::from_der(numbers.private_der()).value();
  for (std::size_t i = 0; i < 128; ++i) {
    Bytes block = expected_block(128);
    block[i] ^= 1U;
    const auto signature = key.raw_private(Uint<1024>::from_bytes(block).value())->to_bytes();
    REQUIRE(key.public_key().verify(scheme, message, signature).error() == Error::invalid_signature);
  }
}

TEST_CASE("signatures keep their leading zeros, and other lengths and ranges get their own errors") {
  const TestKey numbers({512, 512});
  const auto key = RsaKey<1024>::from_der(numbers.private_der()).value();
  Sha256::Digest digest{};
  auto signature = key.sign_digest(scheme, digest).value();
  while (signature[0] != 0) {
    digest = Sha256::hash(digest);
    signature = key.sign_digest(scheme, digest).value();
  }
  const auto verdict = [&](const Bytes& bytes) {
    return key.public_key().verify_digest(scheme, digest, bytes).error();
  };
  const Big value = big_from_bytes(signature);
  CHECK(verdict(bytes_of(value, 128)) == Error::none);
  CHECK(verdict(bytes_of(value)) == Error::wrong_signature_length);
  CHECK(verdict(bytes_of(value, 129)) == Error::wrong_signature_length);
  CHECK(verdict({}) == Error::wrong_signature_length);
  CHECK(verdict(bytes_of(value + numbers.n)) == Error::input_out_of_range);
  CHECK(key.sign_digest(scheme, Bytes(31)).error() == Error::wrong_digest_length);
  CHECK(key.public_key().verify_digest(scheme, Bytes(33), signature).error() == Error::wrong_digest_length);
}

TEST_CASE("a fault in a CRT field withholds the signature") {
  auto key = RsaKey<1024>::from_der(TestKey({512, 512}).private_der()).value();
  auto& data = Access::data(key);
  for (Limb* const limb : {data.primes + 1, data.primes + data.half + 1, data.exponents + 0, data.exponents + data.half,
                           data.coefficients + 0, data.prime_r_squared[1] + 0, data.prime_inverse + 0}) {
    *limb ^= 4U;
    CHECK(key.sign(scheme, message).error() == Error::fault_detected);
    *limb ^= 4U;
  }
  CHECK(key.sign(scheme, message).error() == Error::none);
}

TEST_CASE("the result check compares every limb, insists on a reduced result, and wipes a wrong one") {
  const TestKey numbers({1024, 1023});
  const auto key = RsaKey<2048>::from_der(numbers.private_der()).value();
  constexpr std::size_t size = detail::limbs_for<2048>;
  const auto released = [&](const Big& m, const Big& c) {
    auto result = words_of<Limb>(m, size);
    const Error error = detail::check_private_result<detail::PublicPower<Tuning{}, size, detail::feature::none, true>>(
        plain_call, result.data(), words_of<Limb>(c, size).data(), Access::data(key).public_part);
    CHECK(big_from_words(result.data(), size) == (error == Error::none ? m : 0));
    return error == Error::none;
  };
  const Big c = numbers.public_power(7);
  CHECK(released(7, c));
  CHECK_FALSE(released(7, c ^ 1));
  CHECK_FALSE(released(7, c ^ power_of_two(2040)));
  CHECK_FALSE(released(7 + numbers.n, c));
}

TEST_CASE("a destroyed key, and a refused one, leave only zeros") {
  using Loaded = Result<RsaKey<1024>>;
  alignas(Loaded) std::array<unsigned char, sizeof(Loaded)> memory{};
  const auto key_is_zero = [&] {
    const volatile unsigned char* const bytes = memory.data();
    return std::all_of(bytes, bytes + sizeof(RsaKey<1024>), [](unsigned char byte) { return byte == 0; });
  };
  der::KeyNumbers numbers = TestKey({512, 512}).numbers();
  auto* key = new (memory.data()) Loaded(RsaKey<1024>::from_der(der::pkcs1_private(numbers)));
  CHECK_FALSE(key_is_zero());
  std::destroy_at(key);
  CHECK(key_is_zero());
  numbers.d.back() ^= 2U;
  key = new (memory.data()) Loaded(RsaKey<1024>::from_der(der::pkcs1_private(numbers)));
  CHECK(key->error() == Error::inconsistent_key);
  CHECK(key_is_zero());
  std::destroy_at(key);
}

TEST_CASE("a qInv that is not below p is refused") {
  const TestKey numbers({1023, 1024});
  der::KeyNumbers key = numbers.numbers();
  key.coefficients[1] = bytes_of(big_from_bytes(key.coefficients[1]) + numbers.primes[0]);
  CHECK(RsaKey<2048>::from_der(der::pkcs1_private(key)).error() == Error::inconsistent_key);
}

TEST_CASE("moving a key wipes the source, which then refuses to sign") {
  auto first = RsaKey<1024>::from_der(TestKey({512, 512}).private_der()).value();
  const auto signature = first.sign(scheme, message).value();
  auto second = std::move(first);
  // NOLINTBEGIN(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
  const auto* const bytes = reinterpret_cast<const unsigned char*>(&first);
  CHECK(std::all_of(bytes, bytes + sizeof first, [](unsigned char byte) { return byte == 0; }));
  CHECK_FALSE(first.sign(scheme, message));
  CHECK((first.to_pem().empty() && first.public_key().to_pem().empty()));
  first = std::move(second);
  CHECK_FALSE(second.raw_private(0));
  // NOLINTEND(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
  CHECK(first.sign(scheme, message).value() == signature);
}

}  // namespace
}  // namespace mpkara::test::THIS_FILE
