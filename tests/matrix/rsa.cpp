// One of the programs of scripts/matrix, which writes answers.hpp. The exit status is 0, or the number of the check
// that failed, or `unavailable`, or `left_a_secret`.
#include <mpkara/prepared_key.hpp>
#include <mpkara/rsa_hardened.hpp>
#include <mpkara/rsa_job.hpp>

#include <array>
#include <string_view>

#include "answers.hpp"
#include "timing_mode.hpp"
#include "wiping.hpp"

using namespace mpkara;

namespace {

using Key = RsaKey<answers::width>;
constexpr std::string_view message = answers::message;

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): on the stack, they would be measured too
wiping::Kept<Result<Key>> loaded[2];
wiping::Kept<Result<Key>> in_use;  // at one address, since a pointer to it is left on the stack
std::array<Sha256::Digest, 8> digests;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

const Key& key() { return *in_use.get(); }

void choose_key_and_digest(bool second) {
  in_use = loaded[second ? 1 : 0];
  digests.fill(Sha256::hash(message.substr(second ? 1 : 0)));
  wiping::Source::seed(second);
}

// A prepared key, and a job on it. Returns the exit status.
template <class Narrow>
int check_job() {
  static wiping::Kept<decltype(to_prepared(std::declval<Narrow>()))> prepared;
  static wiping::Kept<Result<Narrow>> again;
  static wiping::Kept<SignJob<Narrow, Pkcs1v15<Sha256>>> job;
  static wiping::Kept<Result<typename Narrow::Signature>> signature;
  static constexpr auto prepare = [] { new (prepared.bytes) auto(to_prepared(static_cast<const Narrow&>(key()))); };
  bool wipes = wiping::leaves_no_secret(choose_key_and_digest, prepare);
  wipes &= wiping::leaves_no_secret(
      [](bool second) {
        choose_key_and_digest(second);
        prepare();
      },
      [] {
        auto* const made = new (job.bytes) SignJob<Narrow, Pkcs1v15<Sha256>>;
        if (!made->start((new (again.bytes) auto(load_prepared<Narrow>(*prepared.get())))->value(), {}, digests[0]))
          return;
        new (signature.bytes) auto(made->finish());
      });
  // The steps that hash, with no later step to wipe what they leave. A job reads the length of the modulus outside any
  // wipe, since that is public. So here the two keys differ in their private parts alone.
  static wiping::Kept<SignJob<Narrow, Pss<Sha256>>> padding;
  const auto choose_secrets = [](bool second) {
    choose_key_and_digest(second);
    detail::Access::data(*in_use.get()).public_part = detail::Access::data(*loaded[0].get()).public_part;
  };
  wipes &= wiping::leaves_no_secret(choose_secrets, [] {
    auto* const made = new (padding.bytes) SignJob<Narrow, Pss<Sha256>>;
    if (made->start(key(), {}, digests[0], wiping::Source{})) made->step();
  });
  if (!signature.get() || *signature.get() != answers::signature) return 9;
  if (verify_hardened(again.get()->public_key(), Pkcs1v15<Sha256>{}, message, answers::signature) != hardened_valid) {
    return 10;
  }
  return wipes ? 0 : answers::left_a_secret;
}

// Loading, saving, encrypting, and decrypting with blinding. Their own frames hardly change with the width, so only
// narrow keys, which are quick, go through them. Returns the exit status.
template <std::size_t Width>
int check_other_operations() {
  if constexpr (Width < 2048) {
    using Narrow = RsaKey<Width>;
    static constexpr auto narrow = []() -> const Narrow& { return key(); };
    static std::array<char, 2048> text;
    static wiping::Kept<Result<Narrow>> again;
    static wiping::Kept<decltype(narrow().to_der())> der;
    static wiping::Kept<Result<std::array<std::uint8_t, Width / 8>>> ciphertext;
    static wiping::Kept<Result<typename Narrow::Plaintext>> plaintext;
    static constexpr auto encrypt = [] {
      static wiping::Kept<RsaPublicKey<Width>> public_key;
      new (public_key.bytes) auto(narrow().public_key());
      new (ciphertext.bytes) auto(public_key.get().encrypt(Oaep<Sha256>{}, digests[0], wiping::Source{}));
    };
    bool wipes = wiping::leaves_no_secret(
        [](bool second) {
          for (char& each : text) each = '\n';
          const std::string_view pem(second ? answers::other_pem : answers::private_pem);
          __builtin_memcpy(text.data(), pem.data(), pem.size());
        },
        [] { new (again.bytes) auto(Narrow::from_pem({text.data(), text.size()})); });
    wipes &= wiping::leaves_no_secret(choose_key_and_digest, [] { new (der.bytes) auto(narrow().to_der()); });
    wipes &= wiping::leaves_no_secret(
        [](bool second) {
          choose_key_and_digest(false);
          digests[0].fill(second ? 1 : 2);
          wiping::Source::seed(second);
        },
        encrypt);
    wipes &= wiping::leaves_no_secret(
        [](bool second) {
          choose_key_and_digest(second);
          encrypt();
        },
        [] {
          new (plaintext.bytes) auto(narrow().blinded(wiping::Source{}).decrypt(Oaep<Sha256>{}, *ciphertext.get()));
        });
    if (!again.get() || der.get().size() == 0) return 7;
    if (!plaintext.get() || plaintext.get()->size() != digests[0].size()) return 8;
    if (__builtin_memcmp(plaintext.get()->data(), digests[0].data(), digests[0].size()) != 0) return 8;
    if (!wipes) return answers::left_a_secret;
    if constexpr (Width == 1024) return check_job<Narrow>();
  }
  return 0;
}

}  // namespace

int main() {
  if (!available(Backend::automatic)) return answers::unavailable;
  if (!timing_mode::is_held_and_restored()) return 11;
  if (!*new (loaded[0].bytes) auto(Key::from_pem(answers::private_pem))) return 1;
  if (!*new (loaded[1].bytes) auto(Key::from_pem(answers::other_pem))) return 1;

  static wiping::Kept<Result<Key::Signature>> kept;
  bool wipes = wiping::leaves_no_secret(
      choose_key_and_digest, [] { new (kept.bytes) auto(key().sign_digest(Pkcs1v15<Sha256>{}, digests[0])); });
  const auto& signature = kept.get();
  if (!signature || *signature != answers::signature) return 2;
  const auto public_key = key().public_key();
  if (!public_key.verify(Pkcs1v15<Sha256>{}, message, *signature)) return 3;
  if (public_key.verify(Pkcs1v15<Sha256>{}, message.substr(1), *signature)) return 4;

  // Only x86-64, and AArch64 with no back end named, have batch kernels. They take up to four signatures or eight
  // verifications.
  constexpr bool is_automatic = detail::pinned(Backend::automatic) == Backend::automatic;
  static std::size_t count;  // with an initialiser, it would need a guard that the Cortex-M0 lacks
  count = available(Backend::x86_avx2) || (is_automatic && available(Backend::arm64)) ? 4 : 0;
  static std::array<Key::Signature, 8> signatures;
  static Result<void> batch;
  const auto sign_batch = [] {
    batch = key().sign_digests(Pkcs1v15<Sha256>{}, std::span(digests).first(count), std::span(signatures).first(count));
  };
  // A batch's kernels have the same frames at every width, and an emulated Ice Lake is slow over wide ones.
  if constexpr (answers::width <= 2048 || MPKARA_HAS_ARM64 != 0) {
    wipes &= wiping::leaves_no_secret(choose_key_and_digest, sign_batch);
  } else {
    sign_batch();
  }
  if (!batch) return 5;
  for (std::size_t i = count; i < signatures.size(); ++i) signatures[i] = answers::signature;
  if (!public_key.verify_digests(Pkcs1v15<Sha256>{}, digests, signatures)) return 6;
  return wipes ? check_other_operations<answers::width>() : answers::left_a_secret;
}
