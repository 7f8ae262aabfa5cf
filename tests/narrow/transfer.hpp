// Reading an operation's inputs, and writing its result.
#pragma once

#include <cstddef>
#include <cstdint>
#include <mpkara/detail/base/key_pair.hpp>
#include <mpkara/polynomial.hpp>
#include <mpkara/uint.hpp>
#include <span>
#include <string_view>

#include "board.hpp"

namespace narrow {

using namespace mpkara;

inline std::uint32_t read_number(std::size_t bytes) {
  std::uint32_t number = 0;
  while (bytes-- != 0) number = (number << 8U) | board::read_byte();
  return number;
}

// Comes after its length.
template <std::size_t Capacity>
class Bytes {
 public:
  Bytes() : size_(static_cast<std::size_t>(read_number(2))) {
    if (size_ > Capacity) __builtin_trap();
    for (std::size_t i = 0; i < size_; ++i) bytes_[i] = board::read_byte();
  }

  [[nodiscard]] const std::uint8_t* data() const { return bytes_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::string_view text() const { return {reinterpret_cast<const char*>(bytes_), size_}; }

 private:
  std::size_t size_;
  std::uint8_t bytes_[Capacity];
};

template <std::size_t Bits>
[[gnu::noinline]] Uint<Bits> read_uint() {
  return Uint<Bits>::from_bytes(Bytes<(Bits + 7) / 8>()).value();
}

template <std::size_t N, std::uint32_t Q>
Polynomial<N, Q> read_polynomial() {
  Polynomial<N, Q> polynomial;
  for (std::uint32_t& coefficient : polynomial.coefficients) coefficient = read_number(4);
  return polynomial;
}

// The same bytes on every CPU. Its state is a secret, so it stays off the stack.
struct Source {
  static inline std::uint32_t state;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

  Source() { state = read_number(4); }

  [[gnu::noinline]] bool operator()(std::span<std::uint8_t> bytes) const {
    for (std::uint8_t& byte : bytes) {
      state ^= state << 13U;
      state ^= state >> 17U;
      state ^= state << 5U;
      byte = static_cast<std::uint8_t>(state);
    }
    return true;
  }
};

inline void write(bool answer) { board::write_byte(answer ? 1 : 0); }

template <class Range>
  requires requires(const Range& range) { detail::ByteView(range); }
void write(const Range& range) {
  for (const std::uint8_t byte : detail::ByteView(range)) board::write_byte(byte);
}

template <std::size_t Bits>
void write(const Uint<Bits>& number) {
  write(number.to_bytes());
}

template <std::size_t N, std::uint32_t Q>
void write(const Polynomial<N, Q>& polynomial) {
  for (const std::uint32_t coefficient : polynomial.coefficients) {
    for (int shift = 24; shift >= 0; shift -= 8) board::write_byte(static_cast<std::uint8_t>(coefficient >> shift));
  }
}

template <class Private, class Public>
void write(const detail::held::KeyPair<Private, Public>& pair) {
  write(pair.private_key);
  write(pair.public_key);
}

// The error's number, and then the value if there is one.
inline void write(const Result<void>& result) { board::write_byte(static_cast<std::uint8_t>(result.error())); }

template <class T>
void write(const Result<T>& result) {
  write(Result<void>(result.error()));
  if (!result) return;
  if constexpr (requires { result->to_der(); }) {
    write(result->to_der());
  } else {
    write(*result);
  }
}

}  // namespace narrow
