// Splits DER into elements. It shares no code with the library's reader, and checks only that the lengths fit.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "fuzz/property.hpp"

namespace mpkara::test::fuzz {

struct Element {
  std::uint8_t tag;
  View content, whole;
};

// Stops before the first element that does not fit.
inline std::vector<Element> elements_of(View der) {
  std::vector<Element> elements;
  while (der.size() >= 2) {
    const std::size_t header = der[1] < 0x80 ? 2 : 2U + (der[1] & 0x7FU);
    if (header > der.size()) break;
    std::size_t size = der[1] < 0x80 ? der[1] : 0;
    for (std::size_t i = 2; i < header && size <= der.size(); ++i) size = (256 * size) + der[i];
    if (size > der.size() - header) break;
    elements.push_back({der[0], der.subspan(header, size), der.first(header + size)});
    der = der.subspan(header + size);
  }
  return elements;
}

}  // namespace mpkara::test::fuzz
