// What the manual's statements take for granted.
#pragma once

#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "../support/pem_keys.hpp"

namespace context {

inline constexpr std::string_view pem = mpkara::test::pem_2048;
inline constexpr std::string_view message = "hello";

inline void fail(const char* reason) {
  std::puts(reason);
  std::exit(1);
}

}  // namespace context
