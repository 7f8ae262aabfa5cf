// Counts the messages that decrypt wrongly, and calculates the share of bits that should. The argument is how many.
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <mpkara/ring_lwe.hpp>
#include <numbers>
#include <random>
#include <span>
#include <string>
#include <vector>

namespace {

using namespace mpkara;

// A decrypted coefficient's error is a sum of 2n products of two samples, and one sample more. Its distribution modulo
// q follows exactly from the Fourier transform, under which a sum becomes a product.
double wrong_bit_chance(std::size_t n, std::size_t q, double s) {
  std::vector<double> cosine(q), of_sample(q), of_error(q);  // NOLINT(readability-isolate-declaration)
  const auto expectation = [&](const std::vector<double>& f, std::size_t t) {
    double sum = f[0] / s;
    for (std::size_t x = 1; x < 64; ++x)
      sum += 2 * std::exp(-std::numbers::pi * static_cast<double>(x * x) / (s * s)) / s * f[t * x % q];
    return sum;
  };
  for (std::size_t t = 0; t < q; ++t)
    cosine[t] = std::cos(2 * std::numbers::pi * static_cast<double>(t) / static_cast<double>(q));
  for (std::size_t t = 0; t < q; ++t) of_sample[t] = expectation(cosine, t);
  for (std::size_t t = 0; t < q; ++t) of_error[t] = std::pow(expectation(of_sample, t), 2 * n) * of_sample[t];
  double wrong = 0;
  for (std::size_t error = 0; error < q; ++error) {
    const auto decides_one = [&](std::size_t x) { return x % q > q / 4 && x % q < q - (q / 4); };
    const double share = (decides_one(error) ? 0.5 : 0) + (decides_one(error + (q / 2)) ? 0 : 0.5);
    for (std::size_t t = 0; share != 0 && t < q; ++t) wrong += share * of_error[t] * cosine[t * error % q];
  }
  return wrong / static_cast<double>(q);
}

// Each message has a key of its own, since the rate depends on the key.
template <class Parameters>
void report(std::size_t messages) {
  using Scheme = detail::held::RingLwe<Parameters>;
  std::mt19937_64 engine(Parameters::n);
  const auto rng = [&](std::span<std::uint8_t> bytes) {
    for (std::size_t i = 0; i + 8 <= bytes.size(); i += 8) {
      const std::uint64_t word = engine();
      std::memcpy(&bytes[i], &word, 8);
    }
    return true;
  };
  std::size_t wrong_messages = 0;
  std::size_t wrong_bits = 0;
  std::vector<std::uint8_t> message(Parameters::n / 8);
  for (std::size_t done = 0; done < messages; ++done) {
    rng(message);
    const auto pair = Scheme::generate(rng);
    const auto plaintext = Scheme::decrypt(pair->private_key, *Scheme::encrypt(pair->public_key, message, rng));
    const std::size_t before = wrong_bits;
    for (std::size_t i = 0; i < message.size(); ++i)
      wrong_bits += static_cast<std::size_t>(std::popcount(static_cast<unsigned>(message[i] ^ (*plaintext)[i])));
    wrong_messages += wrong_bits != before ? 1 : 0;
  }
  const auto count = static_cast<double>(messages);
  const double chance = wrong_bit_chance(Parameters::n, Parameters::q, Parameters::s);
  std::printf("| `RingLwe%zu` | %.1f | %.1f | %.3f%% | %.3f%% |\n", Parameters::n,
              1e6 * static_cast<double>(wrong_bits) / count / Parameters::n, 1e6 * chance,
              100 * static_cast<double>(wrong_messages) / count, 100 * (1 - std::pow(1 - chance, Parameters::n)));
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  std::puts(
      "| | Wrong bits in a million | Calculated | Wrong messages | Calculated, were bits independent "
      "|\n|---|--:|--:|--:|--:|");
  report<detail::Lwe256Parameters>(std::stoul(argv[1]));
  report<detail::Lwe512Parameters>(std::stoul(argv[1]));
}
