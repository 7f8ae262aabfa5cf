// The negacyclic number-theoretic transform. On one lane this is the slides' Algorithm 12, with its twiddle factors
// from a table; on more, it is Algorithms 13 and 14.
//
// The slides run the first layers one word at a time, since a pair then lies within a vector. But before the bit
// reversal those pairs are far apart. So here the first layers come before it, across whole vectors, and the reversal
// is a transposition. The result is the same on any number of lanes: word j is the value at the root's power 2j + 1.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "../base/config.hpp"
#include "../base/flash.hpp"
#include "roots.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

template <class Word, std::size_t N, std::uint32_t Q, std::uint32_t One, bool Inverse>
MPKARA_IN_FLASH inline constexpr std::array<Word, N> twiddles = twiddle_table<Word, N, Q>(One, Inverse);

// Entry i is i with the order of its bits reversed.
template <std::size_t Count>
MPKARA_IN_FLASH inline constexpr auto bit_reversal = [] {
  std::array<std::uint16_t, Count> table{};
  for (std::size_t i = 1; i < Count; ++i) table[i] = static_cast<std::uint16_t>((table[i / 2] + (i % 2 * Count)) / 2);
  return table;
}();

// Field has TinyMontgomery's interface. Transformed values are below 2Q, and coefficients come out below Q.
// Inside, Harvey's butterflies keep values below 4Q going forward, and below 2Q going back.
template <std::size_t N, class Field>
class Ntt {
  using Lanes = typename Field::Lanes;
  using Vector = typename Lanes::Vector;

  static constexpr std::size_t L = Lanes::size;
  static constexpr std::size_t squares = N / (L * L);  // of L vectors, which are transposed together
  static constexpr std::uint32_t Q = Field::q;
  static_assert(squares != 0);

 public:
  using Word = typename Lanes::Word;

  MPKARA_NOINLINE static void forward(Word* MPKARA_RESTRICT r, const std::uint32_t* coefficients) {
    const Word* const factors = within_reach<twiddles<Word, N, Q, Field::one, false>>().data();
    const std::uint16_t* const reversed = within_reach<bit_reversal<squares>>().data();
    for (std::size_t square = 0; square < squares; ++square) {
      Vector v[L];
      MPKARA_UNROLL(16) for (std::size_t i = 0; i < L; ++i) v[i] = Field::enter(coefficients + row(i, square));
      first_layers<false>(v, factors);
      transpose(v);
      MPKARA_UNROLL(16)
      for (std::size_t i = 0; i < L; ++i) Lanes::store(r + row(i, from_flash(reversed[square])), v[i]);
    }
    for (std::size_t half = L; half < N / 2; half *= 2) layer<false, false>(r, factors, half);
    layer<false, true>(r, factors, N / 2);
  }

  // It destroys `a`.
  MPKARA_NOINLINE static void inverse(std::uint32_t* MPKARA_RESTRICT coefficients, Word* a) {
    constexpr Word one_over_n = small_power(N, Q - 2, Q);
    const Word* const factors = within_reach<twiddles<Word, N, Q, Field::one, true>>().data();
    const std::uint16_t* const reversed = within_reach<bit_reversal<squares>>().data();
    for (std::size_t half = N / 2; half >= L; half /= 2) layer<true, false>(a, factors, half);
    for (std::size_t square = 0; square < squares; ++square) {
      Vector v[L];
      MPKARA_UNROLL(16)
      for (std::size_t i = 0; i < L; ++i) v[i] = Lanes::load(a + row(i, from_flash(reversed[square])));
      transpose(v);
      first_layers<true>(v, factors);
      MPKARA_UNROLL(16) for (std::size_t i = 0; i < L; ++i) leave(coefficients + row(i, square), v[i], one_over_n);
    }
  }

  // Word by word. r may be a or b.
  MPKARA_NOINLINE static void multiply(Word* r, const Word* a, const Word* b) {
    for (std::size_t i = 0; i < N; i += L) Lanes::store(r + i, Field::multiply(Lanes::load(a + i), Lanes::load(b + i)));
  }

  template <bool Subtract>
  MPKARA_NOINLINE static void add(Word* r, const Word* a, const Word* b) {
    for (std::size_t i = 0; i < N; i += L) Lanes::store(r + i, sum<Subtract>(Lanes::load(a + i), Lanes::load(b + i)));
  }

  // Likewise on coefficients, which may be any 32-bit numbers.
  template <bool Subtract>
  MPKARA_NOINLINE static void add_coefficients(std::uint32_t* r, const std::uint32_t* a, const std::uint32_t* b) {
    for (std::size_t i = 0; i < N; i += L) {
      leave(r + i, sum<Subtract>(below_2q(Field::enter(a + i)), below_2q(Field::enter(b + i))), 1);
    }
  }

 private:
  // Where vector i of a square starts. Taking the rows in reversed order reverses the lanes of their transposition.
  MPKARA_INLINE static std::size_t row(std::size_t i, std::size_t square) {
    return L == 1 ? square : ((from_flash(bit_reversal<L>[i]) * squares) + square) * L;
  }

  // Where flash is apart from RAM, there is one lane.
  MPKARA_INLINE static Vector load_factors(const Word* p) {
    if constexpr (L == 1) {
      return Lanes::splat(from_flash(*p));
    } else {
      return Lanes::load(p);
    }
  }

  MPKARA_INLINE static Vector below_2q(Vector x) { return Lanes::subtract_if_fits(x, Lanes::splat(2 * Q)); }

  template <bool Subtract>
  MPKARA_INLINE static Vector sum(Vector x, Vector y) {
    return below_2q(Subtract ? x + Lanes::splat(2 * Q) - y : x + y);
  }

  MPKARA_INLINE static void leave(std::uint32_t* p, Vector x, Word factor) {
    Lanes::store_wide(
        p, Lanes::subtract_if_fits(Field::twiddle(x, Lanes::splat(factor)) + Lanes::splat(Q), Lanes::splat(Q)));
  }

  template <bool Inverse>
  MPKARA_INLINE static void butterfly(Vector& x, Vector& y, Vector factor) {
    if constexpr (Inverse) {
      const Vector difference = x + Lanes::splat(2 * Q) - y;
      x = below_2q(x + y);
      y = Field::twiddle(difference, factor) + Lanes::splat(Q);
    } else {
      const Vector u = below_2q(x) + Lanes::splat(Q);
      const Vector v = Field::twiddle(y, factor);
      x = u + v;
      y = u - v;
    }
  }

  template <bool Inverse, bool Last>
  MPKARA_INLINE static void layer(Word* a, const Word* factors, std::size_t half) {
    for (std::size_t j = 0; j < half; j += L) {
      const Vector factor = load_factors(factors + half + j);
      for (std::size_t k = j; k < N; k += 2 * half) {
        // The barrier keeps ARM's compilers from passing the address on through each store, which the next load awaits.
        Word* const p = a + (L == 1 ? k : value_barrier(k));
        Vector x = Lanes::load(p);
        Vector y = Lanes::load(p + half);
        butterfly<Inverse>(x, y, factor);
        Lanes::store(p, Last ? below_2q(x) : x);
        Lanes::store(p + half, Last ? below_2q(y) : y);
      }
    }
  }

  template <bool Inverse, std::size_t Done = 1>
  MPKARA_INLINE static void first_layers(Vector (&v)[L], const Word* factors) {
    if constexpr (Done < L) {
      constexpr std::size_t half = Inverse ? L / (2 * Done) : Done;
      MPKARA_UNROLL(16) for (std::size_t i = 0; i < L; ++i) {
        if ((i & half) == 0) butterfly<Inverse>(v[i], v[i + half], Lanes::splat(factors[half + (i % half)]));
      }
      first_layers<Inverse, 2 * Done>(v, factors);
    }
  }

  template <std::size_t Done = 1>
  MPKARA_INLINE static void transpose(Vector (&v)[L]) {
    if constexpr (Done < L) {
      constexpr std::size_t half = L / (2 * Done);
      MPKARA_UNROLL(16) for (std::size_t i = 0; i < L; ++i) {
        if ((i & half) == 0) Lanes::zip(v[i], v[i + half]);
      }
      transpose<2 * Done>(v);
    }
  }
};

}  // namespace mpkara::detail::inline MPKARA_ABI
