// A device's day: it loads a prepared key into static storage, and then signs, decrypts and verifies in slices. It
// reports the ticks of each plain call, of each job in all, and of the job's longest call.
#include <mpkara/prepared_key.hpp>
#include <mpkara/rsa_job.hpp>
#include <mpkara/rsa_legacy.hpp>
#include <mpkara/static.hpp>

#include "harness.hpp"
#include "inputs.hpp"

namespace {

using namespace mpkara;

using Key = RsaKey<inputs::bits>;
using PublicKey = RsaPublicKey<inputs::bits>;

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): that these link is a part of the test
Static<Result<Key>> stored;
Static<SignJob<Key, Pss<Sha256>>> signing;
Static<DecryptJob<Key, Oaep<Sha256>>> decrypting;
Static<DecryptJob<Key, Pkcs1v15Encryption>> rejecting;
Static<VerifyJob<PublicKey, Pss<Sha256>>> verifying;
std::uint32_t total, longest;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

constexpr PublicKey flash_key = PublicKey::from_der(inputs::public_der).value();

[[gnu::noinline]] auto timed(const auto& call) {
  const std::uint32_t before = clock_ticks();
  auto result = call();
  const std::uint32_t ticks = clock_ticks() - before;
  total += ticks;
  if (ticks > longest) longest = ticks;
  return result;
}

void report_ticks(const char* name) {
  report_number(name, total);
  report_number(name, longest);
  total = longest = 0;
}

// The random source gives the same salt both times.
void compare(const char* name, const auto& plain, auto& job, const auto& start) {
  seed_bytes(inputs::seed);
  const auto expected = timed(plain);
  report_number("status", status_of(expected));
  report_ticks(name);
  seed_bytes(inputs::seed);
  report_number("status", status_of(timed(start)));
  while (timed([&] { return job.step(); })) continue;
  const auto result = timed([&] { return job.finish(); });
  report_ticks(name);
  report_number("status", status_of(result));
  if constexpr (requires { result->size(); }) {
    report("expected", *expected);
    report("output", *result);
  }
}

std::uint32_t load() {
  return status_of(stored.make([] { return load_prepared<Key>(inputs::prepared); }));
}

std::uint32_t sign_in_part() {
  const std::uint32_t status = status_of(signing->start(stored->value(), {}, inputs::digest, seeded_source));
  for (int i = 0; i < 40; ++i) signing->step();
  return status;
}

}  // namespace

// Above 2048 bits a job on this core takes another kernel than its tuning asks for, but no more room.
using SmallJob = SignJob<RsaKey<inputs::bits, Tuning{.prefer = Prefer::size}>, Pkcs1v15<Sha256>>;
bool step_small_job(SmallJob& job) { return job.step(); }

int main() {
  start_clock();
  report_number("status", timed(load));
  report_ticks("load");
  const Key& key = stored->value();
  report("prepared", to_prepared(key).value());

  compare(
      "sign", [&] { return key.sign_digest(Pss<Sha256>{}, inputs::digest, seeded_source); }, signing.make(),
      [&] { return signing->start(key, {}, inputs::digest, seeded_source); });
  compare(
      "decrypt", [&] { return key.decrypt(Oaep<Sha256>{}, inputs::oaep); }, decrypting.make(),
      [&] { return decrypting->start(key, {}, inputs::oaep); });
  compare(
      "verify", [] { return flash_key.verify_digest(Pss<Sha256>{}, inputs::digest, inputs::pss); }, verifying.make(),
      [] { return verifying->start(flash_key, {}, inputs::digest, inputs::pss); });
  compare(
      "reject", [&] { return key.decrypt(Pkcs1v15Encryption{}, inputs::oaep); }, rejecting.make(),
      [&] { return rejecting->start(key, {}, inputs::oaep); });
  for (const std::size_t size : {sizeof *signing, sizeof *decrypting, sizeof *verifying}) report_number("sizes", size);

  search_stack_after("loading", load, inputs::secret_limbs, std::size(inputs::secret_limbs));
  search_stack_after("stepping", sign_in_part, inputs::secret_limbs, std::size(inputs::secret_limbs));

  // The longest salt, and the path of a key that cannot use the CRT.
  detail::Access::data(stored->value()).uses_crt = 0;
  constexpr Pss<Sha256> salty{.salt_length = max_salt};
  compare(
      "whole", [&] { return key.sign_digest(salty, inputs::digest, seeded_source); }, *signing,
      [&] { return signing->start(key, salty, inputs::digest, seeded_source); });
}
