// What the fuzz targets share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <iterator>
#include <span>
#include <vector>

namespace mpkara::test::fuzz {

using Bytes = std::vector<std::uint8_t>;
using View = std::span<const std::uint8_t>;

// On an abort, libFuzzer saves the input.
inline void expect(bool holds, const char* property, const char* where = "") {
  if (holds) return;
  std::fprintf(stderr, "broken property: %s %s\n", property, where);
  std::abort();
}

// On the heap and with no spare room, so that ASan sees an access one byte past the end.
template <class Range>
Bytes copy_of(const Range& range) {
  return Bytes(std::data(range), std::data(range) + std::size(range));
}

// Deals out the fuzzer's input, and zeros after its end.
class Choices {
 public:
  explicit Choices(View input) : rest_(input) {}

  std::uint8_t byte() {
    if (rest_.empty()) return 0;
    const std::uint8_t first = rest_[0];
    rest_ = rest_.subspan(1);
    return first;
  }

  Bytes bytes(std::size_t count) {
    Bytes taken(count);
    for (std::uint8_t& each : taken) each = byte();
    return taken;
  }

  [[nodiscard]] bool empty() const { return rest_.empty(); }

 private:
  View rest_;
};

}  // namespace mpkara::test::fuzz
