#include "inputs.hpp"

#include <fstream>
#include <iterator>
#include <random>
#include <string>

#include "gmp_number.hpp"
#include "peers.hpp"

namespace mpkara::bench {
namespace {

constexpr std::ptrdiff_t digest_length = 32;
constexpr std::size_t message_length = std::size_t{1} << 20U;

// The build makes these files with the OpenSSL command line, once: see make_key.cmake.
Bytes read_key_file(std::size_t bits, const std::string& extension) {
  const std::string path = MPKARA_BENCH_KEY_DIR "/rsa" + std::to_string(bits) + extension;
  std::ifstream file(path, std::ios::binary);
  if (!file) fail("cannot read " + path);
  return {std::istreambuf_iterator<char>(file), {}};
}

Bytes power(const Bytes& base, const Bytes& exponent, const Bytes& modulus) {
  GmpNumber result;
  mpz_powm(result.get(), GmpNumber(base).get(), GmpNumber(exponent).get(), GmpNumber(modulus).get());
  return result.to_bytes(modulus.size());
}

void add_key(Inputs& inputs) {
  inputs.key = read_key_file(inputs.bits, ".der");
  inputs.signature = read_key_file(inputs.bits, ".0.sig");
  const Bytes pem = read_key_file(inputs.bits, ".public.pem");
  inputs.public_pem.assign(pem.begin(), pem.end());
  const Bytes hex = read_key_file(inputs.bits, ".modulus");
  GmpNumber modulus;
  if (mpz_set_str(modulus.get(), std::string(hex.begin(), hex.end()).c_str(), 16) != 0) fail("unreadable modulus");
  inputs.modulus = modulus.to_bytes(inputs.bits / 8);
  inputs.public_exponent = {1, 0, 1};
  inputs.encoded = power(inputs.signature, inputs.public_exponent, inputs.modulus);
  inputs.digest.assign(inputs.encoded.end() - digest_length, inputs.encoded.end());
}

void add_batch(Inputs& inputs) {
  for (std::size_t i = 0; i < batch_size; ++i) {
    inputs.signatures.push_back(read_key_file(inputs.bits, '.' + std::to_string(i) + ".sig"));
    const Bytes encoded = power(inputs.signatures.back(), inputs.public_exponent, inputs.modulus);
    inputs.digests.emplace_back(encoded.end() - digest_length, encoded.end());
  }
}

void add_numbers(Inputs& inputs) {
  std::mt19937 generator(static_cast<std::uint32_t>(inputs.bits));
  const auto number = [&](std::uint8_t top_byte) {
    Bytes bytes(inputs.bits / 8);
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(generator());
    bytes.front() = top_byte;
    return bytes;
  };
  inputs.modulus = number(0xe5);
  inputs.modulus.back() |= 1U;
  inputs.a = number(0xb7);
  inputs.b = number(0x9d);
}

void add_curve_keys(Inputs& inputs) {
  std::mt19937 generator(static_cast<std::uint32_t>(inputs.bits));
  const auto scalar = [&] {
    Bytes bytes((inputs.bits + 7) / 8);
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(generator());
    bytes.front() = 1;
    return bytes;
  };
  inputs.scalar = scalar();
  inputs.peer_point = openssl_curve_point(inputs.operation, scalar());
}

Bytes expected_result(const Inputs& inputs) {
  const auto product = [&](const Bytes& factor, bool reduce) {
    GmpNumber result;
    mpz_mul(result.get(), GmpNumber(inputs.a).get(), GmpNumber(factor).get());
    if (reduce) mpz_mod(result.get(), result.get(), GmpNumber(inputs.modulus).get());
    return result.to_bytes(reduce ? inputs.bits / 8 : inputs.bits / 4);
  };
  switch (inputs.operation) {
    case Operation::mul:
      return product(inputs.b, false);
    case Operation::sqr:
      return product(inputs.a, false);
    case Operation::mont_mul:
      return product(inputs.b, true);
    case Operation::mont_sqr:
      return product(inputs.a, true);
    case Operation::pow:
      return power(inputs.a, inputs.b, inputs.modulus);
    case Operation::raw_public:
      return inputs.encoded;
    case Operation::raw_private:
    case Operation::sign:
    case Operation::sign_blinded:
    case Operation::sign_base_blinded:
    case Operation::sign_threads:
      return inputs.signature;
    case Operation::verify:
      return {1};
    case Operation::sign_batch:
    case Operation::sign_batch_base_blinded:
      return joined(inputs.signatures);
    case Operation::verify_batch:
      return joined(std::vector(batch_size, Bytes{1}));
    case Operation::load_public:
      return read_key_file(inputs.bits, ".public.der");
    case Operation::sha256:
      return openssl_sha256(inputs.message);
    case Operation::p521:
    case Operation::k571:
      return openssl_shared_secret(inputs);
    case Operation::generate:
      break;
  }
  fail("this operation has no single right result");
}

}  // namespace

Inputs make_inputs(Operation operation, std::size_t bits) {
  Inputs inputs{};
  inputs.operation = operation;
  inputs.bits = bits;
  if (is_arithmetic(operation)) add_numbers(inputs);
  if (needs_key(operation)) add_key(inputs);
  if (operation == Operation::sign_batch || operation == Operation::verify_batch) add_batch(inputs);
  if (operation == Operation::sha256) inputs.message.assign(message_length, 0x5a);
  if (is_curve(operation)) add_curve_keys(inputs);
  return inputs;
}

bool is_right(const Inputs& inputs, const Bytes& result) {
  if (inputs.operation == Operation::generate) return openssl_accepts_key(result, inputs.bits);
  return result == expected_result(inputs);
}

}  // namespace mpkara::bench
