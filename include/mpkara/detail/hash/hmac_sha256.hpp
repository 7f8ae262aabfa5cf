// HMAC-SHA-256 (RFC 2104), for keys that are themselves SHA-256 digests.
#pragma once

#include <cstddef>
#include <cstdint>

#include "../base/wipe.hpp"
#include "merkle_damgard.hpp"
#include "mgf1.hpp"
#include "sha2_algorithms.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

using HmacHash = MerkleDamgard<Sha256Algorithm>;

// mac = HMAC(key, the parts one after another). mac may be key.
template <class... Parts>
void hmac_sha256(HmacHash::Digest& mac, const HmacHash::Digest& key, const Parts&... parts) {
  constexpr std::uint8_t inner_pad = 0x36;
  constexpr std::uint8_t outer_pad = 0x5C;
  Secret<std::uint8_t[64]> padded;
  for (std::size_t i = 0; i < sizeof padded.value; ++i) padded.value[i] = (i < key.size() ? key[i] : 0) ^ inner_pad;
  mac = hash_of<HmacHash>(padded.value, parts...);
  for (std::uint8_t& byte : padded.value) byte ^= inner_pad ^ outer_pad;
  mac = hash_of<HmacHash>(padded.value, mac);
}

}  // namespace mpkara::detail::inline MPKARA_ABI
