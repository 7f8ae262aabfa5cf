// PSS, OAEP and v1.5 encryption against paddings built from the RFC, and what RSASSA-PSS keys allow.
#include <cstddef>
#include <cstdint>
#include <memory>
#include <set>
#include <string_view>
#include <utility>

#include "support/catch.hpp"
#include "support/erased_key.hpp"
#include "support/paddings.hpp"
#include "support/primality.hpp"
#include "support/test_key.hpp"

namespace mpkara::test::THIS_FILE {
namespace {

using der::join;
using padding::OaepFields;
using padding::PssFields;

constexpr padding::Hash sha1 = padding::digest<Sha1>;
constexpr padding::Hash sha256 = padding::digest<Sha256>;
constexpr Pkcs1v15Encryption legacy;

Bytes text(std::string_view characters) { return {characters.begin(), characters.end()}; }
Bytes message() { return text("message"); }
Bytes noise(std::size_t size, std::uint64_t seed = 1) { return Operands(seed).bytes(size); }

// A key pair, and the way between any block and its signature or ciphertext.
struct Pair {
  TestKey numbers;
  std::size_t bits = bit_length(numbers.n);
  std::size_t size = numbers.size();
  std::unique_ptr<ErasedKey> key;
  std::unique_ptr<ErasedPublicKey> public_key = key->public_key();

  explicit Pair(TestKey parts = TestKey({512, 512}), const Bytes& algorithm = der::rsa_algorithm())
      : numbers(std::move(parts)), key(load_private(der::pkcs8(numbers.private_der(), algorithm))) {}

  [[nodiscard]] Bytes seal(const Bytes& block) const {
    return bytes_of(numbers.public_power(big_from_bytes(block)), size);
  }
  [[nodiscard]] Bytes sign(const Bytes& block) const { return key->raw_private(block).value(); }
  [[nodiscard]] Error verify(const AnySignatureScheme& scheme, const Bytes& signature) const {
    return public_key->verify(scheme, message(), signature);
  }
  [[nodiscard]] Error signing_error(const AnySignatureScheme& scheme, const Source& rng = seeded(1)) const {
    return key->sign(scheme, message(), rng).error;
  }
  [[nodiscard]] Error encryption_error(const AnyEncryptionScheme& scheme, const Source& rng = seeded(1)) const {
    return public_key->encrypt(scheme, message(), rng).error;
  }
};

// Its PSS block is a byte shorter than its modulus.
TestKey key_of_1025_bits() {
  return TestKey({prime_from(power_of_two(513) - power_of_two(500) + 1), TestKey({512}).n}, 65537);
}

TEST_CASE("PSS gives the RFC's block for every salt rule, and verifies with that length or any_salt alone") {
  for (const TestKey& numbers : {TestKey({512, 512}), key_of_1025_bits(), TestKey({1024, 1023})}) {
    const Pair pair(numbers);
    const std::size_t longest = ((pair.bits + 6) / 8) - 34;
    using Rule = std::pair<Pss<Sha256>, std::size_t>;
    for (const auto& [scheme, length] : {Rule{{}, 32}, Rule{{0}, 0}, Rule{{1}, 1}, Rule{{longest - 1}, longest - 1},
                                         Rule{{longest}, longest}, Rule{{max_salt}, longest}}) {
      CAPTURE(pair.bits, length);
      const Bytes salt = noise(length);
      const Bytes signature = pair.key->sign(scheme, message(), replaying(salt)).value();
      CHECK(signature == pair.sign(PssFields(pair.bits, message(), salt, sha256, sha256).block()));
      for (const std::size_t named : {std::size_t{0}, std::size_t{31}, length, longest, max_salt, any_salt}) {
        const bool matches = named == length || named == any_salt || (named == max_salt && length == longest);
        CHECK(pair.verify(Pss<Sha256>{named}, signature) == (matches ? Error::none : Error::invalid_signature));
      }
      CHECK(pair.public_key->verify(scheme, text("massage"), signature) == Error::invalid_signature);
    }
    for (const std::size_t length : {longest + 1, max_salt - 1}) {
      CHECK(pair.signing_error(Pss<Sha256>{length}) == Error::invalid_salt_length);
      CHECK(pair.verify(Pss<Sha256>{length}, Bytes(pair.size)) == Error::invalid_salt_length);
    }
    CHECK(pair.signing_error(Pss<Sha256>{any_salt}) == Error::invalid_salt_length);
    CHECK(pair.signing_error(Pss<Sha256>{}, failing()) == Error::random_failed);
  }
}

TEST_CASE("PSS takes a separate MGF1 hash") {
  const Pair pair;
  const Bytes signature = pair.key->sign(Pss<Sha256, Sha1>{}, message(), replaying(noise(32))).value();
  CHECK(signature == pair.sign(PssFields(1024, message(), noise(32), sha256, sha1).block()));
  CHECK(pair.verify(Pss<Sha256, Sha1>{}, signature) == Error::none);
  CHECK(pair.verify(Pss<Sha256>{}, signature) == Error::invalid_signature);
}

TEST_CASE("a change to any field of a PSS block is refused") {
  for (const TestKey& numbers : {TestKey({512, 512}), key_of_1025_bits()}) {
    const Pair pair(numbers);
    const auto check = [&](const Bytes& block, Error expected = Error::invalid_signature) {
      const Bytes signature = pair.sign(block);
      REQUIRE(pair.verify(Pss<Sha256>{}, signature) == expected);
      REQUIRE(pair.verify(Pss<Sha256>{any_salt}, signature) == expected);
    };
    // A salt with which the block stays below n when the bit above it is set.
    const auto with_salt = [&](std::uint64_t seed) {
      return PssFields(pair.bits, message(), noise(32, seed), sha256, sha256);
    };
    const auto with_top_bit = [&](const PssFields& fields) {
      return big_from_bytes(fields.block()) + power_of_two(pair.bits - 1);
    };
    PssFields fields = with_salt(0);
    for (std::uint64_t seed = 1; with_top_bit(fields) >= numbers.n; ++seed) fields = with_salt(seed);
    check(fields.block(), Error::none);
    check(bytes_of(with_top_bit(fields)));
    for (std::size_t i = 0; i < 128; ++i) {
      CAPTURE(pair.bits, i);
      Bytes block = fields.block();
      block[i] ^= static_cast<std::uint8_t>(1U << (i % 7));
      check(block);
    }
    for (std::size_t i = 0; i < 32; ++i) {  // with a mask that fits the changed hash
      PssFields changed = fields;
      changed.salted_hash[i] ^= 1U;
      check(changed.block());
    }
    PssFields unsalted(pair.bits, message(), {}, sha256, sha256);
    unsalted.data.back() = 0;
    check(unsalted.block());
  }
}

TEST_CASE("an RSASSA-PSS key refuses other schemes, and its parameters fix the hashes and the least salt") {
  using namespace der;
  const TestKey numbers({512, 512});
  const Pair plain(numbers);
  const auto check = [&](const Pair& pair, const AnySignatureScheme& scheme, Error expected) {
    CAPTURE(scheme.index());
    CHECK(pair.signing_error(scheme) == expected);
    const Bytes signature = plain.key->sign(scheme, message(), seeded(1)).value();
    CHECK(load_public(pair.public_key->to_der())->verify(scheme, message(), signature) == expected);
  };
  const Pair open(numbers, pss_algorithm());
  const Pair defaults(numbers, pss_algorithm(sequence({})));
  const Pair strict(numbers, pss_algorithm(sequence({pss_hash(sha256_oid), pss_mgf1(sha256_oid), pss_salt(32)})));
  const Pair mixed(numbers, pss_algorithm(sequence({pss_hash(sha256_oid)})));
  constexpr Error allowed = Error::none;
  constexpr Error refused = Error::key_restricted;
  for (const Pair* pair : {&open, &defaults, &strict, &mixed}) {
    const auto only = [&](const Pair& fitting) { return pair == &fitting || pair == &open ? allowed : refused; };
    check(*pair, Pkcs1v15<Sha256>{}, refused);
    check(*pair, Pss<Sha1>{}, only(defaults));
    check(*pair, Pss<Sha1>{19}, only(open));
    check(*pair, Pss<Sha256>{}, only(strict));
    check(*pair, Pss<Sha256>{max_salt}, only(strict));
    check(*pair, Pss<Sha256>{31}, only(open));
    check(*pair, Pss<Sha256, Sha1>{}, only(mixed));
    check(*pair, Pss<Sha384>{}, only(open));
    for (const AnyEncryptionScheme& scheme : {AnyEncryptionScheme(Oaep<Sha256>{}), AnyEncryptionScheme(legacy)}) {
      CHECK(pair->encryption_error(scheme) == refused);
      CHECK(pair->key->decrypt(scheme, plain.public_key->encrypt(scheme, {}, seeded(1)).value()).error == refused);
    }
  }
  for (const std::size_t length : {31U, 32U, 33U}) {
    const Bytes signature = plain.key->sign(Pss<Sha256>{length}, message(), seeded(1)).value();
    CHECK(strict.verify(Pss<Sha256>{any_salt}, signature) == (length < 32 ? refused : allowed));
  }
}

TEST_CASE("OAEP gives the RFC's block, and needs the same label and hashes to decrypt") {
  const Pair pair(TestKey({1024, 1023}));
  const Bytes label = text("label");
  const Oaep<Sha256, Sha1> scheme{.label = label};
  const Bytes ciphertext = pair.public_key->encrypt(scheme, message(), replaying(noise(32))).value();
  CHECK(ciphertext == pair.seal(OaepFields(256, message(), label, noise(32), sha256, sha1).block()));
  CHECK(pair.key->decrypt(scheme, ciphertext).value() == message());
  CHECK(pair.key->decrypt(Oaep<Sha256, Sha1>{}, ciphertext).error == Error::decryption_failed);
  CHECK(pair.key->decrypt(Oaep<Sha256>{.label = label}, ciphertext).error == Error::decryption_failed);
  CHECK(pair.key->decrypt(Oaep<Sha1>{.label = label}, ciphertext).error == Error::decryption_failed);
}

TEST_CASE("every fault in an OAEP block gives the one error") {
  const Pair pair;
  const auto error = [&](const Bytes& block) { return pair.key->decrypt(Oaep<Sha256>{}, pair.seal(block)).error; };
  // The message has no 0x01, which could stand in for a separator that is lost.
  const OaepFields fields(128, message(), {}, noise(32), sha256, sha256);
  REQUIRE(error(fields.block()) == Error::none);
  for (std::size_t i = 0; i < 128; ++i) {
    CAPTURE(i);
    Bytes block = fields.block();
    block[i] ^= 1U;
    REQUIRE(error(block) == Error::decryption_failed);
  }
  const std::size_t separator = fields.data.size() - message().size() - 1;
  for (std::size_t i = 0; i <= separator; ++i) {
    CAPTURE(i);
    OaepFields changed = fields;
    changed.data[i] ^= static_cast<std::uint8_t>(2U << (i % 7));
    REQUIRE(error(changed.block()) == Error::decryption_failed);
  }
  for (OaepFields changed : {fields, OaepFields(128, {}, {}, noise(32), sha256, sha256)}) {
    changed.data[separator] = changed.data.back() = 0;
    CHECK(error(changed.block()) == Error::decryption_failed);
  }
  for (const Big& x : {Big(0), Big(1), pair.numbers.n - 1}) CHECK(error(bytes_of(x)) == Error::decryption_failed);
}

TEST_CASE("messages from empty to the limit round-trip, and one more byte is too long") {
  using Limit = std::pair<AnyEncryptionScheme, std::size_t>;
  for (const TestKey& numbers : {TestKey({512, 512}), TestKey({516, 512})}) {
    const Pair pair(numbers);
    const Source rng = seeded(1);
    for (const auto& [scheme, limit] : {Limit{Oaep<Sha256>{}, pair.size - 66}, Limit{legacy, pair.size - 11}}) {
      for (std::size_t length = 0; length <= limit; ++length) {
        CAPTURE(pair.size, limit, length);
        Bytes plain = noise(length, length);
        if (length != 0) plain[0] = static_cast<std::uint8_t>(length % 3);  // what padding and separators hold
        REQUIRE(pair.key->decrypt(scheme, pair.public_key->encrypt(scheme, plain, rng).value()).value() == plain);
      }
      CHECK(pair.public_key->encrypt(scheme, Bytes(limit + 1), rng).error == Error::message_too_long);
    }
    CHECK(pair.encryption_error(Oaep<Sha512>{}) == Error::wrong_key_size);
    CHECK(pair.key->decrypt(Oaep<Sha512>{}, Bytes(pair.size)).error == Error::wrong_key_size);
  }
}

TEST_CASE("ciphertexts keep their leading zeros, and other lengths and ranges get their own errors") {
  const Pair pair(TestKey({516, 512}));
  for (const AnyEncryptionScheme& scheme : {AnyEncryptionScheme(Oaep<Sha256>{}), AnyEncryptionScheme(legacy)}) {
    const Source rng = seeded(1);
    Bytes ciphertext = {1};
    while (ciphertext[0] != 0) ciphertext = pair.public_key->encrypt(scheme, message(), rng).value();
    CHECK(pair.key->decrypt(scheme, ciphertext).value() == message());
    const Big value = big_from_bytes(ciphertext);
    for (const Bytes& bytes : {bytes_of(value), bytes_of(value, 130), Bytes{}}) {
      CHECK(pair.key->decrypt(scheme, bytes).error == Error::wrong_ciphertext_length);
    }
    for (const Big& x : {pair.numbers.n, value + pair.numbers.n}) {
      CHECK(pair.key->decrypt(scheme, bytes_of(x)).error == Error::input_out_of_range);
    }
    CHECK(pair.encryption_error(scheme, failing()) == Error::random_failed);
  }
}

TEST_CASE("v1.5 encryption draws again for each zero in its padding, but not for ever") {
  const Pair pair;
  const Bytes plain(117, 0);
  CHECK(pair.public_key->encrypt(legacy, plain, replaying({0, 2, 3, 4, 5, 6, 7, 0, 0, 0, 1, 8})).value() ==
        pair.seal(join({{0, 2, 1, 2, 3, 4, 5, 6, 7, 8, 0}, plain})));
  for (const Source& rng : {cycling({0}), filling_nothing(), switching(1, cycling({0, 1}), failing())}) {
    CHECK(pair.encryption_error(legacy, rng) == Error::random_failed);
  }
}

Bytes hmac(Bytes key, const Bytes& data) {
  key.resize(64);
  Bytes outer = key;
  for (std::uint8_t& byte : key) byte ^= 0x36U;
  for (std::uint8_t& byte : outer) byte ^= 0x5CU;
  return sha256(join({outer, sha256(join({key, data}))}));
}

// What implicit rejection returns, computed the plain way.
Bytes stand_in_message(const Pair& pair, const Bytes& ciphertext) {
  const Bytes key = hmac(sha256(bytes_of(pair.numbers.d, pair.size)), ciphertext);
  const auto expand = [&](std::string_view label, std::size_t size) {
    Bytes bytes;
    for (unsigned i = 0; bytes.size() < size; ++i) {
      bytes = join({bytes, hmac(key, join({bytes_of(i, 2), text(label), bytes_of(8 * size, 2)}))});
    }
    bytes.resize(size);
    return bytes;
  };
  const Bytes candidates = expand("length", 256);
  std::size_t length = 0;
  for (std::size_t i = 0; i < 256; i += 2) {
    const std::size_t candidate = ((candidates[i] * 256U) + candidates[i + 1]) % (1U << bit_length(pair.size - 10));
    if (candidate <= pair.size - 11) length = candidate;
  }
  const Bytes bytes = expand("message", pair.size);
  return {bytes.end() - static_cast<std::ptrdiff_t>(length), bytes.end()};
}

TEST_CASE("a fault in a v1.5 block gives a stand-in message that is fixed by the key and the ciphertext") {
  std::set<Bytes> messages;
  std::size_t count = 0;
  for (const TestKey& numbers : {TestKey({512, 512}), TestKey({512, 512}, 3), TestKey({1536, 1536})}) {
    const Pair pair(numbers);
    const Bytes valid = join({{0, 2}, Bytes(pair.size - 10, 0xFF), {0}, message()});
    REQUIRE(pair.key->decrypt(legacy, pair.seal(valid)).value() == message());
    const auto changed = [&](std::size_t index, std::uint8_t value) {
      Bytes block = valid;
      block[index] = value;
      return pair.seal(block);
    };
    // The first byte, the type, padding of 0 and 7 bytes, no separator, and a ciphertext that the keys share.
    for (const Bytes& ciphertext : {changed(0, 1), changed(1, 0), changed(1, 1), changed(1, 3), changed(2, 0),
                                    changed(9, 0), changed(pair.size - 8, 1), Bytes(pair.size, 7)}) {
      const Bytes plain = pair.key->decrypt(legacy, ciphertext).value();
      CHECK(plain == stand_in_message(pair, ciphertext));
      messages.insert(plain);
      ++count;
    }
  }
  CHECK(messages.size() == count);
}

}  // namespace
}  // namespace mpkara::test::THIS_FILE
