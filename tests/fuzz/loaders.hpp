// Runs the public loaders on one input, and checks every key that comes out.
#pragma once

#include <mpkara/result.hpp>
#include <string_view>

#include "fuzz/property.hpp"

namespace mpkara::test::fuzz {

// An error, or the key as to_der() saves it.
struct Loaded {
  Error error = Error::none;
  Bytes saved{};
  Bytes saved_public{};

  bool operator==(const Loaded&) const = default;
};

// Whatever loads must save and load again as the same key, and must compute what GMP computes. A private key may
// report an error instead, since loading does not test its primes.
Loaded load_public(View der);
Loaded load_public(std::string_view pem);
Loaded load_any_public(View der);
Loaded load_any_public(std::string_view pem);
Loaded load_private(View der);
Loaded load_private(std::string_view pem);

}  // namespace mpkara::test::fuzz
