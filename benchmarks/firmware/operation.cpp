// One RSA operation, which the macro OPERATION names, for scripts/firmware_costs.
//
// That script links this file twice: as a program, and from load_key and operate alone to learn their flash. It finds
// `flash_key`, `loaded_key` and `result` by name.
#include <cstdint>
#include <mpkara/rsa.hpp>
#include <new>
#include <span>
#include <type_traits>

#include "harness.hpp"
#include "inputs.hpp"
#include "outside_hash.hpp"

namespace {

using namespace mpkara;

enum class Operation : std::uint8_t { verify, verify_pss, encrypt, load_public, sign, sign_pss, decrypt, generate };
using enum Operation;

constexpr Operation operation = OPERATION;
constexpr bool is_private = operation == sign || operation == sign_pss || operation == decrypt || operation == generate;
constexpr bool loads_key = is_private || operation == load_public;

using PublicKey = RsaPublicKey<inputs::bits, TUNING>;
using PrivateKey = RsaKey<inputs::bits, TUNING>;
using Key = std::conditional_t<is_private, PrivateKey, PublicKey>;
using Output = std::conditional_t<operation == decrypt, PrivateKey::Plaintext, PrivateKey::Signature>;
using Digest = std::span<const std::uint8_t, 32>;
using Block = std::span<const std::uint8_t, inputs::bits / 8>;

}  // namespace

extern "C" {
constexpr PublicKey flash_key = PublicKey::from_der(inputs::public_der).value();
// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): the script finds these among the symbols
Storage<Result<Key>> loaded_key;
Storage<Result<Output>> result;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)
}

namespace {

// Generating a key outlasts the clock.
[[maybe_unused]] bool clocked_source(std::span<std::uint8_t> bytes) {
  clock_turns();
  return seeded_source(bytes);
}

// A template, so that only the branch of this operation is compiled.
template <Operation Which, class K>
[[gnu::always_inline]] inline Error run(const K& key, Digest digest, Block block) {
  if constexpr (Which == verify || Which == load_public) {
    return key.verify_digest(Pkcs1v15<OutsideHash>{}, digest, block).error();
  } else if constexpr (Which == verify_pss) {
    return key.verify_digest(Pss<OutsideHash>{}, digest, block).error();
  } else if constexpr (Which == encrypt) {
    return (new (result.bytes) auto(key.encrypt(Oaep<OutsideHash>{}, digest, seeded_source)))->error();
  } else if constexpr (Which == sign || Which == generate) {
    return (new (result.bytes) auto(key.sign_digest(Pkcs1v15<OutsideHash>{}, digest)))->error();
  } else if constexpr (Which == sign_pss) {
    return (new (result.bytes) auto(key.sign_digest(Pss<OutsideHash>{}, digest, seeded_source)))->error();
  } else {
    return (new (result.bytes) auto(key.decrypt(Oaep<OutsideHash>{}, block)))->error();
  }
}

template <class K>
[[gnu::always_inline]] inline Error load(std::span<const std::uint8_t> der) {
  if constexpr (!loads_key) {
    return Error::none;
  } else if constexpr (operation == generate) {
    return (new (loaded_key.bytes) auto(K::generate(clocked_source)))->error();
  } else {
    return (new (loaded_key.bytes) auto(K::from_der(der)))->error();
  }
}

void report_public_key(const auto& key) { report("public_key", key.public_key().to_der()); }

}  // namespace

extern "C" std::uint32_t load_key(const std::uint8_t* begin, const std::uint8_t* end) {
  return static_cast<std::uint32_t>(load<Key>(std::span(begin, end)));
}

extern "C" std::uint32_t operate(const std::uint8_t* digest, const std::uint8_t* block) {
  const Digest digest_bytes(digest, Digest::extent);
  const Block block_bytes(block, Block::extent);
  if constexpr (loads_key) {
    return static_cast<std::uint32_t>(run<operation>(*loaded_key.get(), digest_bytes, block_bytes));
  } else {
    return static_cast<std::uint32_t>(run<operation>(flash_key, digest_bytes, block_bytes));
  }
}

int main() {
  measure("nothing", [](const std::uint8_t*, const std::uint8_t*) -> std::uint32_t { return 0; }, nullptr, nullptr);
  const auto der = is_private ? std::span<const std::uint8_t>(inputs::private_der) : inputs::public_der;
  seed_bytes(inputs::typical_seed);
  measure("load", load_key, der.data(), der.data() + der.size());
  report_number("load.turns", clock_turns());
  if constexpr (operation == generate) report_public_key(*loaded_key.get());

  const auto& block = operation == verify_pss ? inputs::pss : operation == decrypt ? inputs::oaep : inputs::pkcs1v15;
  seed_bytes(inputs::seed);
  measure("operate", operate, inputs::digest, block);
  if constexpr (is_private || operation == encrypt) {
    if (const auto& output = result.get()) report_bytes("output", output->data(), output->size());
  } else {
    report_number("other_digest", operate(block, block));
  }
}
