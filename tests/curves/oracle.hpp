// Plain affine arithmetic on the oracle's integers, which shares no formula with the library.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "support/oracle.hpp"

namespace mpkara::test {

inline Big from_hex(std::string_view digits) { return Big("0x" + std::string(digits)); }

struct Affine {
  Big x, y;

  bool operator==(const Affine&) const = default;

  [[nodiscard]] Bytes encoded(std::size_t length) const {
    return bytes_of((((Big(4) << (8 * length)) | x) << (8 * length)) | y);
  }

  static Affine decoded(const Bytes& bytes) {
    const std::size_t length = bytes.size() / 2;
    return {big_from_bytes({bytes.data() + 1, length}), big_from_bytes({bytes.data() + 1 + length, length})};
  }
};

struct PrimeField {
  Big p;

  [[nodiscard]] Big reduce(const Big& x) const { return ((x % p) + p) % p; }
  [[nodiscard]] Big divide(const Big& x, const Big& y) const { return reduce(x * inverse_modulo(reduce(y), p)); }
};

// Polynomials over GF(2) modulo K-571's, a bit at a time.
struct BinaryField {
  Big f = power_of_two(571) | 0x425;

  [[nodiscard]] Big reduce(Big x) const {
    while (bit_length(x) > 571) x = x ^ (f << (bit_length(x) - 572));
    return x;
  }

  [[nodiscard]] Big multiply(const Big& x, const Big& y) const {
    Big product;
    for (std::size_t i = 0; i < bit_length(y); ++i) {
      if (((y >> i) & 1) == 1) product = product ^ (x << i);
    }
    return reduce(product);
  }

  // Euclid's algorithm. Invariant: u = gy / x, and v = hy / x.
  [[nodiscard]] Big divide(const Big& x, const Big& y) const {
    Big u = y, v = f, g = x, h;  // NOLINT(readability-isolate-declaration)
    while (u != 1) {
      if (bit_length(u) < bit_length(v)) std::swap(u, v), std::swap(g, h);
      const std::size_t shift = bit_length(u) - bit_length(v);
      u = u ^ (v << shift);
      g = g ^ (h << shift);
    }
    return reduce(g);
  }
};

// For points that are not each other's negatives.
struct WeierstrassOracle : PrimeField {
  [[nodiscard]] Affine add(const Affine& a, const Affine& b) const {
    const Big slope = a == b ? divide((3 * a.x * a.x) - 3, 2 * a.y) : divide(b.y - a.y, b.x - a.x);
    const Big x = reduce((slope * slope) - a.x - b.x);
    return {x, reduce((slope * (a.x - x)) - a.y)};
  }
  [[nodiscard]] Affine negate(const Affine& a) const { return {a.x, reduce(0 - a.y)}; }
};

// Likewise.
struct KoblitzOracle : BinaryField {
  [[nodiscard]] Affine add(const Affine& a, const Affine& b) const {
    const Big slope = a == b ? a.x ^ divide(a.y, a.x) : divide(a.y ^ b.y, a.x ^ b.x);
    const Big x = multiply(slope, slope) ^ slope ^ a.x ^ b.x;
    return {x, multiply(slope, a.x ^ x) ^ x ^ a.y};
  }
  [[nodiscard]] static Affine negate(const Affine& a) { return {a.x, a.x ^ a.y}; }
};

struct EdwardsOracle : PrimeField {
  int a, d;

  [[nodiscard]] Affine add(const Affine& s, const Affine& t) const {
    const Big cross = reduce(d * s.x * t.x * s.y * t.y);
    const Big inverse = divide(1, 1 - (cross * cross));
    return {reduce(((s.x * t.y) + (s.y * t.x)) * (1 - cross) * inverse),
            reduce(((s.y * t.y) - (a * s.x * t.x)) * (1 + cross) * inverse)};
  }
  [[nodiscard]] Affine negate(const Affine& s) const { return {reduce(0 - s.x), s.y}; }
};

// k is at least 1.
template <class Oracle>
Affine multiple(const Oracle& curve, const Affine& p, const Big& k) {
  Affine sum = p;
  for (std::size_t bit = bit_length(k) - 1; bit-- > 0;) {
    sum = curve.add(sum, sum);
    if (((k >> bit) & 1) == 1) sum = curve.add(sum, p);
  }
  return sum;
}

}  // namespace mpkara::test
