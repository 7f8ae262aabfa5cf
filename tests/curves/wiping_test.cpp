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

// The field squares wrongly at one call, as after a glitch.
struct GlitchingField : detail::PseudoMersenne<256, 189> {
  static inline int calls_left = -1;

  static void square(Element& r, const Element& a) {
    PseudoMersenne::square(r, a);
    if (calls_left-- == 0) r.limbs[1] ^= 4U;
  }
};

TEST_CASE("a fault in the field gives an error, and no bytes") {
  using Parameters = detail::Nums256Parameters;
  using Curve = detail::EdwardsCurve<Parameters, GlitchingField, 5>;
  const detail::Scalar<Parameters> k{{12345}};
  for (const int call : {-1, 0, 100, 700, 1000}) {
    GlitchingField::calls_left = call;
    Curve::Point p;
    std::array<std::uint8_t, 32> x{};
    detail::multiply_generator<Parameters, Curve>(p, k.limbs);
    CAPTURE(call);
    CHECK(detail::release<Curve>(x.data(), p, x.size(), 1) == (call < 0 ? Error::none : Error::fault_detected));
    CHECK((x == decltype(x){}) == (call >= 0));
  }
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
