// A Montgomery product by the strips of kernel/strips.hpp, one row in each turn that RowProduct gives.
#pragma once

#include <cstddef>

#include "../../base/bound.hpp"
#include "../../base/config.hpp"
#include "../../base/word.hpp"
#include "../../kernel/strips.hpp"
#include "../../limbs/modular.hpp"
#include "../../ring/modulus.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// r = ab / R modulo m, below R, once product() or square() and then reduction() have had all their turns. t has room
// for 2N limbs, and r may be a or b.
template <class Rows>
struct StripTurns {
  static constexpr std::size_t N = 2 * strip_limbs;

  Limb* r;
  const Limb* a;
  const Limb* b;
  const Modulus* m;
  Limb* t;

  struct Product {
    Limb* t;
    const Limb* a;
    const Limb* b;
    Columns x{};

    template <std::size_t Turn>
    MPKARA_INLINE void turn() {
      constexpr std::size_t first = Turn / N * strip_limbs;
      constexpr std::size_t j = Turn % N;
      if constexpr (Turn < 2 * N) {
        Limb& word = t[first + j];
        word = Rows::template row < strip_limbs, first != 0 > (x, Rows::block(a + first), b[j], first != 0 ? word : 0);
      }
      if constexpr (j == N - 1) {
        x.store(t + first + N);
        x = {};
      }
    }
  };

  // The cross products take the rows 1 to 15 of the first strip, and 1 to 7 of the second.
  struct Square {
    Limb* t;
    const Limb* a;
    Columns x{};

    template <std::size_t Turn>
    MPKARA_INLINE void turn() {
      if constexpr (Turn == 0) {
        t[0] = 0;
      } else if constexpr (Turn < N) {
        t[Turn] = Rows::template row<(Turn < strip_limbs ? Turn : strip_limbs), false>(x, Rows::block(a), a[Turn], 0);
      } else if constexpr (Turn == N) {
        x.store(t + N);
        x = {};
      } else if constexpr (Turn < N + strip_limbs) {
        t[Turn] = Rows::template row<Turn - N, true>(x, Rows::block(a + strip_limbs), a[Turn - strip_limbs], t[Turn]);
      } else if constexpr (Turn == N + strip_limbs) {
        x.store(t + Turn);
        Rows::double_and_add_squares(t, a, N);
      }
    }
  };

  // It starts four turns late, so that it has work while the vector unit waits for its quotient digits.
  struct Reduction {
    Limb* r;
    Limb* t;
    const Limb* m;
    Limb inverse;
    Limb overflow = 0;
    Columns x{};

    template <std::size_t Turn>
    MPKARA_INLINE void turn() {
      if constexpr (Turn >= 4) row<(Turn - 4) % N>(t + ((Turn - 4) / N * strip_limbs));
    }

    // A strip's first eight rows find its quotient limbs.
    template <std::size_t J>
    MPKARA_INLINE void row(Limb* strip) {
      if constexpr (J == 0) x = Columns::load(strip);
      if constexpr (J < strip_limbs) {
        strip[J] = multiply_low(x.c0, inverse);
        Rows::template row<strip_limbs, false>(x, Rows::block(m), strip[J], 0);
      } else {
        strip[J] = Rows::template row<strip_limbs, true>(x, Rows::block(strip), m[J], strip[J]);
      }
      if constexpr (J == N - 1) overflow = Rows::add_to(strip + N, x, overflow);
    }

    MPKARA_INLINE void finish() {
      MPKARA_CHECK_BOUND(overflow <= 1);
      subtract_overflow<N>(r, t + N, overflow, m, t);
    }
  };

  [[nodiscard]] MPKARA_INLINE Product product() const { return {t, a, b}; }
  [[nodiscard]] MPKARA_INLINE Square square() const { return {t, a}; }
  [[nodiscard]] MPKARA_INLINE Reduction reduction() const { return {r, t, m->value, *m->inverse}; }
};

}  // namespace mpkara::detail::inline MPKARA_ABI
