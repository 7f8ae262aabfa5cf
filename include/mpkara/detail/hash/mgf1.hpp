// Hashing through the HashFunction concept, and the mask generation function MGF1 (RFC 8017, appendix B.2.1).
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "../../concepts.hpp"
#include "../base/byte_view.hpp"
#include "../base/slice.hpp"
#include "../base/wipe.hpp"
#include "traits.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// The digest of the parts, one after another.
template <HashFunction Hash, class... Parts>
typename Hash::Digest hash_of(const Parts&... parts) {
  Hash hash{};
  (hash.update(ByteView(parts).span()), ...);
  return hash.finish();
}

// A hash as a value, so that the C API can pass one that is chosen at run time. Its digest is the first size() bytes
// of a Digest.
template <HashFunction Hash>
struct FixedHash {
  using Digest = typename Hash::Digest;

  MPKARA_INLINE static constexpr std::size_t size() { return digest_size<Hash>; }
  MPKARA_INLINE static Digest of(const auto&... parts) { return hash_of<Hash>(parts...); }
  MPKARA_INLINE static constexpr ByteView oid() {
    if constexpr (HashWithOid<Hash>) return Hash::oid;
    return {};
  }
};

// target ^= MGF1(seed). They do not overlap.
template <class HashValue>
void apply_mgf1(std::span<std::uint8_t> target, ByteView seed, HashValue hash, auto&... slice) {
  Secret<typename HashValue::Digest> mask;
  for (std::size_t done = 0, counter = 0; done < target.size(); ++counter) {
    if (!is_due(hash_cost(hash.size(), seed.size()), slice...)) {
      done += hash.size();
      continue;
    }
    // A block has at most 1024 bytes, so the counter fits two.
    const std::uint8_t suffix[] = {0, 0, static_cast<std::uint8_t>(counter >> 8U), static_cast<std::uint8_t>(counter)};
    mask.value = hash.of(seed, suffix);
    for (std::size_t i = 0; i < hash.size() && done < target.size(); ++i) target[done++] ^= mask.value[i];
  }
}

}  // namespace mpkara::detail::inline MPKARA_ABI
