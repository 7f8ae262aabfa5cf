// Big-endian words at any alignment, and rotation.
#pragma once

#include <cstdint>

#include "../base/config.hpp"
#include "../base/word.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

template <class Word>
MPKARA_INLINE Word swap_if_little_endian(Word word) {
  if constexpr (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__) {
    return word;
  } else if constexpr (sizeof(Word) == 4) {
    return __builtin_bswap32(word);
  } else {
    return __builtin_bswap64(word);
  }
}

template <class Word>
MPKARA_INLINE Word load_big_endian(const std::uint8_t* bytes) {
  Word word;
  __builtin_memcpy(&word, bytes, sizeof word);
  return swap_if_little_endian(word);
}

template <class Word>
MPKARA_INLINE void store_big_endian(std::uint8_t* bytes, Word word) {
  word = swap_if_little_endian(word);
  __builtin_memcpy(bytes, &word, sizeof word);
}

// `count` is from 1 to one less than the word's width.
template <class Word>
MPKARA_INLINE constexpr Word rotate_right(Word word, unsigned count) {
  return (word >> count) | (word << (word_bits<Word> - count));
}

}  // namespace mpkara::detail::inline MPKARA_ABI
