// What a key's AlgorithmIdentifier says about how the key may be used.
#pragma once

#include <cstddef>
#include <cstdint>

#include "../base/byte_view.hpp"
#include "../base/config.hpp"

namespace mpkara::detail {

// The content bytes of an OBJECT IDENTIFIER. SHA-2 and SHA-3 need 9, and BLAKE2 needs 11.
struct ObjectId {
  MPKARA_API constexpr ObjectId() = default;

  static constexpr std::size_t capacity = 11;

  std::uint8_t size = 0;
  std::uint8_t bytes[capacity] = {};
};

// All zero is plain rsaEncryption, which allows every scheme.
struct KeyAlgorithm {
  MPKARA_API constexpr KeyAlgorithm() = default;

  bool pss_only = false;
  // The fields below bind only if this is set, and then hold RFC 8017's defaults where the encoding leaves them out.
  bool has_parameters = false;
  std::uint16_t min_salt_length = 0;
  ObjectId hash;
  ObjectId mgf1_hash;
};

inline namespace MPKARA_ABI {

// Stays inside the object even if a bit of the size has flipped.
constexpr ByteView bytes_of(const ObjectId& id) { return {id.bytes, id.size < id.capacity ? id.size : id.capacity}; }

constexpr bool same_oid(const ObjectId& id, ByteView bytes) {
  if (id.size != bytes.size()) return false;
  for (std::size_t i = 0; i < id.size; ++i) {
    if (id.bytes[i] != bytes[i]) return false;
  }
  return true;
}

}  // namespace MPKARA_ABI
}  // namespace mpkara::detail
