// Fuzz target: the paddings, on raw blocks. No mutation of bytes would find a valid block, so the input says how to
// build one, and then how to damage it. The reference takes a block as valid if encoding its own content gives it back.
#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <mpkara/rsa_legacy.hpp>
#include <mpkara/sha1.hpp>
#include <optional>
#include <string_view>

#include "fuzz/property.hpp"
#include "support/paddings.hpp"
#include "support/random_sources.hpp"

namespace mpkara::test::fuzz {
namespace {

using der::join;
using padding::digest;
using Message = std::optional<Bytes>;

constexpr detail::KeyAlgorithm unrestricted;

Bytes slice(const Bytes& bytes, std::size_t first, std::size_t count) {
  return copy_of(View(bytes).subspan(first, count));
}
Bytes last(const Bytes& bytes, std::size_t count) { return copy_of(View(bytes).last(count)); }

// How many bytes follow the first one from `start` for which `ends` holds.
template <class Predicate>
std::optional<std::size_t> count_after(const Bytes& bytes, std::size_t start, Predicate ends) {
  const View rest = View(bytes).subspan(start);
  const auto found = std::ranges::find_if(rest, ends);
  return found == rest.end() ? std::nullopt : std::optional(static_cast<std::size_t>(rest.end() - found) - 1);
}
bool is_zero(std::uint8_t byte) { return byte == 0; }
bool is_not_zero(std::uint8_t byte) { return byte != 0; }

void damage(Bytes& bytes, Choices& choices) {
  for (int edits = choices.byte() % 4; edits > 0; --edits) {
    const std::uint8_t kind = choices.byte();
    const std::size_t at = choices.byte() % bytes.size();
    if (kind < 0x80) {
      bytes[at] ^= static_cast<std::uint8_t>(1U << (kind % 8U));
    } else if (kind < 0xE0) {
      bytes[at] = kind % 4;  // the values that mark a boundary
    } else if (kind < 0xF0) {
      std::fill(bytes.begin() + static_cast<std::ptrdiff_t>(at), bytes.end(), kind % 2 == 0 ? 0x00 : 0xFF);
    } else {
      for (std::size_t i = at; i < bytes.size() && !choices.empty(); ++i) bytes[i] = choices.byte();
    }
  }
}

template <class Scheme>
Error verdict_on(Bytes block, Scheme scheme, const detail::KeyShape& key, const Bytes& hash) {
  return detail::SignatureEncoding<Scheme>::verify(scheme, block, key, hash);
}

template <class Scheme>
Error encode_into(Bytes& block, Scheme scheme, const detail::KeyShape& key, const Bytes& hash, Source source = {}) {
  block = Bytes(key.bytes(), 0xAA);
  return detail::SignatureEncoding<Scheme>::encode(scheme, block, key, hash, detail::Random(source));
}

template <class Scheme>
Message decoded(Bytes block, const Scheme& scheme, const detail::DecryptionContext<>& context = {}) {
  typename detail::EncryptionEncoding<Scheme>::Found found{};
  detail::EncryptionEncoding<Scheme>::decode(scheme, block, context, found);
  const detail::Limb length = found.length;
  expect(length <= block.size(), "the message lies inside the block");
  detail::move_to_front(block, length);
  expect(last(block, block.size() - length) == Bytes(block.size() - length), "only the message is left");
  return found.is_valid != 0 ? Message(slice(block, 0, length)) : std::nullopt;
}

template <class Hash>
void check_pkcs1v15_signature(const detail::KeyShape& key, Choices& choices) {
  const Bytes hash = digest<Hash>({choices.byte()});
  const Bytes info =
      der::sequence({der::sequence({der::element(0x06, copy_of(Hash::oid)), der::null()}), der::octet_string(hash)});
  const Bytes right = join({{0, 1}, Bytes(key.bytes() - info.size() - 3, 0xFF), {0}, info});
  Bytes block;
  expect(encode_into(block, Pkcs1v15<Hash>{}, key, hash) == Error::none && block == right, "v1.5 encodes a digest");
  damage(block, choices);
  expect(verdict_on(block, Pkcs1v15<Hash>{}, key, hash) == (block == right ? Error::none : Error::invalid_signature),
         "v1.5 accepts the one right block");
}

template <class Hash, class MgfHash>
void check_pss(const detail::KeyShape& key, Choices& choices) {
  using Scheme = Pss<Hash, MgfHash>;
  constexpr std::size_t hash_size = detail::digest_size<Hash>;
  const std::size_t size = (key.bits + 6) / 8;
  const std::size_t longest = size - hash_size - 2;
  const Bytes message{choices.byte()}, hash = digest<Hash>(message);
  const auto fields_with = [&](const Bytes& salt) {
    return padding::PssFields(key.bits, message, salt, digest<Hash>, digest<MgfHash>);
  };
  const auto block_of = [&](const padding::PssFields& fields) {
    return join({Bytes(key.bytes() - size), fields.block()});
  };

  const std::size_t salt_size = choices.byte() % (longest + 1);
  const Bytes salt(salt_size, choices.byte());
  auto fields = fields_with(salt);
  Bytes block;
  expect(
      encode_into(block, Scheme{salt.size()}, key, hash, replaying(salt)) == Error::none && block == block_of(fields),
      "PSS encodes a digest");
  const std::size_t lengths[] = {salt.size(), any_salt, max_salt, choices.byte()};
  const std::size_t asked = lengths[choices.byte() % 4];
  damage(fields.data, choices);
  block = block_of(fields);
  damage(block, choices);

  Bytes data = padding::masked(slice(block, block.size() - size, longest + 1),
                               slice(block, block.size() - hash_size - 1, hash_size), digest<MgfHash>);
  data[0] &= static_cast<std::uint8_t>(0xFFU >> ((8 * size) + 1 - key.bits));
  std::size_t length = asked == max_salt ? longest : asked;
  if (asked == any_salt) length = count_after(data, 0, is_not_zero).value_or(0);
  Error right = Error::invalid_salt_length;
  if (length <= longest)
    right = block == block_of(fields_with(last(data, length))) ? Error::none : Error::invalid_signature;
  expect(verdict_on(block, Scheme{asked}, key, hash) == right, "PSS judges as the reference does");
}

template <class Hash, class MgfHash>
void check_oaep(const detail::KeyShape& key, Choices& choices) {
  using Encoding = detail::EncryptionEncoding<Oaep<Hash, MgfHash>>;
  constexpr std::size_t hash_size = detail::digest_size<Hash>;
  const std::size_t size = key.bytes();
  const bool fits = size >= (2 * hash_size) + 2;
  expect((detail::check_for_encryption(key, Encoding::overhead) == Error::none) == fits, "OAEP refuses a short key");
  if (!fits) return;
  const Bytes label = choices.bytes(choices.byte() % 3);
  const Oaep<Hash, MgfHash> scheme{label};
  const auto fields_with = [&](const Bytes& message, const Bytes& seed) {
    return padding::OaepFields(size, message, label, seed, digest<Hash>, digest<MgfHash>);
  };

  const std::size_t message_size = choices.byte() % (size - (2 * hash_size) - 1);
  const Bytes message(message_size, choices.byte());
  auto fields = fields_with(message, Bytes(hash_size, choices.byte()));
  Bytes block(size, 0xAA);
  Source source = replaying(fields.seed);
  expect(Encoding::encode(scheme, block, message, detail::Random(source)) && block == fields.block(),
         "OAEP encodes a message");
  damage(fields.data, choices);
  block = fields.block();
  damage(block, choices);

  const Bytes masked_data = last(block, size - hash_size - 1);
  const Bytes seed = padding::masked(slice(block, 1, hash_size), masked_data, digest<MgfHash>);
  const Bytes data = padding::masked(masked_data, seed, digest<MgfHash>);
  const Bytes content = last(data, count_after(data, hash_size, is_not_zero).value_or(0));
  const Message right = block == fields_with(content, seed).block() ? Message(content) : std::nullopt;
  expect(decoded(block, scheme) == right, "OAEP decodes as the reference does");
}

Bytes hmac(Bytes key, const Bytes& text) {
  key.resize(64);
  const auto padded = [&](std::uint8_t pad) {
    Bytes bytes = key;
    for (std::uint8_t& byte : bytes) byte ^= pad;
    return bytes;
  };
  return digest<Sha256>(join({padded(0x5C), digest<Sha256>(join({padded(0x36), text}))}));
}

// What implicit rejection answers to a bad block.
Bytes substitute(const Bytes& ciphertext, const Bytes& d) {
  const Bytes key = hmac(digest<Sha256>(d), ciphertext);
  const auto expanded = [&](std::string_view label, std::size_t size) {
    Bytes bytes;
    for (std::uint8_t counter = 0; bytes.size() < size; ++counter) {
      const Bytes more = hmac(key, join({{0, counter}, copy_of(label), der::big_endian(8 * size)}));
      bytes.insert(bytes.end(), more.begin(), more.end());
    }
    return slice(bytes, 0, size);
  };
  const Bytes candidates = expanded("length", 256);
  const std::size_t limit = d.size() - 10;
  std::size_t length = 0;
  for (std::size_t i = 0; i < candidates.size(); i += 2) {
    const std::size_t candidate = ((256U * candidates[i]) + candidates[i + 1]) % std::bit_ceil(limit + 1);
    if (candidate < limit) length = candidate;
  }
  return last(expanded("message", d.size()), length);
}

void check_pkcs1v15_encryption(const detail::KeyShape& key, Choices& choices) {
  const std::size_t size = key.bytes();
  const std::size_t message_size = choices.byte() % (size - 10);
  const Bytes message(message_size, choices.byte()), ciphertext(size, choices.byte()), d(size, 0x5D);
  Bytes block(size, 0xAA);
  Source source = cycling({choices.byte(), choices.byte(), 0x77});
  expect(detail::encode_pkcs1v15_encryption(block, message, detail::Random(source)) && block[0] == 0 && block[1] == 2 &&
             count_after(block, 2, is_zero) == message.size() && last(block, message.size()) == message,
         "v1.5 encodes a message");
  damage(block, choices);

  const auto length = count_after(block, 2, is_zero);
  const bool valid = block[0] == 0 && block[1] == 2 && length && *length + 11 <= size;
  expect(decoded(block, Pkcs1v15Encryption{}, {ciphertext, d}) ==
             (valid ? last(block, *length) : substitute(ciphertext, d)),
         "v1.5 decodes as the reference does");
}

constexpr void (*checks[])(const detail::KeyShape&, Choices&) = {
    check_pkcs1v15_signature<Sha1>, check_pkcs1v15_signature<Sha512>, check_pss<Sha256, Sha256>,
    check_pss<Sha512, Sha1>,        check_oaep<Sha256, Sha256>,       check_oaep<Sha512, Sha256>,
    check_oaep<Sha1, Sha1>,         check_pkcs1v15_encryption};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  Choices choices({data, size});
  const auto check = checks[choices.byte() % std::size(checks)];
  // From the shortest modulus, through every count of spare bits, to past the least that OAEP with SHA-512 takes.
  check({.bits = std::size_t{1017} + choices.byte(), .algorithm = &unrestricted}, choices);
  return 0;
}

}  // namespace mpkara::test::fuzz
