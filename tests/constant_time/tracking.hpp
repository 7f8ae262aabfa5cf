// Secret tracking: Valgrind treats poisoned bytes as uninitialised, and so reports any branch or address that depends
// on them. Include this before any mpkara header.
#pragma once

#include <valgrind/memcheck.h>

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace mpkara::test {

inline void poison(const void* bytes, std::size_t size) { static_cast<void>(VALGRIND_MAKE_MEM_UNDEFINED(bytes, size)); }
inline void unpoison(const void* bytes, std::size_t size) { static_cast<void>(VALGRIND_MAKE_MEM_DEFINED(bytes, size)); }

template <class T>
T poisoned(T value) {
  poison(&value, sizeof value);
  return value;
}

template <class T>
T revealed(T value) {
  unpoison(&value, sizeof value);
  return value;
}

inline void expect(bool condition, const char* what) {
  if (condition) return;
  static_cast<void>(std::fprintf(stderr, "wrong result: %s\n", what));
  std::abort();
}

// The control: with --leak, a byte that was computed from the secrets is used as an address.
inline void leak_if_asked(int argc, char** argv, unsigned char secret) {
  static volatile unsigned char table[256];
  if (argc > 1 && std::string_view(argv[1]) == "--leak") table[secret] = table[0];
}

}  // namespace mpkara::test

#define MPKARA_DETAIL_DECLASSIFY(why, bytes, size) ::mpkara::test::unpoison(bytes, size)
