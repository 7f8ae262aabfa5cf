// A cursor over binary input.
#pragma once

#include <cstddef>
#include <cstdint>

#include "../base/byte_view.hpp"
#include "../base/config.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// Like every source, it does not know its end: whoever holds it also holds a count of the bytes that remain.
class RawSource {
 public:
  constexpr RawSource() = default;
  constexpr explicit RawSource(ByteView bytes) : at_(bytes.data()) {}

  constexpr std::uint8_t next() { return *at_++; }
  constexpr void skip(std::size_t count) { at_ += count; }

 private:
  const std::uint8_t* at_ = nullptr;
};

}  // namespace mpkara::detail::inline MPKARA_ABI
