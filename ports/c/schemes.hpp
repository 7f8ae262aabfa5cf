// The C API's schemes. Each is a table of functions, so that one copy of each operation serves them all.
#pragma once

#include <mpkara/mpkara.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <mpkara/rsa.hpp>
#include <new>
#include <span>

// NOLINTBEGIN(readability-identifier-naming): mpkara.h names these
// A table that named its encoder would bring that into every verifier, so signing goes by `is_pss`.
struct mpkara_signature_scheme {
  void (*hash)(std::uint8_t* digest, std::initializer_list<mpkara::detail::ByteView> parts);
  mpkara::Error (*verify)(const mpkara_signature_scheme* scheme, std::span<std::uint8_t> block,
                          const mpkara::detail::KeyShape& key, mpkara::detail::ByteView digest);
  std::array<std::uint8_t, 9> oid;
  std::uint8_t digest_size;
  bool is_pss;
  bool takes_any_salt;
};

struct mpkara_encryption_scheme {
  std::size_t overhead;
  bool (*encode)(std::span<std::uint8_t> block, mpkara::detail::ByteView message, const mpkara::detail::Random& rng);
  void (*decode)(std::span<std::uint8_t> block, mpkara::detail::Decoding& found, mpkara::detail::Slice& slice);
};
// NOLINTEND(readability-identifier-naming)

namespace mpkara::detail::c {

using Block = std::span<std::uint8_t>;

// As FixedHash.
struct TableHash {
  using Digest = std::array<std::uint8_t, MPKARA_MAX_DIGEST_SIZE>;

  const mpkara_signature_scheme* table;

  [[nodiscard]] std::size_t size() const { return table->digest_size; }
  [[nodiscard]] ByteView oid() const { return table->oid; }
  [[nodiscard]] MPKARA_INLINE Digest of(const auto&... parts) const {
    Digest digest;
    table->hash(digest.data(), {ByteView(parts)...});
    return digest;
  }
};

struct TablePss {
  TableHash hash;
  std::size_t salt_length;

  explicit TablePss(const mpkara_signature_scheme* table)
      : hash{table}, salt_length(table->takes_any_salt ? any_salt : table->digest_size) {}

  static TableHash message(TablePss scheme) { return scheme.hash; }
  static TableHash mask(TablePss scheme) { return scheme.hash; }
};

template <class Hash>
MPKARA_NOINLINE Hash& start_hash(void* room) {
  return *::new (room) Hash;
}

template <class Hash>
void hash_parts(std::uint8_t* digest, std::initializer_list<ByteView> parts) {
  alignas(Hash) unsigned char room[sizeof(Hash)];
  Hash& hash = start_hash<Hash>(room);
  for (const ByteView part : parts) hash.update(part);
  ::new (static_cast<void*>(digest)) typename Hash::Digest(hash.finish());
}

inline Error verify_by_pss(const mpkara_signature_scheme* table, Block block, const KeyShape& key, ByteView digest) {
  return PssEncoding<TablePss, TablePss>::verify(TablePss(table), block, key, digest);
}

inline Error verify_by_v15(const mpkara_signature_scheme* table, Block block, const KeyShape& key, ByteView digest) {
  return verify_pkcs1v15(block, key, table->oid, digest);
}

template <class Hash>
consteval mpkara_signature_scheme pkcs1v15_table() {
  return {hash_parts<Hash>, verify_by_v15, Hash::oid, digest_size<Hash>, false, false};
}

template <class Hash>
consteval mpkara_signature_scheme pss_table(bool takes_any_salt) {
  return {hash_parts<Hash>, verify_by_pss, Hash::oid, digest_size<Hash>, true, takes_any_salt};
}

template <class Hash>
struct OaepTable {
  using Encoding = EncryptionEncoding<Oaep<Hash>>;

  static bool encode(Block block, ByteView message, const Random& rng) {
    return Encoding::encode({}, block, message, rng);
  }
  static void decode(Block block, Decoding& found, Slice& slice) {
    Encoding::decode({}, block, DecryptionContext<>{}, found, slice);
  }

  static constexpr mpkara_encryption_scheme table{Encoding::overhead, encode, decode};
};

// The tables as the C++ keys take them.
struct Signing {
  const mpkara_signature_scheme* table;
};

struct Encrypting {
  const mpkara_encryption_scheme* table;
};

}  // namespace mpkara::detail::c

namespace mpkara::detail::inline MPKARA_ABI {

// The caller checks the digest's length.
template <>
struct SignatureEncoding<c::Signing> {
  using Hash = void;
  static constexpr bool needs_random = true;
  static constexpr std::size_t longest_digest = MPKARA_MAX_DIGEST_SIZE;

  static Error encode(c::Signing scheme, c::Block block, const KeyShape& key, ByteView digest, const Random& rng,
                      auto&... slice) {
    if (!scheme.table->is_pss) return encode_pkcs1v15(block, key, scheme.table->oid, digest);
    return PssEncoding<c::TablePss, c::TablePss>::encode(c::TablePss(scheme.table), block, key, digest, rng, slice...);
  }
  static Error verify(c::Signing scheme, c::Block block, const KeyShape& key, ByteView digest) {
    return scheme.table->verify(scheme.table, block, key, digest);
  }
  static Error verify(c::Signing scheme, c::Block block, const KeyShape& key, ByteView digest, Slice& slice) {
    if (!scheme.table->is_pss) return verify(scheme, block, key, digest);
    return PssEncoding<c::TablePss, c::TablePss>::verify(c::TablePss(scheme.table), block, key, digest, slice);
  }
};

// The caller checks the message's length. Every key has room for the largest overhead.
template <>
struct EncryptionEncoding<c::Encrypting> {
  static constexpr std::size_t overhead = 0;
  static constexpr bool needs_d = false;
  using Found = Decoding;
  static_assert(EncryptionEncoding<Oaep<Sha512>>::overhead < narrowest_any_key / 8);

  static bool encode(c::Encrypting scheme, c::Block block, ByteView message, const Random& rng) {
    return scheme.table->encode(block, message, rng);
  }

  static void decode(c::Encrypting scheme, c::Block block, const auto& /*context*/, Decoding& found, Slice& slice) {
    scheme.table->decode(block, found, slice);
  }

  // The plain call runs the slices too, so that a table brings in one decoder only.
  static void decode(c::Encrypting scheme, c::Block block, const auto& /*context*/, Decoding& found) {
    for (std::size_t parts_done = 0;;) {
      Slice slice(parts_done);
      scheme.table->decode(block, found, slice);
      if (slice.concludes()) return;
    }
  }
};

}  // namespace mpkara::detail::inline MPKARA_ABI
