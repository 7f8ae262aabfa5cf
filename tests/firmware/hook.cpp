// The longest stretch that each operation runs without calling the hook. The hook also shows where a key is while it
// loads.
#include <cstring>
#include <mpkara/rsa_legacy.hpp>

#include "harness.hpp"
#include "inputs.hpp"

extern "C" const std::uint32_t stack_top[];

namespace {

using namespace mpkara;

struct Watch {
  std::uint32_t last_call, longest_gap;
  bool follows_key, key_in_place, key_on_stack;
} watch;

void hook();

using Key = RsaKey<2048, Tuning{.hook = calling<hook>}>;
static_assert(sizeof(Key) == sizeof(RsaKey<2048>));

Storage<Result<Key>> loaded_key;

// Working copies of some numbers are expected; all of them together are a key.
bool holds_key(const void* begin, const void* end) {
  for (const std::uint32_t limb : inputs::key_marks) {
    const auto* word = static_cast<const volatile std::uint32_t*>(begin);
    while (word < end && *word != limb) ++word;
    if (word >= end) return false;
  }
  return true;
}

[[gnu::noinline]] void hook() {
  const std::uint32_t now = clock_ticks();
  if (now - watch.last_call > watch.longest_gap) watch.longest_gap = now - watch.last_call;
  watch.last_call = now;
  if (!watch.follows_key) return;
  watch.key_in_place = holds_key(&loaded_key, &loaded_key + 1);
  watch.key_on_stack |= holds_key(__builtin_frame_address(0), stack_top);
}

// The start and the end count as calls.
template <class Operation>
[[gnu::noinline]] void time_gaps(const char* name, const Operation& operation) {
  seed_bytes(inputs::generation_seed);
  watch = {};
  watch.last_call = clock_ticks();
  const std::uint32_t status = status_of(operation());
  hook();
  report_number("status", status);
  report_number(name, watch.longest_gap);
}

template <class Load>
[[gnu::noinline]] void follow_key(const char* name, const Load& load) {
  std::memset(loaded_key.bytes, 0, sizeof loaded_key.bytes);
  watch = {};
  watch.follows_key = true;
  report_number("status", status_of(*new (loaded_key.bytes) auto(load())));
  const std::uint8_t places[] = {watch.key_in_place, watch.key_on_stack};
  report_bytes(name, places, sizeof places);
}

}  // namespace

int main() {
  start_clock();
  follow_key("places_der", [] { return Key::from_der(inputs::private_der); });
  follow_key("places_pem", [] { return Key::from_pem(inputs::private_pem); });
  follow_key("places_moved", [] { return Result<Key>(Key::from_der(inputs::private_der).value()); });

  time_gaps("load", [] { return Key::from_der(inputs::private_der); });
  time_gaps("load_pem", [] { return Key::from_pem(inputs::private_pem); });
  time_gaps("load_without_crt", [] { return Key::from_der(inputs::minimal_der); });
  time_gaps("load_without_primes",
            [] { return Key::from_components({.n = inputs::n, .e = inputs::e, .d = inputs::d}); });

  const Key& key = *loaded_key.get();
  time_gaps("verify", [&] { return key.public_key().verify_digest(Pss<Sha256>{}, inputs::digest, inputs::pss); });
  time_gaps("sign", [&] { return key.sign_digest(Pkcs1v15<Sha256>{}, inputs::digest); });
  time_gaps("sign_pss", [&] { return key.sign_digest(Pss<Sha256>{}, inputs::digest, seeded_source); });
  time_gaps("sign_blinded",
            [&] { return key.blinded(seeded_source).sign_digest(Pss<Sha256>{}, inputs::digest, seeded_source); });
  time_gaps("decrypt", [&] { return key.decrypt(Oaep<Sha256>{}, inputs::oaep); });
  time_gaps("decrypt_v15", [&] { return key.decrypt(Pkcs1v15Encryption{}, inputs::oaep); });
  time_gaps("generate", [] { return Key::generate(seeded_source); });
}
