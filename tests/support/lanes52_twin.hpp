// The portable twin of Lanes52. Including this before any mpkara header makes Backend::x86_ifma run on it.
#pragma once

#include <cstddef>
#include <cstdint>

namespace mpkara::test {

// It has no branch on a lane's value, so that it also serves under Valgrind.
struct Lanes52Twin {
  struct Vector {
    std::uint64_t lane[8];

    friend Vector operator+(Vector a, Vector b) {
      return each([&](std::size_t i) { return a.lane[i] + b.lane[i]; });
    }
    friend Vector operator-(Vector a, Vector b) {
      return each([&](std::size_t i) { return a.lane[i] - b.lane[i]; });
    }
    friend Vector operator&(Vector a, Vector b) {
      return each([&](std::size_t i) { return a.lane[i] & b.lane[i]; });
    }
    friend Vector operator|(Vector a, Vector b) {
      return each([&](std::size_t i) { return a.lane[i] | b.lane[i]; });
    }
    friend Vector operator<<(Vector a, std::size_t bits) {
      return each([&](std::size_t i) { return a.lane[i] << bits; });
    }
    friend Vector operator>>(Vector a, std::size_t bits) {
      return each([&](std::size_t i) { return a.lane[i] >> bits; });
    }
  };

  template <class Lane>
  [[gnu::noinline]] static Vector each(const Lane& value) {
    Vector r{};
    for (std::size_t i = 0; i < 8; ++i) r.lane[i] = value(i);
    return r;
  }

  static Vector load(const std::uint64_t* p) { return repeat<8>(p); }
  static Vector load_once(const std::uint64_t* p) { return load(p); }
  static Vector in_register(Vector x) { return x; }
  static Vector splat(std::uint64_t word) { return repeat<1>(&word); }
  static void store(std::uint64_t* p, Vector x) { __builtin_memcpy(p, &x, sizeof x); }
  static void wipe_registers() {}

  template <std::size_t Count>
  static Vector repeat(const std::uint64_t* p) {
    return each([&](std::size_t i) { return p[i % Count]; });
  }
  template <std::size_t Count>
  static Vector repeat_lowest(Vector x) {
    return repeat<Count>(x.lane);
  }
  template <std::size_t Count>
  static Vector move_up(Vector x, Vector below) {
    return move_down<8 - Count>(x, below);
  }
  template <std::size_t Count>
  static Vector move_down(Vector above, Vector x) {
    return each([&](std::size_t i) { return (i + Count < 8 ? x : above).lane[(i + Count) % 8]; });
  }

  static Vector add_low(Vector x, Vector a, Vector b) {
    return each([&](std::size_t i) { return x.lane[i] + ((a.lane[i] * b.lane[i]) & low_bits(52)); });
  }
  static Vector add_high(Vector x, Vector a, Vector b) {
    return each([&](std::size_t i) {
      const std::uint64_t a0 = a.lane[i] & low_bits(26);
      const std::uint64_t a1 = (a.lane[i] >> 26U) & low_bits(26);
      const std::uint64_t b0 = b.lane[i] & low_bits(26);
      const std::uint64_t b1 = (b.lane[i] >> 26U) & low_bits(26);
      return x.lane[i] + (a1 * b1) + (((a0 * b1) + (a1 * b0) + ((a0 * b0) >> 26U)) >> 26U);
    });
  }

  // For lanes below 2^63.
  static std::uint8_t greater(Vector a, Vector b) {
    std::uint64_t mask = 0;
    for (std::size_t i = 0; i < 8; ++i) mask |= ((b.lane[i] - a.lane[i]) >> 63U) << i;
    return static_cast<std::uint8_t>(mask);
  }
  static std::uint8_t equal(Vector a, Vector b) { return static_cast<std::uint8_t>(~(greater(a, b) | greater(b, a))); }
  static Vector add_where(std::uint8_t mask, Vector x, Vector y) { return x + (y & ones_where(mask)); }
  static Vector ones_if_equal(Vector a, Vector b) { return ones_where(equal(a, b)); }

 private:
  static constexpr std::uint64_t low_bits(unsigned count) { return (std::uint64_t{1} << count) - 1; }
  static Vector ones_where(std::uint64_t mask) {
    return each([&](std::size_t i) { return 0 - ((mask >> i) & 1U); });
  }
};

}  // namespace mpkara::test

#define MPKARA_DETAIL_LANES52 ::mpkara::test::Lanes52Twin
