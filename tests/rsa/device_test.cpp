// Prepared keys, Static, FlashKey and the hardened verifier. scripts/glitch skips that one's instructions.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <mpkara/flash_key.hpp>
#include <mpkara/prepared_key.hpp>
#include <mpkara/rsa_hardened.hpp>
#include <mpkara/static.hpp>
#include <type_traits>
#include <utility>

#include "support/catch.hpp"
#include "support/pem_keys.hpp"
#include "support/test_key.hpp"
#include "support/traps.hpp"

namespace mpkara::test::THIS_FILE {
namespace {

using Key = RsaKey<1024>;
constexpr Pkcs1v15<Sha256> scheme;
const Sha256::Digest digest{1, 2, 3};

void append(Bytes& bytes, const Big& number, std::size_t size) {
  const Bytes added = bytes_of(number, size);
  bytes.insert(bytes.end(), added.begin(), added.end());
}

std::uint32_t plain_adler32(const Bytes& bytes) {
  std::uint32_t a = 1, b = 0;
  for (const std::uint8_t byte : bytes) b = (b + (a = (a + byte) % 65521)) % 65521;
  return (b << 16U) | a;
}

Bytes with_new_checksum(Bytes bytes) {
  bytes.resize(bytes.size() - 4);
  append(bytes, plain_adler32(bytes), 4);
  return bytes;
}

// As docs/keys.md lays it out.
Bytes prepared_by_oracle(const TestKey& key) {
  const std::size_t whole = key.size(), half = (whole + 1) / 2;
  const auto r_squared = [](const Big& m, std::size_t size) { return power_of_two(64 * ((size + 3) / 4)) % m; };
  Bytes bytes = {'m', 'p', 'k', 'P', 1, 0};
  append(bytes, whole, 2);
  append(bytes, 0, 26);
  append(bytes, key.e, 32);
  for (const Big& number : {key.n, Big(r_squared(key.n, whole)), key.d}) append(bytes, number, whole);
  for (const Big& p : key.primes) {
    for (const Big& number : {p, Big(key.d % (p - 1)), Big(r_squared(p, half))}) append(bytes, number, half);
  }
  append(bytes, inverse_modulo(key.primes[1], key.primes[0]), half);
  append(bytes, 0, 4);
  return with_new_checksum(bytes);
}

template <class AnyKey>
void check_round_trip(const TestKey& numbers) {
  const AnyKey key = AnyKey::from_der(numbers.private_der()).value();
  Bytes expected = prepared_by_oracle(numbers);
  CHECK(std::ranges::equal(to_prepared(key).value(), expected));
  expected.resize(4096, 0xFF);
  const AnyKey again = load_prepared<AnyKey>(expected).value();
  CHECK(again.to_der() == key.to_der());
  CHECK(again.sign_digest(scheme, digest).value() == key.sign_digest(scheme, digest).value());
}

TEST_CASE("a prepared key has the documented bytes, and loads as the same key") {
  check_round_trip<Key>(TestKey({512, 512}));
  check_round_trip<AnyRsaKey<2176>>(TestKey({1024, 1023}, 3));
  check_round_trip<AnyRsaKey<3200>>(TestKey({1536, 1536}));
  check_round_trip<RsaKey<1032>>(TestKey({516, 516}));
}

TEST_CASE("Adler-32 agrees with its definition where the sums are largest") {
  for (const std::size_t size : {0U, 1U, 255U, 256U, 257U, 514U, 6726U}) {
    for (const Bytes& bytes : {Bytes(size, 0xFF), Operands(size).bytes(size)}) {
      CHECK(detail::adler32(bytes) == plain_adler32(bytes));
    }
  }
  Bytes at_modulus(257, 0xFF);
  at_modulus.back() = 240;  // the sum is 65521
  CHECK(detail::adler32(at_modulus) == plain_adler32(at_modulus));
}

TEST_CASE("a prepared key keeps its restriction to PSS") {
  Key key = Key::from_der(TestKey({512, 512}).private_der()).value();
  auto& algorithm = detail::Access::data(key).public_part.algorithm;
  algorithm.pss_only = true;
  for (int round = 0; round < 2; ++round) {
    const Key again = load_prepared<Key>(to_prepared(key).value()).value();
    CHECK(again.to_der() == key.to_der());
    CHECK(again.sign_digest(scheme, digest).error() == Error::key_restricted);
    algorithm.has_parameters = true;
    algorithm.min_salt_length = 300;
    algorithm.hash.size = algorithm.mgf1_hash.size = 9;
    std::ranges::copy(Sha256::oid, algorithm.hash.bytes);
    std::ranges::copy(Sha512::oid, algorithm.mgf1_hash.bytes);
  }
}

TEST_CASE("a damaged prepared key gives an error, and never a wrong signature") {
  const Bytes whole = prepared_by_oracle(TestKey({512, 512}));
  const auto right = load_prepared<Key>(whole)->sign_digest(scheme, digest).value();
  for (std::size_t at = 0; at < whole.size(); ++at) {
    CAPTURE(at);
    Bytes damaged = whole;
    damaged[at] ^= static_cast<std::uint8_t>(1U << (at % 8));
    const Error error = load_prepared<Key>(damaged).error();
    REQUIRE((at < 8 ? error != Error::none : error == Error::damaged_prepared_key));
    REQUIRE(load_prepared<Key>({whole.data(), at}).error() == (at < 66 ? Error::not_prepared_key : Error::truncated));
    if (at > 70 && at % 16 != 1) continue;
    if (const auto forged = load_prepared<Key>(with_new_checksum(damaged))) {
      REQUIRE(forged->sign_digest(scheme, digest).value_or(right) == right);
    }
  }
}

TEST_CASE("preparing and loading name what is wrong") {
  Bytes bytes = prepared_by_oracle(TestKey({512, 512}));
  CHECK(load_prepared<AnyRsaKey<2176>>(bytes).error() == Error::wrong_key_size);
  CHECK(load_prepared<Key>(prepared_by_oracle(TestKey({1024, 1023}))).error() == Error::wrong_key_size);
  CHECK(load_prepared<Key>(Bytes(4096, 0xFF)).error() == Error::not_prepared_key);
  CHECK(load_prepared<Key>(TestKey({512, 512}).private_der()).error() == Error::not_prepared_key);
  Bytes even_modulus = bytes;
  even_modulus[66 + 127] ^= 1U;
  CHECK(load_prepared<Key>(with_new_checksum(even_modulus)).error() == Error::damaged_prepared_key);
  bytes[4] = 2;
  CHECK(load_prepared<Key>(bytes).error() == Error::unsupported_format_version);

  Key key = Key::from_der(TestKey({576, 448}).private_der()).value();
  CHECK(to_prepared(key).error() == Error::unbalanced_primes);
  CHECK(to_prepared(*AnyRsaKey<2176>::from_der(TestKey({1088, 1024}).private_der())).error() ==
        Error::unbalanced_primes);
  const Key taken = std::move(key);
  CHECK(to_prepared(key).error() == Error::not_private_key);  // NOLINT(bugprone-use-after-move)
}

TEST_CASE("a Static has no destructor, and wipes its key when it is cleared") {
  static_assert(std::is_trivially_destructible_v<Static<Result<Key>>>);
  static constinit Static<Result<Key>> key;
  CHECK(traps([] { static_cast<void>(key->error()); }));
  CHECK(key.make([] { return Key::from_der(Bytes(3)); }).error() != Error::none);
  key.make([] { return Key::from_der(TestKey({512, 512}).private_der()); });
  CHECK(key->value().sign_digest(scheme, digest).error() == Error::none);
  const auto* const d = detail::Access::data(key->value()).d;
  key.clear();
  CHECK_FALSE(key.is_made());
  CHECK(*static_cast<const volatile detail::Limb*>(d) == 0);
}

TEST_CASE("a Static makes its value afresh, and gives the same one by each way of reaching it") {
  Static<std::pair<int, int>> room;
  room.make().first = 3;
  (*room).second = 4;
  CHECK((std::as_const(room)->first == 3 && (*std::as_const(room)).second == 4));
  CHECK(room.make() == std::pair(0, 0));
}

TEST_CASE("a FlashKey verifies as its key does, and loads a copy of it") {
  static constexpr auto parsed = RsaPublicKey<1024>::from_pem(pem_1024).value();
  constexpr FlashKey<parsed> key;
  const auto signature = Key::from_pem(pem_1024)->sign(scheme, digest).value();
  CHECK(key.verify(scheme, digest, signature).has_value());
  CHECK(key.verify_digest(scheme, digest, signature).error() == Error::invalid_signature);
  CHECK(key.load()->verify(scheme, digest, signature).has_value());
}

TEST_CASE("the hardened verifier gives its constant for a valid signature, and otherwise the error's number") {
  const Key key = Key::from_der(TestKey({512, 512}).private_der()).value();
  const auto public_key = key.public_key();
  const auto signature = key.sign(scheme, digest).value();
  CHECK(verify_hardened(public_key, scheme, digest, signature) == hardened_valid);
  CHECK(verify_digest_hardened(public_key, scheme, Sha256::hash(digest), signature) == hardened_valid);
  CHECK(verify_digest_hardened(public_key, scheme, digest, signature) == std::uint32_t(Error::invalid_signature));
  CHECK(verify_hardened(public_key, scheme, digest, digest) == std::uint32_t(Error::wrong_signature_length));
  for (const int passing : {0, 1}) {
    int calls = 0;
    const auto glitched = [&] { return calls++ == passing ? Error::none : Error::invalid_signature; };
    CHECK(detail::check_twice(glitched) != hardened_valid);
  }
}

}  // namespace
}  // namespace mpkara::test::THIS_FILE
