// What signing and verifying ask of a padding.
#pragma once

#include "../../../concepts.hpp"
#include "../../base/byte_view.hpp"
#include "../../base/config.hpp"
#include "../../base/random.hpp"
#include "../../hash/mgf1.hpp"
#include "../../hash/traits.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// Specialised for each signature scheme, on blocks as long as the modulus:
//   Hash                                      the message's hash, or void if the message is signed as it is
//   needs_random                              whether encode uses its random source
//   encode(scheme, block, key, digest, rng)   fills the block
//   verify(scheme, block, key, digest)        judges the block, and may change it
// Those two take a Slice too. Then encode uses the digest and rng only in its first slice, and verify gives
// Error::in_progress until its last.
template <class Scheme>
struct SignatureEncoding {};

template <class Scheme>
concept SignatureScheme = requires { typename SignatureEncoding<Scheme>::Hash; };

template <class Scheme>
concept HashingScheme = HashFunction<typename SignatureEncoding<Scheme>::Hash>;

template <SignatureScheme Scheme>
MPKARA_INLINE constexpr bool has_digest_length(ByteView digest) {
  if constexpr (HashingScheme<Scheme>) return digest.size() == digest_size<typename SignatureEncoding<Scheme>::Hash>;
  return true;
}

template <SignatureScheme Scheme>
auto digest_for(const Scheme& /*scheme*/, ByteView message) {
  if constexpr (HashingScheme<Scheme>) {
    return hash_of<typename SignatureEncoding<Scheme>::Hash>(message);
  } else {
    return message;
  }
}

// Where a signature's salt comes from, given the sources that the caller passed.
template <SignatureScheme Scheme, class... Rng>
Random salt_source_among(Rng&... rng) {
  static_assert(sizeof...(Rng) == 1 || !SignatureEncoding<Scheme>::needs_random,
                "Signing with PSS needs one random source, such as SystemRandom{}, as the last argument.");
  return Random(rng...);
}

}  // namespace mpkara::detail::inline MPKARA_ABI
