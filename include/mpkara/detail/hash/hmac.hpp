// HMAC (RFC 2104).
#pragma once

#include <cstddef>
#include <cstdint>

#include "../base/byte_view.hpp"
#include "../base/wipe.hpp"
#include "merkle_damgard.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// Keeps the two hashes as they are after the key, so that each further message costs two blocks fewer.
template <class Algorithm>
class Hmac {
 public:
  using Hash = MerkleDamgard<Algorithm>;
  using Digest = typename Hash::Digest;
  static constexpr std::size_t block_size = 16 * sizeof(typename Algorithm::Word);

  explicit Hmac(ByteView key) {
    constexpr std::uint8_t inner_pad = 0x36;
    constexpr std::uint8_t outer_pad = 0x5C;
    Secret<Digest> hashed;
    if (key.size() > block_size) {
      hashed.value = Hash::hash(key);
      key = hashed.value;
    }
    Secret<std::uint8_t[block_size]> padded;
    for (std::size_t i = 0; i < block_size; ++i) padded.value[i] = (i < key.size() ? key[i] : 0) ^ inner_pad;
    inner_.value = Hash();
    inner_.value.update(padded.value);
    for (std::uint8_t& byte : padded.value) byte ^= inner_pad ^ outer_pad;
    outer_.value = Hash();
    outer_.value.update(padded.value);
  }

  // feed(hash) passes the message to hash.update, and may read `mac`. The caller wipes the stack.
  void sign(Digest& mac, const auto& feed) const {
    Hash hash = begin();
    feed(hash);
    end(hash, mac);
  }

  // The same in two calls, between which the caller passes the message to the hash.
  [[nodiscard]] const Hash& begin() const { return inner_.value; }

  void end(Hash& hash, Digest& mac) const {
    mac = hash.finish();
    hash = outer_.value;
    hash.update(mac);
    mac = hash.finish();
  }

 private:
  Secret<Hash> inner_;
  Secret<Hash> outer_;
};

}  // namespace mpkara::detail::inline MPKARA_ABI
