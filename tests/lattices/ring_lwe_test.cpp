// Ring-LWE: the sampler, the scheme as its format describes it, and what it refuses.
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <mpkara/ring_lwe.hpp>
#include <new>
#include <numbers>
#include <vector>

#include "support/catch.hpp"
#include "support/oracle.hpp"
#include "support/random_sources.hpp"
#include "support/stack.hpp"

namespace mpkara::test::THIS_FILE {
namespace {

using Small = detail::Lwe256Parameters;
using Large = detail::Lwe512Parameters;

static_assert(Small::q == 7681 && Small::s == 11.31 && Large::q == 12289 && Large::s == 12.18);

double chance_of(int x, double s) {
  const double sigma = s / std::sqrt(2 * std::numbers::pi);
  return std::exp(-x * x / (2 * sigma * sigma)) / s;  // the weights sum to s, to within 10^-100
}

TEMPLATE_TEST_CASE("the sampler passes a chi-square test", "", Small, Large) {
  static constexpr int widest = 16;  // the two outer cells take the tails
  std::vector<std::uint32_t> samples(1U << 17U);
  const Source rng = seeded(1);
  REQUIRE(detail::draw_gaussian<TestType>(samples, detail::Random(rng)));
  std::array<double, (2 * widest) + 1> seen{}, expected{};  // NOLINT(readability-isolate-declaration)
  const auto cell = [](int x) { return static_cast<std::size_t>(std::clamp(x, -widest, widest) + widest); };
  for (const std::uint32_t sample : samples) ++seen[cell(static_cast<int>(sample - TestType::q))];
  for (int x = -60; x <= 60; ++x) expected[cell(x)] += chance_of(x, TestType::s) * static_cast<double>(samples.size());
  double chi_square = 0;
  for (std::size_t i = 0; i < seen.size(); ++i) chi_square += std::pow(seen[i] - expected[i], 2) / expected[i];
  // With 32 degrees of freedom, a thousandth of the chance lies beyond each of these.
  CHECK(chi_square > 12.8);
  CHECK(chi_square < 62.5);
}

TEMPLATE_TEST_CASE("the sampler's table is right in the tail too, which no count of samples can show", "", Small,
                   Large) {
  const std::span tails = TestType::tails;
  double tail = 0;
  for (std::size_t k = 60; k-- > 0;) {
    tail += 0x1p64 * chance_of(static_cast<int>(k) + 1, TestType::s);
    CHECK(std::abs((k < tails.size() ? static_cast<double>(tails[k]) : 0) - tail) <= 1 + (tail * 0x1p-44));
  }
}

// Reads the format as docs/lattices.md gives it.
template <class Parameters>
Polynomial<Parameters::n, Parameters::q> polynomial_in(const auto& bytes, int kind, std::size_t index) {
  CHECK((bytes[0] == 0x4C && bytes[1] == 1 && bytes[2] == kind && std::size_t{1} << bytes[3] == Parameters::n));
  const std::size_t width = Parameters::n == 256 ? 13 : 14;
  Polynomial<Parameters::n, Parameters::q> r{};
  for (std::size_t bit = 0; bit < Parameters::n * width; ++bit) {
    const std::size_t at = 32 + (index * Parameters::n * width) + bit;
    r.coefficients[bit / width] |= ((std::uint32_t{bytes[at / 8]} >> (at % 8)) & 1U) << (bit % width);
  }
  return r;
}

// The root of the mean square, with coefficients taken from -q / 2 to q / 2.
template <std::size_t N, std::uint32_t Q>
double spread_of(const Polynomial<N, Q>& a) {
  double sum = 0;
  for (const std::uint32_t x : a.coefficients) sum += std::pow(std::min(x, Q - x), 2);
  return std::sqrt(sum / N);
}

TEMPLATE_TEST_CASE("keys and ciphertexts hold the scheme's polynomials, with all their noise", "", Small, Large) {
  using Scheme = detail::held::RingLwe<TestType>;
  constexpr std::size_t n = TestType::n;
  constexpr std::uint32_t q = TestType::q;
  const Source rng = seeded(1);
  const auto [private_key, public_key] = Scheme::generate(rng).value();
  const Bytes message = Operands(1).bytes(n / 8);
  const auto ciphertext = Scheme::encrypt(public_key, message, seeded(2)).value();
  const auto plaintext = Scheme::decrypt(private_key, ciphertext).value();
  CHECK(Bytes(plaintext.begin(), plaintext.end()) == message);

  const auto a = polynomial_in<TestType>(public_key, 1, 0);
  const auto p = polynomial_in<TestType>(public_key, 1, 1);
  const auto r2 = polynomial_in<TestType>(private_key, 2, 0);
  const double sigma = TestType::s / std::sqrt(2 * std::numbers::pi);
  CHECK(std::abs((spread_of(a) * std::sqrt(12) / q) - 1) < 0.1);
  CHECK(std::abs((spread_of(r2) / sigma) - 1) < 0.15);
  CHECK(std::abs((spread_of(p + (a * r2)) / sigma) - 1) < 0.15);
  CHECK(!!(p + (a * r2) != r2));

  const Source same = seeded(2);
  Polynomial<n, q> e[3], encoded;  // NOLINT(readability-isolate-declaration)
  for (auto& noise : e) REQUIRE(detail::draw_gaussian<TestType>(noise.coefficients, detail::Random(same)));
  for (std::size_t i = 0; i < n; ++i)
    encoded.coefficients[i] = ((std::uint32_t{message[i / 8]} >> (i % 8)) & 1U) * (q / 2);
  CHECK(!!(polynomial_in<TestType>(ciphertext, 3, 0) == (a * e[0]) + e[1]));
  CHECK(!!(polynomial_in<TestType>(ciphertext, 3, 1) == (p * e[0]) + e[2] + encoded));
}

// Format version 1, written out from its description. It must open in every later release.
Bytes version_1(int kind, const std::vector<std::uint32_t>& coefficients) {
  Bytes bytes{0x4C, 1, static_cast<std::uint8_t>(kind), 8};
  bytes.resize(4 + (coefficients.size() * 13 / 8));
  for (std::size_t bit = 0; bit < coefficients.size() * 13; ++bit) {
    bytes[4 + (bit / 8)] |= static_cast<std::uint8_t>(((coefficients[bit / 13] >> (bit % 13)) & 1U) << (bit % 8));
  }
  return bytes;
}

TEST_CASE("a ciphertext of format version 1 decrypts, with each bit decided at a quarter of q") {
  std::vector<std::uint32_t> key(256), ciphertext(512);  // NOLINT(readability-isolate-declaration)
  key[255] = 1;
  ciphertext[1] = 7681 - 1920;  // times x^255, this adds 1920 to the first coefficient
  const std::uint32_t c2[] = {1, 1920, 1921, 3840, 5760, 5761, 7680, 0};
  std::copy(std::begin(c2), std::end(c2), ciphertext.begin() + 256);
  const auto message = RingLwe256::decrypt(version_1(2, key), version_1(3, ciphertext)).value();
  Bytes expected(32);
  expected[0] = 0b00011101;
  CHECK(Bytes(message.begin(), message.end()) == expected);
}

TEST_CASE("bad keys, ciphertexts, messages and sources get an error that names the cause") {
  const Source rng = seeded(1);
  const auto pair = RingLwe256::generate(rng).value();
  const Bytes message(32);
  const auto ciphertext = RingLwe256::encrypt(pair.public_key, message, rng).value();
  const auto check_each_damage = [](const auto& good, const std::function<Error(const Bytes&)>& use) {
    const Bytes whole(good.begin(), good.end());
    const auto changed = [&](std::size_t at, std::uint8_t value) {
      Bytes bytes = whole;
      bytes[at] = value;
      return use(bytes);
    };
    CHECK(use(whole) == Error::none);
    for (const std::size_t size :
         {std::size_t{0}, std::size_t{3}, std::size_t{4}, whole.size() - 1, whole.size() + 1}) {
      Bytes bytes = whole;
      bytes.resize(size);
      CHECK(use(bytes) == Error::wrong_encoding_length);
    }
    CHECK(changed(0, '-') == Error::wrong_encoding_kind);
    CHECK(changed(1, 2) == Error::unsupported_format_version);
    CHECK(changed(2, static_cast<std::uint8_t>((whole[2] % 3) + 1)) == Error::wrong_encoding_kind);
    CHECK(changed(3, 9) == Error::wrong_encoding_kind);
    for (const std::size_t at : {std::size_t{0}, ((whole.size() - 4) * 8 / 13) - 1}) {
      std::vector<std::uint32_t> coefficients((whole.size() - 4) * 8 / 13, 7680);
      CHECK(use(version_1(whole[2], coefficients)) == Error::none);
      coefficients[at] = 7681;
      CHECK(use(version_1(whole[2], coefficients)) == Error::coefficient_out_of_range);
    }
  };
  check_each_damage(pair.public_key, [&](const Bytes& key) { return RingLwe256::encrypt(key, message, rng).error(); });
  check_each_damage(pair.private_key, [&](const Bytes& key) { return RingLwe256::decrypt(key, ciphertext).error(); });
  check_each_damage(ciphertext,
                    [&](const Bytes& bytes) { return RingLwe256::decrypt(pair.private_key, bytes).error(); });
  CHECK(RingLwe512::encrypt(pair.public_key, Bytes(64), rng).error() == Error::wrong_encoding_kind);
  for (const std::size_t size : {0U, 31U, 33U})
    CHECK(RingLwe256::encrypt(pair.public_key, Bytes(size), rng).error() == Error::wrong_message_length);

  for (const Source& source : {failing(), filling_nothing(), switching(12, seeded(1), failing())}) {
    CHECK(RingLwe256::generate(Source(source)).error() == Error::random_failed);
    CHECK(RingLwe256::encrypt(pair.public_key, message, Source(source)).error() == Error::random_failed);
  }
  CHECK(RingLwe256::generate(cycling({0xFE, 0xFF})).error() == Error::random_failed);  // never a coefficient below q
}

TEST_CASE("each operation keeps to 16 KiB of stack, and what it leaves there does not depend on its secrets") {
  using Ring = Polynomial<1024, 12289>;
  alignas(64) static std::array<std::byte, sizeof(Ring)> room;
  static Ring secret;
  static const Ring zero{};
  static Polynomial<256, 8380417> wide;
  static NttPolynomial<1024, 12289> transformed;
  RingLwe512::KeyPair pair;
  RingLwe512::Ciphertext ciphertext{};
  std::array<std::uint8_t, 64> message{};
  Source rng;
  const std::function<void()> actions[] = {
      [&] { new (room.data()) auto(RingLwe512::generate(rng)); },
      [&] { new (room.data()) auto(RingLwe512::encrypt(pair.public_key, message, rng)); },
      [&] { new (room.data()) auto(RingLwe512::decrypt(pair.private_key, ciphertext)); },
      [&] { new (room.data()) auto(secret * secret); },
      [&] { new (room.data()) auto(secret - zero); },
      [&] { new (room.data()) auto(wide * wide); },
      [&] { new (room.data()) auto(secret == zero); },
      [&] { new (room.data()) auto(NttPolynomial<1024, 12289>(secret)); },
      [&] { new (room.data()) auto(transformed * transformed); },
      [&] { new (room.data()) auto(transformed.to_polynomial()); }};
  for (const auto& action : actions) {
    Bytes left[2];
    for (std::size_t i = 0; i < 2; ++i) {
      rng = seeded(i);
      rng(message);
      rng({reinterpret_cast<std::uint8_t*>(&secret), sizeof secret});
      rng({reinterpret_cast<std::uint8_t*>(&wide), sizeof wide});
      transformed = NttPolynomial<1024, 12289>(secret);
      pair = RingLwe512::generate(rng).value();
      ciphertext = RingLwe512::encrypt(pair.public_key, message, rng).value();
      left[i] = stack_after(action);
    }
    CAPTURE(&action - actions);
    CHECK(left[0].size() <= 16384);
    CHECK(!!(left[0] == left[1]));
  }
}

}  // namespace
}  // namespace mpkara::test::THIS_FILE
