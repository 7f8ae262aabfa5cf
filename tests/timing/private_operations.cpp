// Times RSA-2048 on two classes of secret, in random order, and asks whether the times differ. scripts/timing runs it.
#include <array>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <mpkara/rsa_legacy.hpp>
#include <random>
#include <string>
#include <vector>

#include "support/random_sources.hpp"
#include "welch.hpp"

namespace mpkara::test {
namespace {

using Key = RsaKey<2048>;
using Block = Key::Signature;

constexpr std::size_t pool_size = 64;

struct Input {
  detail::PrivateKeyData<2048> key;
  Block block;
};

// Both classes come from one pool, in which they alternate, and are copied to one place before the clock starts. So
// neither has warmer caches or other addresses.
template <class Make, class Operation>
Samples compare(Key& key, std::size_t count, const Make& make, const Operation& operation) {
  std::vector<Input> pool;
  pool.reserve(pool_size);
  for (std::size_t i = 0; i < pool_size; ++i) pool.push_back(make(i % 2 == 1));
  std::mt19937_64 engine(count);
  Samples samples(count);
  Block block{};
  for (Sample& sample : samples) {
    const auto index = static_cast<std::size_t>(engine() % pool_size);
    detail::Access::data(key) = pool[index].key;
    block = pool[index].block;
    const auto start = std::chrono::steady_clock::now();
    const bool as_expected = operation(block);
    const auto end = std::chrono::steady_clock::now();
    if (!as_expected) std::abort();
    sample = {index % 2 == 1, std::chrono::duration<double, std::nano>(end - start).count()};
  }
  return samples;
}

bool report(const char* name, bool should_leak, const Samples& samples) {
  const double means = t_of_means(samples);
  const double spreads = t_of_spreads(samples);
  const bool leaks = std::abs(means) > leak_threshold || std::abs(spreads) > leak_threshold;
  std::printf("%s  %-44s t = %6.2f for the means, %6.2f for the spreads; a delay of %.0f ns would be caught\n",
              leaks == should_leak ? "passed" : "FAILED", name, means, spreads, least_delay_caught(samples));
  static_cast<void>(std::fflush(stdout));
  return leaks == should_leak;
}

bool run(std::size_t count) {
  const Source rng = seeded(quick_seed);
  Key key = Key::generate(rng).value();
  const auto fixed = detail::Access::data(key);
  const auto public_key = key.public_key();

  const auto random_block = [&](std::size_t leading_zeros) {
    Block block{};
    rng(std::span(block).subspan(leading_zeros));
    if (leading_zeros == 0) block[0] = static_cast<std::uint8_t>(1 + (block[0] % 127));
    return block;
  };
  const auto encrypted = [&](const Block& plain) {
    return Input{fixed, public_key.raw_public(Uint<2048>::from_bytes(plain).value()).value().to_bytes()};
  };

  const auto fixed_or_random = [&](bool random) {
    if (!random) return Input{fixed, {}};
    const Key other = Key::generate(rng).value();
    return Input{detail::Access::data(other), random_block(0)};
  };
  const auto sign = [&](const Block& block) {
    return !!key.sign_digest(Pkcs1v15<Sha256>{}, std::span(block).last<32>());
  };

  // Manger's attack needs the first byte, and Marvin any of the leading zeros.
  const auto long_or_short = [&](bool is_short) { return encrypted(random_block(is_short ? 224 : 0)); };
  const auto refuse_oaep = [&](const Block& block) { return !key.decrypt(Oaep<Sha256>{}, block); };

  const auto invalid_or_valid = [&](bool valid) {
    if (!valid) return encrypted(random_block(0));
    return Input{fixed, public_key.encrypt(Pkcs1v15Encryption{}, std::array<std::uint8_t, 48>{}, rng).value()};
  };
  const auto decrypt_v15 = [&](const Block& block) { return !!key.decrypt(Pkcs1v15Encryption{}, block); };

  // The control: the classic mistake of skipping a plaintext's leading zeros.
  const auto skip_zeros = [&](const Block& block) {
    const Block plain = key.raw_private(Uint<2048>::from_bytes(block).value()).value().to_bytes();
    const volatile std::uint8_t* first = plain.data();
    while (*first == 0) ++first;
    return true;
  };

  const std::array passed = {
      report("sign: one key and digest, or random ones", false, compare(key, count, fixed_or_random, sign)),
      report("OAEP: 224 leading zero bytes, or none", false, compare(key, count, long_or_short, refuse_oaep)),
      report("v1.5 decryption: valid padding, or invalid", false, compare(key, count, invalid_or_valid, decrypt_v15)),
      report("control, which must leak: skipping zeros", true, compare(key, count, long_or_short, skip_zeros))};
  return passed == std::array{true, true, true, true};
}

}  // namespace
}  // namespace mpkara::test

int main(int argc, char** argv) {
  if (!mpkara::available(mpkara::Backend::automatic)) {
    std::puts("SKIPPED: this CPU lacks the back end");
    return 0;
  }
  return argc == 2 && mpkara::test::run(std::stoul(argv[1])) ? 0 : 1;
}
