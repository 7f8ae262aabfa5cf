#include <cstddef>
#include <mpkara/rsa.hpp>
#include <string>
#include <vector>

#include "support/catch.hpp"
#include "support/test_key.hpp"

namespace mpkara::test {
namespace {

using Key = RsaKey<2048>;
using PublicKey = RsaPublicKey<2048>;

void check_works(const Result<PublicKey>& key, const TestKey& numbers) {
  REQUIRE(key.error() == Error::none);
  CHECK(big(key->raw_public(12345).value()) == numbers.public_power(12345));
}

void check_works(const Result<Key>& key, const TestKey& numbers, bool uses_crt = true) {
  REQUIRE(key.error() == Error::none);
  check_works(key->public_key(), numbers);
  CHECK(big(key->raw_private(uint<2048>(numbers.public_power(12345))).value()) == 12345);
  CHECK((detail::Access::data(*key).uses_crt != 0) == uses_crt);
}

void check_loads(const TestKey& numbers, bool uses_crt = true) {
  check_works(Key::from_der(numbers.private_der()), numbers, uses_crt);
}

Error refusal(const der::KeyNumbers& numbers) { return Key::from_der(der::pkcs1_private(numbers)).error(); }

TEST_CASE("keys load from every container, as DER and as PEM") {
  const TestKey numbers({1024, 1024});
  const Bytes pkcs1 = numbers.private_der();
  const Bytes info = der::key_info(numbers.public_der());
  check_works(Key::from_der(der::pkcs8(pkcs1)), numbers);
  check_works(Key::from_pem(der::pem("RSA PRIVATE KEY", pkcs1)), numbers);
  check_works(Key::from_pem(der::pem("PRIVATE KEY", der::pkcs8(pkcs1))), numbers);
  check_works(PublicKey::from_der(pkcs1), numbers);
  check_works(PublicKey::from_pem(der::pem("PRIVATE KEY", der::pkcs8(pkcs1))), numbers);
  check_works(PublicKey::from_components(bytes_of(numbers.n, 300), bytes_of(numbers.e, 40)), numbers);
  for (const auto& [label, bytes] : std::vector<std::pair<std::string, Bytes>>{
           {"RSA PUBLIC KEY", numbers.public_der()}, {"PUBLIC KEY", info}, {"CERTIFICATE", der::certificate(info)}}) {
    check_works(PublicKey::from_der(bytes), numbers);
    check_works(PublicKey::from_pem(der::pem(label, bytes)), numbers);
    CHECK(Key::from_der(bytes).error() == Error::not_private_key);
    CHECK(Key::from_pem(der::pem(label, bytes)).error() == Error::not_private_key);
  }
}

TEST_CASE("a 2047-bit modulus loads as a 2048-bit key") { check_loads(TestKey({1024, 1023})); }

TEST_CASE("the primes may come in either order") {
  const TestKey numbers({1024, 1024});
  check_loads(numbers);
  check_loads(TestKey({numbers.primes[1], numbers.primes[0]}, numbers.e));
  check_loads(TestKey({1023, 1024}));
}

TEST_CASE("primes of unequal length, and three primes, work without the CRT") {
  check_loads(TestKey({1088, 960}), false);
  check_loads(TestKey({960, 1088}), false);
  check_loads(TestKey({683, 683, 682}), false);
}

TEST_CASE("d may be reduced modulo phi, or be short") {
  TestKey numbers({1024, 1024});
  numbers.d = inverse_modulo(numbers.e, (numbers.primes[0] - 1) * (numbers.primes[1] - 1));
  check_loads(numbers);
  // Some e near 2^16 gives a dP with a leading zero byte.
  while (bit_length(numbers.d % (numbers.primes[0] - 1)) > 1016) numbers = TestKey(numbers.primes, numbers.e + 2);
  check_loads(numbers);
}

TEST_CASE("public exponents from 3 to just below 2^256 work") {
  for (const Big& e : {Big(3), power_of_two(32) + 1, power_of_two(62) + 1, power_of_two(63) + 1, power_of_two(64) + 1,
                       power_of_two(256) - 189}) {
    check_loads(TestKey({1024, 1024}, e));
  }
}

TEST_CASE("other public exponents, and an even modulus, are refused") {
  der::KeyNumbers key = TestKey({1024, 1024}).numbers();
  for (const Big& e : {Big(0), Big(1), Big(2), Big(65536), power_of_two(256) + 3}) {
    key.e = bytes_of(e);
    CHECK(refusal(key) == Error::invalid_public_exponent);
    CHECK(PublicKey::from_components(key.n, key.e).error() == Error::invalid_public_exponent);
  }
  key.n.back() ^= 1U;
  CHECK(PublicKey::from_components(key.n, Bytes{3}).error() == Error::invalid_modulus);
}

TEST_CASE("a key of another size is refused") {
  CHECK(Key::from_der(TestKey({512, 512}).private_der()).error() == Error::wrong_key_size);
  CHECK(Key::from_der(TestKey({1536, 1536}).private_der()).error() == Error::wrong_key_size);
  for (const std::size_t bits : {1U, 2040U, 2041U, 2048U, 2049U}) {
    const Error expected = bits > 2040 && bits <= 2048 ? Error::none : Error::wrong_key_size;
    CHECK(PublicKey::from_components(bytes_of(power_of_two(bits) - 1), Bytes{3}).error() == expected);
  }
}

TEST_CASE("CRT fields that are absent or zero are derived") {
  const TestKey numbers({1024, 1024});
  der::KeyNumbers key = numbers.numbers();
  key.exponents = key.coefficients = {};
  check_works(Key::from_der(der::pkcs1_private(key)), numbers);
  key.exponents = key.coefficients = {{}, {}};
  check_works(Key::from_der(der::pkcs1_private(key)), numbers);
  key.primes = {{}, {}};
  check_works(Key::from_der(der::pkcs1_private(key)), numbers);
}

TEST_CASE("n, e and d alone make a key, with the CRT where there are two primes") {
  for (const TestKey& numbers : {TestKey({1024, 1023}, 3), TestKey({1024, 1024}, power_of_two(255) + 1),
                                 TestKey({1088, 960}), TestKey({683, 683, 682})}) {
    der::KeyNumbers key{bytes_of(numbers.n), bytes_of(numbers.e), bytes_of(numbers.d)};
    check_works(Key::from_der(der::pkcs1_private(key)), numbers, bit_length(numbers.primes[0]) == 1024);
    key.d = bytes_of(numbers.d + 2);
    CHECK(refusal(key) == Error::inconsistent_key);
  }
}

TEST_CASE("parts that disagree are refused on loading") {
  for (const TestKey& numbers : {TestKey({1024, 1024}), TestKey({683, 683, 682})}) {
    der::KeyNumbers key = numbers.numbers();
    std::vector<Bytes*> parts = {&key.n, &key.e, &key.d};
    for (std::size_t i = 0; i < key.primes.size(); ++i) {
      parts.insert(parts.end(), {&key.primes[i], &key.exponents[i]});
      if (i > 0) parts.push_back(&key.coefficients[i]);
    }
    for (Bytes* const part : parts) {
      part->back() ^= 2U;
      CHECK(refusal(key) == Error::inconsistent_key);
      part->back() ^= 2U;
    }
    CHECK(refusal(key) == Error::none);
  }
}

TEST_CASE("degenerate primes and oversized fields are refused") {
  const TestKey numbers({1024, 1024});
  const Big& p = numbers.primes[0];
  const auto with = [&](const auto& change) {
    der::KeyNumbers key = numbers.numbers();
    change(key);
    return refusal(key);
  };
  const auto factored = [&](const Big& n, const Big& first, const Big& second) {
    return refusal(
        {bytes_of(n), bytes_of(numbers.e), bytes_of(numbers.d % (p - 1)), {bytes_of(first), bytes_of(second)}});
  };
  CHECK(factored(numbers.n, numbers.n, 1) == Error::inconsistent_key);
  CHECK(factored(numbers.n, numbers.n, numbers.n) == Error::inconsistent_key);
  CHECK(factored(p * p, p, p) == Error::inconsistent_key);
  CHECK(with([&](auto& key) { key.d = bytes_of(numbers.d + power_of_two(2048)); }) == Error::inconsistent_key);
  CHECK(with([&](auto& key) { key.exponents[0].insert(key.exponents[0].begin(), 9, 1); }) == Error::inconsistent_key);
  CHECK(with([&](auto& key) { key.d = {}; }) == Error::not_private_key);
}

TEST_CASE("a malformed key gets the reader's error") {
  Bytes bytes = TestKey({1024, 1024}).private_der();
  CHECK(Key::from_pem(std::string(bytes.begin(), bytes.end())).error() == Error::der_given_as_pem);
  CHECK(Key::from_der(der::pem("RSA PRIVATE KEY", bytes)).error() == Error::pem_given_as_der);
  bytes.pop_back();
  CHECK(Key::from_der(bytes).error() == Error::truncated);
  CHECK(PublicKey::from_der(bytes).error() == Error::truncated);
  CHECK(PublicKey::from_pem("hello").error() == Error::pem_not_found);
}

}  // namespace
}  // namespace mpkara::test
