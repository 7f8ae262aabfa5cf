// SHA-1, as MerkleDamgard takes it (FIPS 180-4, section 6.1.2).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "../base/config.hpp"
#include "../base/wipe.hpp"
#include "words.hpp"

namespace mpkara::detail {
inline namespace MPKARA_ABI {

// The round's function of b, c and d, plus its constant.
MPKARA_INLINE std::uint32_t sha1_mix(std::size_t round, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
  if (round < 20) return (d ^ (b & (c ^ d))) + 0x5A827999U;
  if (round < 40) return (b ^ c ^ d) + 0x6ED9EBA1U;
  if (round < 60) return (b & c) + (d & (b ^ c)) + 0x8F1BBCDCU;
  return (b ^ c ^ d) + 0xCA62C1D6U;
}

MPKARA_NOINLINE inline void sha1_compress(std::uint32_t* state, const std::uint8_t* blocks, std::size_t count) {
  std::uint32_t w[16];  // the last 16 words of the schedule, with word t at t mod 16
  for (; count != 0; --count, blocks += sizeof w) {
    for (std::size_t i = 0; i < 16; ++i) w[i] = load_big_endian<std::uint32_t>(blocks + (4 * i));
    std::uint32_t a = state[0], b = state[1], c = state[2], d = state[3], e = state[4];
#if !MPKARA_OPTIMIZE_SIZE && !MPKARA_NARROW
    MPKARA_UNROLL_ALWAYS(80)
#endif
    for (std::size_t t = 0; t < 80; ++t) {
      std::uint32_t& word = w[t % 16];
      if (t >= 16) word = rotate_right(word ^ w[(t + 2) % 16] ^ w[(t + 8) % 16] ^ w[(t + 13) % 16], 31);
      const std::uint32_t next = e + word + sha1_mix(t, b, c, d) + rotate_right(a, 27);
      e = d;
      d = c;
      c = rotate_right(b, 2);
      b = a;
      a = next;
    }
    state[0] += a;
    state[1] += b;
    state[2] += c;
    state[3] += d;
    state[4] += e;
  }
  wipe(w);
}

}  // namespace MPKARA_ABI

struct Sha1Algorithm {
  using Word = std::uint32_t;
  static constexpr std::size_t digest_size = 20;
  static constexpr std::array<Word, 5> initial = {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0};

  MPKARA_API static void compress(Word* state, const std::uint8_t* blocks, std::size_t count) {
    sha1_compress(state, blocks, count);
  }
};

}  // namespace mpkara::detail
