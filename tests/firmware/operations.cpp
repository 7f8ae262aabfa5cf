// RSA and arithmetic under both preferences. The host compares each reported value with its own.
#include <iterator>
#include <mpkara/montgomery.hpp>
#include <mpkara/rsa.hpp>

#include "harness.hpp"
#include "inputs.hpp"

namespace {

using namespace mpkara;

template <Tuning T>
constexpr auto flash_key = RsaPublicKey<2048, T>::from_der(inputs::public_der).value();

// Outside the stack, which is searched for the key's limbs.
template <Tuning T>
Storage<Result<RsaKey<2048, T>>> loaded_key;

void run_private(const char* name, std::uint32_t (*operation)()) {
  seed_bytes(inputs::seed);
  search_stack_after(name, operation, inputs::secret_limbs, std::size(inputs::secret_limbs));
}

template <Tuning T>
[[gnu::noinline]] void check_public_key() {
  const auto verify = [](const char* name, auto scheme, const auto& signature) {
    report_number(name, status_of(flash_key<T>.verify_digest(scheme, inputs::digest, signature)));
  };
  verify("verify", Pkcs1v15<Sha256>{}, inputs::pkcs1v15);
  verify("verify_pss", Pss<Sha256>{}, inputs::pss);
  verify("refuse", Pkcs1v15<Sha256>{}, inputs::pss);
  verify("refuse_pss", Pss<Sha256>{}, inputs::pkcs1v15);
}

// Each result is reported after the search, so that reporting cannot overwrite what the operation left.
template <Tuning T>
void check_private_key() {
  using Key = RsaKey<2048, T>;
  static Storage<Result<typename Key::Signature>> signature;
  static Storage<Result<typename Key::Plaintext>> plaintext;

  run_private("load", [] { return status_of(*new (loaded_key<T>.bytes) auto(Key::from_der(inputs::private_der))); });
  run_private("sign", [] {
    const Key& key = *loaded_key<T>.get();
    return status_of(*new (signature.bytes) auto(key.sign_digest(Pkcs1v15<Sha256>{}, inputs::digest)));
  });
  report("signature", *signature.get());
  run_private("decrypt", [] {
    const Key& key = *loaded_key<T>.get();
    return status_of(*new (plaintext.bytes) auto(key.decrypt(Oaep<Sha256>{}, inputs::oaep)));
  });
  report("plaintext", *plaintext.get());
}

// `operands` holds a, b and an odd n, again and again.
template <Tuning T, std::size_t Bits>
[[gnu::noinline]] void check_arithmetic(std::span<const std::uint8_t> operands) {
  const auto next = [&] {
    const auto bytes = operands.first(Bits / 8);
    operands = operands.subspan(bytes.size());
    return Uint<Bits>::from_bytes(bytes).value();
  };
  while (!operands.empty()) {
    const Uint<Bits> a = next();
    const Uint<Bits> b = next();
    const auto ring = Montgomery<Bits, T>::create(next());
    report("mul", mul<T>(a, b).to_bytes());
    report("sqr", sqr<T>(a).to_bytes());
    const auto residue = ring->to_residue(a);
    report("montgomery_mul", ring->to_uint(ring->mul(residue, ring->to_residue(b))).to_bytes());
    report("montgomery_sqr", ring->to_uint(ring->sqr(residue)).to_bytes());
  }
}

template <Tuning T>
void check_all() {
  check_public_key<T>();
  check_private_key<T>();
  check_arithmetic<T, inputs::operand_bits>(inputs::operands);
}

}  // namespace

int main() {
  check_all<Tuning{.prefer = Prefer::size}>();
  check_all<Tuning{.prefer = Prefer::speed}>();
  run_private("planted", []() -> std::uint32_t {
    volatile std::uint32_t left_behind = inputs::secret_limbs[0];
    return left_behind - inputs::secret_limbs[0];
  });
}
