// x86_kernels adx|ifma: an x86 back end agrees with the portable one, under flags that leave assembly few registers.
#include <mpkara/montgomery.hpp>

#include <array>
#include <cstdint>
#include <cstdio>
#include <random>
#include <string_view>

namespace {

using namespace mpkara;
using Number = Uint<1024>;

struct Results {
  Uint<2048> product, square;
  Number modular_product, modular_square, power;

  bool operator==(const Results&) const = default;
};

template <Backend Named>
Results results_of(const Number& a, const Number& b, const Number& modulus) {
  constexpr Tuning tuning{.backend = Named};
  const auto ring = Montgomery<1024, tuning>::create(modulus).value();
  const auto x = ring.to_residue(a);
  return {mul<tuning>(a, b), sqr<tuning>(a), ring.to_uint(ring.mul(x, ring.to_residue(b))), ring.to_uint(ring.sqr(x)),
          ring.pow(a, b)};
}

template <Backend Named>
bool agrees_with_portable() {
  if (!available(Named)) {
    std::puts("SKIPPED: this CPU lacks the back end, so it was only built");
    return true;
  }
  std::mt19937 generator(1);
  const auto odd_number = [&] {
    std::array<std::uint8_t, 128> bytes{};
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(generator());
    bytes.back() |= 1U;
    return Number::from_bytes(bytes).value();
  };
  const auto agrees = [](const Number& a, const Number& b, const Number& modulus) {
    return results_of<Named>(a, b, modulus) == results_of<Backend::portable>(a, b, modulus);
  };
  const Number ones = Number(0) - Number(1);
  const std::array random{odd_number(), odd_number(), odd_number()};
  return agrees(random[0], random[1], random[2]) && agrees(ones, ones, ones - Number(2));
}

}  // namespace

int main(int /*argc*/, char** argv) {
  const bool adx = std::string_view(argv[1]) == "adx";
  return (adx ? agrees_with_portable<Backend::x86_adx>() : agrees_with_portable<Backend::x86_ifma>()) ? 0 : 1;
}
