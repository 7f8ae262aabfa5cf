// What key agreement leaves on the stack, what it does after a fault, and when it calls the hook.
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <new>

#include "subjects.hpp"
#include "support/catch.hpp"
#include "support/random_sources.hpp"
#include "support/stack.hpp"

namespace mpkara::test::THIS_FILE {
namespace {

// Results are built in place, since a temporary would be on the stack.
template <class Curve, Tuning T = Tuning{}>
void check_stack() {
  const auto peer = Curve::template generate<T>(seeded(1)).value().public_key;
  alignas(64) std::array<std::byte, 512> room{};
  typename Curve::Secret key;
  Bytes draw;
  const auto source = [&](std::span<std::uint8_t> bytes) {
    std::copy(draw.end() - std::ssize(bytes), draw.end(), bytes.begin());
    return true;
  };
  const std::function<void()> actions[] = {
      [&] { new (room.data()) auto(Curve::template generate<T>(source)); },
      [&] { new (room.data()) auto(Curve::template public_key<T>(key)); },
      [&] { new (room.data()) auto(Curve::template shared_secret<T>(key, peer)); }};
  draw.reserve(peer.size());
  for (const auto& action : actions) {
    Bytes left[2];
    for (std::size_t i = 0; i < 2; ++i) {
      key = Curve::template generate<T>(seeded(2 + i)).value().private_key;
      draw.assign(key.begin(), key.end());
      left[i] = stack_after(action);
    }
    CAPTURE(peer.size(), &action - actions);
    CHECK(left[0].size() <= 16384);
    CHECK(!!(left[0] == left[1]));
  }
}

TEST_CASE("key agreement keeps to 16 KiB of stack, and what it leaves there does not depend on the key") {
  check_stack<P521>();
  check_stack<P521, Tuning{.backend = Backend::portable, .prefer = Prefer::size}>();
  check_stack<K571>();
  check_stack<K571, Tuning{.backend = Backend::portable, .prefer = Prefer::size}>();
  check_stack<Nums256>();
  check_stack<Nums384>();
  check_stack<Ted379, Tuning{.exponentiation = Exponentiation::ladder}>();
}

int products_left = -1;

// One product comes out as zero, as after a glitch.
template <class F>
struct Glitching : F {
  static void multiply(typename F::Element& r, const typename F::Element& a, const typename F::Element& b) {
    F::multiply(r, a, b);
    if (products_left-- == 0) r = {};
  }
};

// Tries each product of one turn of the loop, which lies `from_end` products before the end.
template <class Parameters, class Curve>
void check_faults(const Affine& generator, std::initializer_list<int> from_end) {
  detail::Scalar<Parameters> k;
  REQUIRE(detail::check_scalar<Parameters>(k, bytes_of(Operands(1).random(250), Parameters::bytes)) == Error::none);
  const Bytes peer = generator.encoded(Parameters::bytes);
  const auto secret = [&](int faulty_product) {
    typename Curve::Point p;
    REQUIRE(detail::read_peer<Curve>(p, peer, Parameters::bytes) == Error::none);
    products_left = faulty_product;
    Curve::multiply(p, k.limbs);
    Bytes x(Parameters::bytes);
    const Error error = detail::release<Curve>(x.data(), p, x.size(), 1);
    REQUIRE((error == Error::none || (error == Error::fault_detected && x == Bytes(x.size()))));
    return Answer{error, x};
  };
  const Bytes right = secret(-1).bytes;
  const int products = -1 - products_left;
  int errors = 0;
  for (const int distance : from_end) {
    for (int product = 0; product < 12; ++product) {
      const Answer answer = secret(products - distance + product);
      CAPTURE(peer.size(), distance, product);
      CHECK((answer.error != Error::none || answer.bytes == right));
      errors += answer.error != Error::none ? 1 : 0;
    }
  }
  products_left = -1;
  CHECK(errors >= 8);
}

TEST_CASE("a product that a fault clears gives an error and no bytes, or the right secret") {
  using namespace detail;
  check_faults<P521Parameters, P521Curve<Glitching<PseudoMersenne<521, 1>>, 5, 3>>(p521_curve().generator, {35, 500});
  check_faults<Nums256Parameters, EdwardsCurve<Nums256Parameters, Glitching<PseudoMersenne<256, 189>>, 0>>(
      edwards_curves()[0].generator, {300});
}

std::size_t hook_calls = 0;
void count_call() { ++hook_calls; }

TEST_CASE("the hook is called for each bit of the scalar, as often for any scalar, and changes no result") {
  constexpr Tuning hooked{.hook = calling<count_call>};
  std::size_t calls[2]{};
  for (std::size_t i = 0; i < 2; ++i) {
    const Bytes key = bytes_of(i == 0 ? Big(1) : Operands(1).random(250), 32);
    CHECK(Nums256::public_key<hooked>(key).value() == Nums256::public_key(key).value());
    calls[i] = std::exchange(hook_calls, 0);
  }
  CHECK(calls[0] >= 256);
  CHECK(calls[0] == calls[1]);
}

}  // namespace
}  // namespace mpkara::test::THIS_FILE
