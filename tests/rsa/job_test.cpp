#include <algorithm>
#include <cstddef>
#include <cstring>
#include <memory>
#include <mpkara/rsa_job.hpp>
#include <mpkara/rsa_legacy.hpp>
#include <stdexcept>
#include <utility>

#include "support/catch.hpp"
#include "support/random_sources.hpp"
#include "support/test_key.hpp"

namespace mpkara::test::THIS_FILE {
namespace {

using Key = RsaKey<1024>;
using PublicKey = RsaPublicKey<1024>;
using V15 = Pkcs1v15<Sha256>;
const Sha256::Digest digest{1, 2, 3};

Key key_with(std::initializer_list<std::size_t> primes) { return Key::from_der(TestKey(primes).private_der()).value(); }

std::size_t steps_of(auto& job) {
  std::size_t steps = 1;
  while (job.step()) ++steps;
  return steps;
}

// An idle job keeps one byte, the cause of its end.
bool is_wiped(const auto& job) {
  const auto* const bytes = reinterpret_cast<const unsigned char*>(&job);
  return std::count_if(bytes, bytes + sizeof job - sizeof(std::size_t), [](unsigned char x) { return x != 0; }) == 0;
}

template <class AnyKey>
void check_against_plain_calls(const AnyKey& key) {
  SignJob<AnyKey, Pss<Sha256>> signing;
  signing.start(key, {}, digest, seeded(1)).value();
  CHECK(steps_of(signing) > 10);
  const auto signature = signing.finish().value();
  CHECK(signature == key.sign_digest(Pss<Sha256>{}, digest, seeded(1)).value());
  CHECK(is_wiped(signing));

  const auto public_key = key.public_key();
  VerifyJob<std::remove_const_t<decltype(public_key)>, Pss<Sha256>> verifying;
  verifying.start(public_key, {}, digest, signature).value();
  CHECK(steps_of(verifying) > 2);
  CHECK(verifying.finish().error() == Error::none);
  verifying.start(public_key, {.salt_length = 31}, digest, signature).value();
  CHECK(verifying.finish().error() == Error::invalid_signature);

  const Oaep<Sha256> labelled{.label = digest};
  const auto ciphertext = public_key.encrypt(labelled, digest, seeded(2)).value();
  DecryptJob<AnyKey, Oaep<Sha256>> decrypting;
  decrypting.start(key, labelled, ciphertext).value();
  CHECK(std::ranges::equal(decrypting.finish().value(), digest));
  decrypting.start(key, {}, ciphertext).value();
  CHECK(decrypting.finish().error() == Error::decryption_failed);
  CHECK(is_wiped(decrypting));
}

TEST_CASE("jobs give what the plain calls give, with the CRT and without") {
  check_against_plain_calls(key_with({512, 512}));
  check_against_plain_calls(key_with({576, 448}));
  using Wide = AnyRsaKey<2176>;
  check_against_plain_calls(Wide::from_der(TestKey({1024, 1023}, 3).private_der()).value());
  check_against_plain_calls(Wide::from_der(TestKey({1088, 1024}).private_der()).value());
}

TEST_CASE("jobs give the same where each product is done in two parts") {
  static_assert(detail::splits_products(detail::limbs_for<4096>));
  const Bytes der = TestKey({2048, 1024, 1024}).private_der();
  check_against_plain_calls(RsaKey<4096>::from_der(der).value());

  // Tuned for size, it has a window of one bit, which leaves the most tasks waiting at once.
  using Narrow = RsaKey<4096, Tuning{.prefer = Prefer::size}>;
  const Narrow key = Narrow::from_der(der).value();
  SignJob<Narrow, V15> job;
  job.start(key, {}, digest).value();
  CHECK(key.public_key().verify_digest(V15{}, digest, job.finish().value()).error() == Error::none);
}

TEST_CASE("a job pads in slices as the plain call does at once, whatever the hashes and the salt") {
  using Wide = RsaKey<2048>;
  const Wide key = Wide::from_der(TestKey({1024, 1024}).private_der()).value();
  const auto public_key = key.public_key();
  using Scheme = Pss<Sha256, Sha512>;
  for (const std::size_t salt_length : {std::size_t{0}, max_salt}) {
    const Scheme scheme{.salt_length = salt_length};
    SignJob<Wide, Scheme> signing;
    auto fleeting = digest;
    signing.start(key, scheme, fleeting, seeded(1)).value();
    fleeting.fill(0);
    const auto signature = signing.finish().value();
    CHECK(signature == key.sign_digest(scheme, digest, seeded(1)).value());
    VerifyJob<RsaPublicKey<2048>, Scheme> verifying;
    verifying.start(public_key, scheme, digest, signature).value();
    CHECK(verifying.finish().error() == Error::none);
    verifying.start(public_key, scheme, fleeting, signature).value();
    CHECK(verifying.finish().error() == Error::invalid_signature);
  }
  DecryptJob<Wide, Oaep<Sha512>> decrypting;
  for (const Bytes& message : {Bytes(), Bytes(1, 7), Bytes(126, 9)}) {
    decrypting.start(key, {}, public_key.encrypt(Oaep<Sha512>{}, message, seeded(2)).value()).value();
    CHECK(std::ranges::equal(decrypting.finish().value(), message));
  }
}

TEST_CASE("a job rejects v1.5 padding implicitly, as the plain call does") {
  const Key key = key_with({512, 512});
  DecryptJob<Key, Pkcs1v15Encryption> job;
  for (const auto& ciphertext : {key.public_key().encrypt(Pkcs1v15Encryption{}, digest, seeded(1)).value(),
                                 key.public_key().encrypt(Oaep<Sha256>{}, digest, seeded(1)).value()}) {
    job.start(key, {}, ciphertext).value();
    CHECK(job.finish().value() == key.decrypt(Pkcs1v15Encryption{}, ciphertext).value());
  }
}

TEST_CASE("a job that was cancelled, finished or never started has no result, and can start again") {
  const Key key = key_with({512, 512});
  SignJob<Key, V15> job;
  CHECK_FALSE(job.step());
  CHECK(job.finish().error() == Error::cancelled);
  job.start(key, {}, digest).value();
  for (int i = 0; i < 5; ++i) REQUIRE(job.step());
  CHECK_FALSE(is_wiped(job));
  job.cancel();
  CHECK(is_wiped(job));
  CHECK(job.finish().error() == Error::cancelled);

  job.start(key, {}, Sha256::Digest{9}).value();
  for (int i = 0; i < 5; ++i) REQUIRE(job.step());
  job.start(key, {}, digest).value();
  CHECK(job.finish().value() == key.sign_digest(V15{}, digest).value());
  CHECK(job.finish().error() == Error::cancelled);
  CHECK(VerifyJob<PublicKey, V15>().finish().error() == Error::cancelled);
}

TEST_CASE("decrypting and verifying can be cancelled after any step, the last one too") {
  const Key key = key_with({512, 512});
  const PublicKey public_key = key.public_key();
  const auto cancel_after_each_step = [](auto&& job, const auto&... arguments) {
    job.start(arguments...).value();
    for (std::size_t steps = steps_of(job); steps != 0; --steps) {
      job.start(arguments...).value();
      for (std::size_t i = 0; i < steps; ++i) job.step();
      job.cancel();
      REQUIRE(is_wiped(job));
      REQUIRE(job.finish().error() == Error::cancelled);
    }
  };
  cancel_after_each_step(DecryptJob<Key, Oaep<Sha256>>(), key, Oaep<Sha256>{},
                         public_key.encrypt(Oaep<Sha256>{}, digest, seeded(1)).value());
  cancel_after_each_step(VerifyJob<PublicKey, V15>(), public_key, V15{}, digest,
                         key.sign_digest(V15{}, digest).value());
}

TEST_CASE("a job wipes itself when it is destroyed") {
  const Key key = key_with({512, 512});
  alignas(SignJob<Key, V15>) unsigned char room[sizeof(SignJob<Key, V15>)] = {};
  auto* const job = new (room) SignJob<Key, V15>;
  job->start(key, {}, digest).value();
  for (int i = 0; i < 5; ++i) REQUIRE(job->step());
  std::destroy_at(job);
  CHECK(is_wiped(room));
}

TEST_CASE("a job refuses what the plain call refuses, at its start and again at its end") {
  const Key key = key_with({512, 512});
  const PublicKey public_key = key.public_key();
  const auto refuses = [](auto& job, Error expected, const auto&... arguments) {
    CHECK(job.start(arguments...).error() == expected);
    CHECK_FALSE(job.step());
    CHECK(job.finish().error() == expected);
  };
  const Bytes too_large(128, 0xFF);
  SignJob<Key, Pss<Sha256>> signing;
  refuses(signing, Error::wrong_digest_length, key, Pss<Sha256>{}, too_large, seeded(1));
  refuses(signing, Error::random_failed, key, Pss<Sha256>{}, digest, failing());
  DecryptJob<Key, Oaep<Sha256>> decrypting;
  refuses(decrypting, Error::wrong_ciphertext_length, key, Oaep<Sha256>{}, digest);
  refuses(decrypting, Error::input_out_of_range, key, Oaep<Sha256>{}, too_large);
  VerifyJob<PublicKey, Pkcs1v15Raw> verifying;
  refuses(verifying, Error::wrong_signature_length, public_key, Pkcs1v15Raw{}, digest, digest);
  refuses(verifying, Error::input_out_of_range, public_key, Pkcs1v15Raw{}, digest, too_large);
  refuses(verifying, Error::wrong_digest_length, public_key, Pkcs1v15Raw{}, Bytes(129), Bytes(128));
#if !defined(__wasi__)
  CHECK_THROWS_AS(signing.start(key, {}, digest, throwing()), std::runtime_error);
  CHECK(signing.finish().error() == Error::cancelled);
#endif
}

TEST_CASE("a job withholds its result if the key changes under it") {
  Key key = key_with({512, 512});
  SignJob<Key, V15> job;
  job.start(key, {}, digest).value();
  detail::Access::data(key).exponents[3] ^= 1U;
  steps_of(job);
  CHECK(is_wiped(job));
  CHECK(job.finish().error() == Error::fault_detected);

  job.start(key, {}, digest).value();
  REQUIRE(job.step());
  const Key taken = std::move(key);
  CHECK(job.finish().error() == Error::cancelled);
}

}  // namespace
}  // namespace mpkara::test::THIS_FILE
