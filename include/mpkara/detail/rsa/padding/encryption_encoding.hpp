// What encrypting and decrypting ask of a padding.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "../../../result.hpp"
#include "../../base/access.hpp"
#include "../../base/byte_view.hpp"
#include "../../base/call.hpp"
#include "../../base/config.hpp"
#include "../../base/mask.hpp"
#include "../../base/random.hpp"
#include "../../base/slice.hpp"
#include "../../base/wipe.hpp"
#include "../../base/word.hpp"
#include "../key/key_shape.hpp"

namespace mpkara::detail {

// What decoding finds. Both are secret.
struct Decoding {
  Limb is_valid;  // a bit: whether there is a message
  Limb length;    // of the message, which is at the end of the block
};

inline namespace MPKARA_ABI {

// What decoding may use besides the block. Both are as long as the modulus. A slow decoding pauses the call.
template <Call C = PublicCall<>>
struct DecryptionContext {
  ByteView ciphertext;
  ByteView d;  // empty unless the encoding needs it
  C call{};
};

// Specialised for each encryption scheme, on blocks as long as the modulus:
//   overhead                                    the bytes of a block that a message cannot use
//   needs_d                                     whether decode needs the private exponent
//   encode(scheme, block, message, rng)         fills the block; the message fits
//   Found                                       a Decoding, with whatever else decode keeps between slices
//   decode(scheme, block, context, found)       fills that, in constant time; it takes a Slice too
template <class Scheme>
struct EncryptionEncoding {};

template <class Scheme>
concept EncryptionScheme = requires { EncryptionEncoding<Scheme>::overhead; };

template <class... Rng>
Random padding_source(Rng&... rng) {
  static_assert(sizeof...(Rng) == 1,
                "Encrypting needs one random source, such as SystemRandom{}, as the last argument.");
  return Random(rng...);
}

constexpr Error check_for_encryption(const KeyShape& key, std::size_t overhead) {
  if (key.algorithm->pss_only) return Error::key_restricted;
  return key.bytes() < overhead ? Error::wrong_key_size : Error::none;
}

// Moves the last `length` bytes to the front, and zeros the rest. No address depends on the length.
void move_to_front(std::span<std::uint8_t> bytes, Limb length, auto&... slice) {
  const Limb distance = static_cast<Limb>(bytes.size()) - length;
  for (std::size_t step = 1; step <= bytes.size(); step *= 2) {
    if (!is_due(pass_cost(bytes.size()), slice...)) continue;
    const Mask<> moves = ~Mask<>::is_zero(distance & static_cast<Limb>(step));
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      bytes[i] = static_cast<std::uint8_t>(moves.select(i + step < bytes.size() ? bytes[i + step] : 0, bytes[i]));
    }
  }
}

// The plaintext starts with the message, if there is one.
MPKARA_INLINE Error release_message(auto& plaintext, const Decoding& found) {
  if (!declassify<Reveal::padding_verdict>(Mask<>::from_bit(found.is_valid))) return Error::decryption_failed;
  Access::resize(plaintext, static_cast<std::size_t>(declassify<Reveal::message_length>(found.length)));
  return Error::none;
}

// The first `size` bytes of the plaintext hold a block, and are left holding its message.
template <EncryptionScheme Scheme>
MPKARA_INLINE Error decode_block(auto& plaintext, std::size_t size, const Scheme& scheme, const auto& context) {
  const std::span<std::uint8_t> block(Access::elements(plaintext), size);
  Secret<typename EncryptionEncoding<Scheme>::Found> found;
  EncryptionEncoding<Scheme>::decode(scheme, block, context, found.value);
  move_to_front(block, found.value.length);
  return release_message(plaintext, found.value);
}

}  // namespace MPKARA_ABI
}  // namespace mpkara::detail
