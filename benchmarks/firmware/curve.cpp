// Key agreement on the curve that the macro CURVE names, for scripts/curve_costs, which links this file twice.
#include <cstdint>
#include <mpkara/edwards.hpp>
#include <mpkara/k571.hpp>
#include <mpkara/p521.hpp>
#include <new>
#include <span>

#include "harness.hpp"

namespace {

using namespace mpkara;
using Curve = CURVE;

constexpr std::size_t length = sizeof(Curve::PublicKey) / 2;

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): outside the stack that is measured
Storage<Result<Curve::PublicKey>> found_key;
Storage<Result<Curve::Secret>> secret;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

}  // namespace

extern "C" std::uint32_t find_key(const std::uint8_t* key, const std::uint8_t* /*peer*/) {
  return status_of(*new (found_key.bytes) auto(Curve::public_key<TUNING>(std::span(key, length))));
}

extern "C" std::uint32_t agree(const std::uint8_t* key, const std::uint8_t* peer) {
  return status_of(*new (secret.bytes) auto(
      Curve::shared_secret<TUNING>(std::span(key, length), std::span(peer, (2 * length) + 1))));
}

int main() {
  seed_bytes(1);
  const auto ours = Curve::generate<TUNING>(seeded_source);
  const auto theirs = Curve::generate<TUNING>(seeded_source);
  measure("public", find_key, ours->private_key.data(), nullptr);
  measure("shared", agree, ours->private_key.data(), theirs->public_key.data());
  report("ours", *secret.get());
  agree(theirs->private_key.data(), found_key.get()->data());
  report("theirs", *secret.get());
}
