// A limb that counts its operations, for running the library's own code against the papers' tables.
#pragma once

#include <cstddef>
#include <mpkara/detail/base/word.hpp>

namespace mpkara::test {

struct WordCounts {
  std::size_t products = 0;   // full ones, and the low ones that give quotient words
  std::size_t additions = 0;  // those that pass on a carry; a multiply-add has two
  bool operator==(const WordCounts&) const = default;
};

inline WordCounts word_counts;

template <class Base = detail::Limb>
struct [[gnu::may_alias]] Counted {
  Base value = 0;

  Counted() = default;
  Counted(detail::Wide<Base> wide) : value(static_cast<Base>(wide)) {}
  operator Base() const { return value; }

  template <class Other>
  friend Counted operator*(Other a, Counted b) {
    ++word_counts.products;
    return static_cast<Base>(a) * b.value;
  }

  friend Counted multiply_add(Counted a, Counted b, Counted addend, Counted& carry) {
    ++word_counts.products;
    word_counts.additions += 2;
    return detail::multiply_add(a.value, b.value, addend.value, carry.value);
  }

  friend Counted add_with_carry(Counted a, Counted b, Counted& carry) {
    ++word_counts.additions;
    return detail::add_with_carry(a.value, b.value, carry.value);
  }

  friend Counted subtract_with_borrow(Counted a, Counted b, Counted& borrow) {
    ++word_counts.additions;
    return detail::subtract_with_borrow(a.value, b.value, borrow.value);
  }
};

WordCounts count_words(const auto& work) {
  word_counts = {};
  work();
  return word_counts;
}

}  // namespace mpkara::test
