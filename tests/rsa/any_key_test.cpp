#include <array>
#include <cstddef>
#include <mpkara/rsa_legacy.hpp>
#include <string>
#include <type_traits>
#include <utility>

#include "support/catch.hpp"
#include "support/pem_keys.hpp"
#include "support/random_sources.hpp"
#include "support/test_key.hpp"

namespace mpkara::test::THIS_FILE {
namespace {

using Key = AnyRsaKey<3072>;

Bytes copy_of(const auto& range) { return {range.begin(), range.end()}; }

// At both widths, and between them with and without the CRT.
std::array<TestKey, 5> keys() {
  return {TestKey({1024, 1023}, 3), TestKey({1024, 1088}), TestKey({1024, 1024, 516}), TestKey({1536, 960}),
          TestKey({1536, 1536})};
}

TEST_CASE("AnyRsaKey signs, decrypts and saves at each size, with results as long as the modulus") {
  const Bytes message = {1, 2, 3};
  constexpr Pkcs1v15<Sha256> scheme;
  for (const TestKey& numbers : keys()) {
    CAPTURE(bit_length(numbers.n));
    const Key key = Key::from_pem(der::pem("RSA PRIVATE KEY", numbers.private_der())).value();
    const auto public_key = AnyRsaPublicKey<3072>::from_der(numbers.public_der()).value();
    CHECK((key.bits() == bit_length(numbers.n) && key.public_key() == public_key));
    CHECK(copy_of(key.to_der()) == der::pkcs8(numbers.private_der()));
    CHECK(std::string(key.to_pem()) == der::pem("PRIVATE KEY", der::pkcs8(numbers.private_der())));

    const Key::Signature signature = key.sign(scheme, message).value();
    CHECK((public_key.verify(scheme, message, signature) && key.public_key().verify(scheme, message, signature)));
    CHECK(key.blinded(seeded(1)).sign(scheme, message).value() == signature);
    CHECK(public_key.verify(Pss<Sha256>{}, message, key.sign(Pss<Sha256>{}, message, seeded(1)).value()));

    const auto ciphertext = public_key.encrypt(Oaep<Sha256>{}, message, seeded(2)).value();
    CHECK(copy_of(key.decrypt(Oaep<Sha256>{}, ciphertext).value()) == message);
    CHECK(key.decrypt(Oaep<Sha256>{}, der::join({{0}, copy_of(ciphertext)})).error() == Error::wrong_ciphertext_length);

    CHECK(big(key.raw_private(uint<3072>(numbers.n / 3)).value()) == numbers.private_power(numbers.n / 3));
    for (const Big& high : {numbers.n, power_of_two(3071) + numbers.n % power_of_two(3071)}) {
      CHECK(key.raw_private(uint<3072>(high)).error() == Error::input_out_of_range);
    }
    if (key.bits() < 3072)
      CHECK(key.raw_private(uint<3072>(power_of_two(3071) + 2)).error() == Error::input_out_of_range);
  }
}

TEST_CASE("a batch of AnyRsaKey equals single signatures, and is empty after an error") {
  std::array<Bytes, 7> digests;
  for (std::size_t i = 0; i < digests.size(); ++i) digests[i] = Operands(i).bytes(32);
  std::array<Key::Signature, 7> signatures;
  const Key key = Key::from_der(TestKey({1024, 1088}).private_der()).value();
  REQUIRE(key.sign_digests(Pkcs1v15<Sha256>{}, digests, signatures));
  for (std::size_t i = 0; i < digests.size(); ++i)
    CHECK(signatures[i] == *key.sign_digest(Pkcs1v15<Sha256>{}, digests[i]));
  digests.back().pop_back();
  CHECK(key.sign_digests(Pkcs1v15<Sha256>{}, digests, signatures).error() == Error::wrong_digest_length);
  CHECK(signatures[0].empty());
}

TEST_CASE("AnyRsaKey takes from 2048 bits to its maximum") {
  for (const TestKey& numbers : {TestKey({1024, 960}), TestKey({1536, 1536, 512})}) {
    CHECK(Key::from_der(numbers.private_der()).error() == Error::wrong_key_size);
  }
  for (const std::size_t bits : {0U, 2040U, 2052U, 3080U})
    CHECK(Key::generate(bits, seeded(1)).error() == Error::wrong_key_size);
  CHECK(Key::generate(2048, seeded(1), [](KeyProgress) { return false; }).error() == Error::cancelled);
}

TEST_CASE("AnyRsaKey generates a key of exactly the size asked for, between two widths too") {
  const Key key = Key::generate(2056, seeded(3)).value();
  const auto parts = key.components();
  const Big p = big_from_bytes(copy_of(parts.p));
  const Big q = big_from_bytes(copy_of(parts.q));
  CHECK((key.bits() == 2056 && bit_length(p) == 1028 && bit_length(q) == 1028));
  CHECK(copy_of(key.to_der()) == der::pkcs8(TestKey({p, q}, 65537).private_der()));
  CHECK((power_modulo(2, p - 1, p) == 1 && power_modulo(2, q - 1, q) == 1));
}

TEST_CASE("an AnyRsaKey that was moved from does nothing") {
  Key key = Key::from_der(TestKey({1536, 1536}).private_der()).value();
  const Key taken = std::move(key);
  // NOLINTBEGIN(bugprone-use-after-move)
  CHECK((taken.bits() == 3072 && key.bits() == 0 && key.to_der().empty() && key.components().d.empty()));
  CHECK((!key.sign(Pkcs1v15<Sha256>{}, Bytes{}) && !key.raw_private(0) && !key.decrypt(Oaep<Sha256>{}, Bytes{})));
  CHECK(!key.public_key().verify(Pkcs1v15<Sha256>{}, Bytes{}, Bytes{}));
  // NOLINTEND(bugprone-use-after-move)
}

TEST_CASE("assigning an AnyRsaKey takes the other's key and wipes it there, unless both are the same object") {
  const Bytes narrow = TestKey({1024, 1088}).private_der();
  Key target = Key::from_der(TestKey({1536, 1536}).private_der()).value();
  Key source = Key::from_der(narrow).value();
  target = std::move(source);
  CHECK((source.bits() == 0 && source.components().d.empty()));  // NOLINT(bugprone-use-after-move)
  Key& alias = target;
  target = std::move(alias);
  CHECK(copy_of(target.to_der()) == der::pkcs8(narrow));
}

TEST_CASE("an RsaKey gives its components too") {
  const TestKey numbers({512, 512});
  const auto parts = RsaKey<1024>::from_der(numbers.private_der())->components();
  CHECK(copy_of(parts.d) == bytes_of(numbers.d));
  CHECK(copy_of(parts.qInv) == bytes_of(inverse_modulo(numbers.primes[1], numbers.primes[0])));
}

TEST_CASE("components gives every number with no leading zeros, and no primes unless there are two") {
  for (const TestKey& numbers : keys()) {
    const auto parts = Key::from_der(numbers.private_der())->components();
    const auto& primes = numbers.primes;
    const auto is = [&](const auto& part, const Big& number) {
      return copy_of(part) == (number == 0 ? Bytes{} : bytes_of(number));
    };
    const Big two = primes.size() == 2 ? 1 : 0;
    CHECK((is(parts.n, numbers.n) && is(parts.e, numbers.e) && is(parts.d, numbers.d)));
    CHECK((is(parts.p, two * primes[0]) && is(parts.dP, two * (numbers.d % (primes[0] - 1)))));
    CHECK((is(parts.q, two * primes[1]) && is(parts.dQ, two * (numbers.d % (primes[1] - 1)))));
    CHECK(is(parts.qInv, two * inverse_modulo(primes[1], primes[0])));
    CHECK(Key::from_components({parts.n, parts.e, parts.d, parts.p, parts.q})->components().d == parts.d);
  }
}

TEST_CASE("a public key gives its numbers, compares across types, and converts to AnyRsaPublicKey") {
  constexpr auto fixed = RsaPublicKey<2048>::from_pem(pem_2048).value();
  constexpr AnyRsaPublicKey<3072> any = fixed;
  STATIC_REQUIRE((any == fixed && any.modulus().size() == 256 && any.exponent() == fixed.exponent()));
  CHECK(copy_of(fixed.exponent()) == Bytes{1, 0, 1});
  CHECK(fixed == *RsaPublicKey<2048>::from_components(any.modulus(), any.exponent()));
  CHECK(fixed != *RsaPublicKey<2048>::from_components(fixed.modulus(), Bytes{3}));
  CHECK(fixed != *AnyRsaPublicKey<3072>::from_components(der::join({{1}, copy_of(fixed.modulus())}), fixed.exponent()));
  CHECK(any.verify(Pss<Sha256>{}, Bytes{}, *RsaKey<2048>::from_pem(pem_2048)->sign(Pss<Sha256>{}, Bytes{}, seeded(1))));

  STATIC_REQUIRE_FALSE(std::is_convertible_v<RsaPublicKey<1024>, AnyRsaPublicKey<>>);
  STATIC_REQUIRE_FALSE(std::is_constructible_v<AnyRsaPublicKey<2048>, RsaPublicKey<3072>>);
  const auto short_key = RsaKey<1024>::from_pem(pem_1024).value();
  const AnyRsaPublicKey<3072> widened(short_key.public_key());
  CHECK(widened.verify(Pss<Sha256>{}, Bytes{}, *short_key.sign(Pss<Sha256>{}, Bytes{}, seeded(1))));
}

}  // namespace
}  // namespace mpkara::test::THIS_FILE
