// SHA-2's compression function in plain C++, for both word sizes (FIPS 180-4, sections 6.2.2 and 6.4.2).
#pragma once

#include <cstddef>
#include <cstdint>

#include "../base/config.hpp"
#include "../base/flash.hpp"
#include "../base/wipe.hpp"
#include "../base/word.hpp"
#include "sha2_constants.hpp"
#include "words.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

template <unsigned A, unsigned B, unsigned C, class Word>
MPKARA_INLINE Word big_sigma(Word x) {
  return rotate_right(x, A) ^ rotate_right(x, B) ^ rotate_right(x, C);
}

template <unsigned A, unsigned B, unsigned C, class Word>
MPKARA_INLINE Word small_sigma(Word x) {
  return rotate_right(x, A) ^ rotate_right(x, B) ^ (x >> C);
}

template <class Word>
struct Sha2Functions;

template <>
struct Sha2Functions<std::uint32_t> {
  using Word = std::uint32_t;
  static constexpr std::size_t rounds = 64;
  MPKARA_INLINE static Word constant(std::size_t round) {
    return from_flash(within_reach<sha256_round_constants>()[round]);
  }
  MPKARA_INLINE static Word sum0(Word x) { return big_sigma<2, 13, 22>(x); }
  MPKARA_INLINE static Word sum1(Word x) { return big_sigma<6, 11, 25>(x); }
  MPKARA_INLINE static Word sigma0(Word x) { return small_sigma<7, 18, 3>(x); }
  MPKARA_INLINE static Word sigma1(Word x) { return small_sigma<17, 19, 10>(x); }
};

template <>
struct Sha2Functions<std::uint64_t> {
  using Word = std::uint64_t;
  static constexpr std::size_t rounds = 80;
  MPKARA_INLINE static Word constant(std::size_t round) {
    return from_flash(within_reach<sha512_round_constants>()[round]);
  }
  MPKARA_INLINE static Word sum0(Word x) { return big_sigma<28, 34, 39>(x); }
  MPKARA_INLINE static Word sum1(Word x) { return big_sigma<14, 18, 41>(x); }
  MPKARA_INLINE static Word sigma0(Word x) { return small_sigma<1, 8, 7>(x); }
  MPKARA_INLINE static Word sigma1(Word x) { return small_sigma<19, 61, 6>(x); }
};

template <class Word>
MPKARA_NOINLINE void sha2_compress_portable(Word* state, const std::uint8_t* blocks, std::size_t count) {
  using F = Sha2Functions<Word>;
  Word w[16];  // the last 16 words of the schedule, with word t at t mod 16
  for (; count != 0; --count, blocks += sizeof w) {
    for (std::size_t i = 0; i < 16; ++i) w[i] = load_big_endian<Word>(blocks + (i * sizeof(Word)));
    Word a = state[0], b = state[1], c = state[2], d = state[3], e = state[4], f = state[5], g = state[6], h = state[7];
    for (std::size_t first = 0; first < F::rounds; first += 16) {
      // Unrolled, the indices are constants and the shuffle of a to h costs nothing.
#if !MPKARA_OPTIMIZE_SIZE && !MPKARA_NARROW
      MPKARA_UNROLL_ALWAYS(16)
#endif
      for (std::size_t i = 0; i < 16; ++i) {
        if (first != 0) {
          w[i] = wrapping_sum(F::sigma0(w[(i + 1) % 16]), w[(i + 9) % 16], F::sigma1(w[(i + 14) % 16]), w[i]);
        }
        const Word t1 = wrapping_sum(h, F::constant(first + i), w[i], g ^ (e & (f ^ g)), F::sum1(e));
        const Word t2 = wrapping_sum(F::sum0(a), b ^ ((a ^ b) & (b ^ c)));
        h = g;
        g = f;
        f = e;
        e = wrapping_sum(d, t1);
        d = c;
        c = b;
        b = a;
        a = wrapping_sum(t1, t2);
      }
    }
    state[0] = wrapping_sum(state[0], a);
    state[1] = wrapping_sum(state[1], b);
    state[2] = wrapping_sum(state[2], c);
    state[3] = wrapping_sum(state[3], d);
    state[4] = wrapping_sum(state[4], e);
    state[5] = wrapping_sum(state[5], f);
    state[6] = wrapping_sum(state[6], g);
    state[7] = wrapping_sum(state[7], h);
  }
  wipe(w);
}

}  // namespace mpkara::detail::inline MPKARA_ABI
