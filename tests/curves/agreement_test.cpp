// Key agreement against the affine oracle, and what it refuses.
#include <cstddef>
#include <vector>

#include "subjects.hpp"
#include "support/catch.hpp"
#include "support/random_sources.hpp"

namespace mpkara::test::THIS_FILE {
namespace {

void check_multiple(const TestCurve& curve, const Big& k, const Affine& of_generator, const Affine& peer,
                    const Big& x) {
  for (const Subject& subject : curve.subjects) {
    CAPTURE(curve.name, subject.name, k);
    CHECK(subject.public_key(curve.scalar(k)).bytes == of_generator.encoded(curve.length));
    CHECK(subject.shared_secret(curve.scalar(k), peer.encoded(curve.length)).bytes == bytes_of(x, curve.length));
  }
}

TEST_CASE("a random scalar gives the oracle's public key and secret") {
  for (const TestCurve& curve : all_curves()) {
    const Big k = Operands(curve.length).random(600) % curve.order;
    const Affine multiple = curve.times(curve.generator, k);
    check_multiple(curve, k, multiple, curve.times(curve.generator, 3), curve.times(multiple, 3 * curve.cofactor).x);
  }
}

// On P-521 with a window of 3, the scalar 2 makes the last addition a doubling. At the order less 1, the ladder meets
// the neutral point.
TEST_CASE("the least and the greatest scalars give the oracle's results") {
  for (const TestCurve& curve : all_curves()) {
    for (const int k : {1, 2, 3}) {
      const Affine multiple = curve.times(curve.generator, k);
      const Affine shared = curve.times(multiple, curve.cofactor);
      check_multiple(curve, k, multiple, curve.generator, shared.x);
      check_multiple(curve, curve.order - k, curve.negate(multiple), curve.generator, curve.negate(shared).x);
    }
  }
}

TEST_CASE("the other windows and fields give the default's results") {
  const auto check = [](const TestCurve& curve, const Subject& other) {
    const Bytes key = curve.scalar(Operands(3).random(600) % curve.order);
    const Bytes peer = curve.generator.encoded(curve.length);
    CAPTURE(curve.name, other.name);
    CHECK(other.public_key(key).bytes == curve.subjects[0].public_key(key).bytes);
    CHECK(other.shared_secret(key, peer).bytes == curve.subjects[0].shared_secret(key, peer).bytes);
  };
  constexpr Backend lanes = MPKARA_HAS_SIMD2 != 0 ? Backend::reduced_radix : Backend::portable;
  check(p521_curve(), subject<P521, Tuning{.backend = lanes, .window = 6}>("lanes, window 6"));
  check(k571_curve(), subject<K571, Tuning{.backend = Backend::portable, .window = 6}>("portable, window 6"));
  check(edwards_curves()[0], subject<Nums256, Tuning{.window = 6}>("window 6"));
  check(edwards_curves()[0], subject<Nums256, Tuning{.window = 3}>("window 3"));
}

// The scalar that doubles is congruent to twice its own last column. So twice each possible column is tried, and each
// must be the double of that column's multiple.
void check_doubled_columns(const TestCurve& curve, const Subject& subject, const Big& step, std::size_t teeth) {
  for (unsigned signs = 0; signs < 1U << (teeth - 1); ++signs) {
    Big column = 1;
    for (std::size_t tooth = teeth - 1; tooth-- > 0;)
      column = ((column * step) + (((signs >> tooth) & 1U) == 1 ? 1 : -1)) % curve.order;
    for (const Big& k : {column, curve.order - column}) {
      CAPTURE(curve.name, subject.name, k);
      const Affine single = Affine::decoded(subject.public_key(curve.scalar(k)).bytes);
      CHECK(subject.public_key(curve.scalar(2 * k % curve.order)).bytes ==
            curve.add(single, single).encoded(curve.length));
    }
  }
}

TEST_CASE("a comb's last addition may be a doubling") {
  const TestCurve p521 = p521_curve();
  check_doubled_columns(p521, p521.subjects[0], power_of_two(87), 6);
  check_doubled_columns(p521, p521.subjects[1], power_of_two(174), 3);
}

TEST_CASE("the last addition after the Frobenius map may be a doubling") {
  // t^571 = 1 modulo the order. Writing that power as a + bt, with t^2 = -t - 2, gives t.
  const TestCurve k571 = k571_curve();
  Big a = 1, b = 0;  // NOLINT(readability-isolate-declaration)
  for (int i = 0; i < 571; ++i) b = std::exchange(a, -2 * b) - b;
  check_doubled_columns(k571, k571.subjects[0], PrimeField{k571.order}.divide(1 - a, b), 4);
}

template <std::size_t Teeth>
void check_comb(const TestCurve& curve, const Affine (&powers)[6]) {
  const auto& table = detail::p521_comb<Teeth>;
  constexpr std::size_t size = detail::limbs_for<521>;
  for (std::size_t i = 0; i < std::size(table.x); ++i) {
    Affine sum = powers[(Teeth - 1) * 6 / Teeth];
    for (std::size_t tooth = 0; tooth + 1 < Teeth; ++tooth) {
      const Affine& power = powers[tooth * 6 / Teeth];
      sum = curve.add(sum, ((i >> tooth) & 1U) == 1 ? power : curve.negate(power));
    }
    CHECK(sum == Affine{big_from_words(table.x[i].limbs, size), big_from_words(table.y[i].limbs, size)});
  }
}

TEST_CASE("P-521's tables hold the multiples of the generator that they should") {
  const TestCurve curve = p521_curve();
  Affine powers[6] = {curve.generator};
  for (std::size_t i = 1; i < 6; ++i) powers[i] = curve.times(powers[i - 1], power_of_two(87));
  check_comb<3>(curve, powers);
  check_comb<6>(curve, powers);
}

// For a prime that is 3 modulo 4 or 5 modulo 8.
Big even_root(const Big& square, const Big& p) {
  Big root = power_modulo(square, p % 4 == 3 ? (p + 1) / 4 : (p + 3) / 8, p);
  if (root * root % p != square) root = root * power_modulo(2, (p - 1) / 4, p) % p;
  REQUIRE(root * root % p == square);
  return root % 2 == 0 ? root : p - root;
}

const PrimeField ted379_field{power_of_two(379) - 19};

Affine ted379_point(const Big& y) {
  return {even_root(ted379_field.divide((y * y) - 1, (143305 * y * y) + 1), ted379_field.p), y};
}

TEST_CASE("Ted379's generator follows from its rule") {
  const TestCurve curve = edwards_curves()[2];
  CHECK(curve.times(ted379_point(2), 8) == curve.generator);
}

// The points of small order, as the multiples of one.
std::vector<Affine> small_points(const TestCurve& curve) {
  if (curve.name == "P-521") return {};
  if (curve.name == "K-571") return {{0, 1}, {1, 0}, {1, 1}};
  const Affine first = curve.name == "Ted379" ? curve.times(ted379_point(12), curve.order) : Affine{1, 0};
  std::vector<Affine> points{first};
  while (points.back() != Affine{0, 1} && points.size() < 9) points.push_back(curve.add(points.back(), first));
  REQUIRE(std::ssize(points) == curve.cofactor);
  return points;
}

TEST_CASE("a point of small order is refused, and adding one to a peer's point changes no secret") {
  for (const TestCurve& curve : all_curves()) {
    const Bytes key = curve.scalar(Operands(1).random(200));
    const Subject& subject = curve.subjects[0];
    const Bytes secret = subject.shared_secret(key, curve.generator.encoded(curve.length)).bytes;
    CAPTURE(curve.name);
    CHECK(subject.shared_secret(key, {0}).error == Error::point_of_small_order);
    for (const Affine& point : small_points(curve)) {
      CHECK(subject.shared_secret(key, point.encoded(curve.length)).error == Error::point_of_small_order);
      CHECK(subject.shared_secret(key, curve.add(curve.generator, point).encoded(curve.length)).bytes == secret);
    }
  }
}

TEST_CASE("a bad scalar or point gets an error that names the cause") {
  const Big moduli[] = {power_of_two(256) - 189, power_of_two(384) - 317, ted379_field.p, power_of_two(521) - 1,
                        power_of_two(571)};
  const Big* modulus = moduli;
  for (const TestCurve& curve : all_curves()) {
    CAPTURE(curve.name);
    const Subject& subject = curve.subjects[0];
    const auto& [x, y] = curve.generator;
    const Bytes good = curve.generator.encoded(curve.length);
    const auto check_scalar = [&](const Bytes& key, Error error) {
      CHECK(subject.public_key(key).error == error);
      CHECK(subject.shared_secret(key, good).error == error);
    };
    for (const std::size_t length : {std::size_t{0}, curve.length - 1, curve.length + 1}) {
      check_scalar(Bytes(length, 1), Error::wrong_scalar_length);
    }
    const Big all_ones = power_of_two(8 * curve.length) - 1;
    for (const Big& k : {Big(0), curve.order, curve.order + 1, all_ones})
      check_scalar(curve.scalar(k), Error::scalar_out_of_range);

    const auto error_of = [&](Bytes peer, std::size_t size = 0, int first = 4) {
      peer[0] = static_cast<std::uint8_t>(first);
      if (size != 0) peer.resize(size);
      return subject.shared_secret(curve.scalar(5), peer).error;
    };
    CHECK(subject.shared_secret(curve.scalar(5), {}).error == Error::wrong_point_length);
    for (const std::size_t size : {std::size_t{1}, curve.length + 1, good.size() - 1, good.size() + 1}) {
      CHECK(error_of(good, size) == Error::wrong_point_length);
    }
    CHECK(error_of(good, curve.length + 1, 2) == Error::unsupported_point_format);
    CHECK(error_of(good, 0, 6) == Error::unsupported_point_format);
    for (const Affine& point :
         {Affine{*modulus, y}, Affine{x, *modulus}, Affine{*modulus + 1, 0}, Affine{x, all_ones}}) {
      CHECK(error_of(point.encoded(curve.length)) == Error::coordinate_out_of_range);
    }
    for (const Affine& point : {Affine{x ^ 1, y}, Affine{x, y ^ 1}, Affine{0, 0}, Affine{*modulus - 1, y}}) {
      CHECK(error_of(point.encoded(curve.length)) == Error::point_not_on_curve);
    }
    ++modulus;
  }
}

TEMPLATE_TEST_CASE("generated pairs agree, and a bad source is refused", "", P521, K571, Nums256, Nums384, Ted379) {
  const Source rng = seeded(1);
  const auto ours = TestType::generate(rng).value();
  const auto theirs = TestType::generate(rng).value();
  CHECK(TestType::public_key(ours.private_key).value() == ours.public_key);
  CHECK(ours.public_key != theirs.public_key);
  const auto secret = TestType::shared_secret(ours.private_key, theirs.public_key).value();
  CHECK(secret.size() == ours.private_key.size());
  CHECK(!!(secret == TestType::shared_secret(theirs.private_key, ours.public_key).value()));
  for (const Source& source : {failing(), filling_nothing(), cycling({0x55})}) {
    CHECK(TestType::generate(source).error() == Error::random_failed);
  }
}

TEST_CASE("a draw that is out of range is thrown away whole, and a source that gives no other is refused") {
  Bytes in_range = Operands(1).bytes(32);
  in_range[0] = 0x3F;
  Bytes script = Operands(2).bytes(32);
  script[0] = 0x7F;
  const Source only_large = cycling(script);
  script.insert(script.end(), in_range.begin(), in_range.end());
  script[32] |= 0x80U;  // above the order's length, and so dropped
  const Source rng = replaying(script);
  const auto pair = Nums256::generate(rng).value();
  CHECK(Bytes(pair.private_key.begin(), pair.private_key.end()) == in_range);
  CHECK(Nums256::generate(only_large).error() == Error::random_failed);
}

}  // namespace
}  // namespace mpkara::test::THIS_FILE
