// EME-PKCS1-v1_5 (RFC 8017, section 7.2), with the implicit rejection of OpenSSL 3.2 and later.
// The block is 0x00, 0x02, at least eight random bytes that are not zero, 0x00 and the message.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

#include "../../base/byte_view.hpp"
#include "../../base/call.hpp"
#include "../../base/mask.hpp"
#include "../../base/random.hpp"
#include "../../base/slice.hpp"
#include "../../base/wipe.hpp"
#include "../../base/word.hpp"
#include "../../hash/hmac.hpp"
#include "../../hash/sha2_algorithms.hpp"
#include "encryption_encoding.hpp"

namespace mpkara::detail {

struct Rejection : Decoding {
  std::array<std::uint8_t, 32> seed;
  unsigned char paused_hash[sizeof(MerkleDamgard<Sha256Algorithm>)];  // as bytes, since an idle job is all zeros
};

inline namespace MPKARA_ABI {

inline constexpr std::size_t pkcs1v15_encryption_overhead = 11;

inline bool encode_pkcs1v15_encryption(std::span<std::uint8_t> block, ByteView message, const Random& rng) {
  const auto padding = block.subspan(2, block.size() - 3 - message.size());
  if (!rng.fill(padding)) return false;
  for (std::uint8_t& byte : padding) {
    // Which draws were zero says nothing about the bytes that replace them. Sixteen in a row mean a stuck source.
    for (int draws = 1; declassify<Reveal::zero_draw>(Mask<>::is_zero(byte)); ++draws) {
      if (draws == 16 || !rng.fill({&byte, 1})) return false;
    }
  }
  block[0] = 0x00;
  block[1] = 0x02;
  std::size_t at = 2 + padding.size();
  block[at++] = 0x00;
  for (const std::uint8_t byte : message) block[at++] = byte;
  return true;
}

inline Mask<> parse_pkcs1v15_encryption(ByteView block, Limb& length) {
  Mask<> in_message;
  length = 0;
  for (std::size_t i = 2; i < block.size(); ++i) {
    length += in_message.bit();
    in_message |= Mask<>::is_zero(block[i]);
  }
  const auto longest = static_cast<Limb>(block.size() - pkcs1v15_encryption_overhead);
  return Mask<>::is_zero(block[0]) & Mask<>::equal(block[1], 0x02) & in_message & ~Mask<>::less(longest, length);
}

using RejectionMac = Hmac<Sha256Algorithm>;

// Passes `size` pseudorandom bytes to take(index, byte).
template <class Take>
void expand_rejection_key(Call auto call, const RejectionMac& key, std::string_view label, std::size_t size,
                          const Take& take, auto&... slice) {
  const std::uint8_t bits[] = {static_cast<std::uint8_t>(size >> 5U), static_cast<std::uint8_t>(size << 3U)};
  Secret<RejectionMac::Digest> output;
  for (std::size_t done = 0; done < size; done += output.value.size()) {
    if (!is_due(2 * hash_cost(output.value.size(), output.value.size()), slice...)) continue;
    const std::uint8_t counter[] = {0, static_cast<std::uint8_t>(done / output.value.size())};
    call.pause();
    key.sign(output.value, [&](RejectionMac::Hash& hash) {
      for (const ByteView part : {ByteView(counter), ByteView(label), ByteView(bits)}) hash.update(part);
    });
    for (std::size_t i = 0; i < output.value.size() && done + i < size; ++i) take(done + i, output.value[i]);
  }
}

// Unless the padding is valid, replaces the message with one that is derived from the seed. The length is the last of
// 128 candidates that would fit.
void replace_rejected(Call auto call, std::span<std::uint8_t> block, Rejection& found, auto&... slice) {
  const RejectionMac key(found.seed);
  const auto valid = Mask<>::from_bit(found.is_valid);
  const auto take_message = [&](std::size_t i, std::uint8_t derived) {
    block[i] = static_cast<std::uint8_t>(valid.select(block[i], derived));
  };
  expand_rejection_key(call, key, "message", block.size(), take_message, slice...);

  const auto too_long = static_cast<Limb>(block.size() - pkcs1v15_encryption_overhead + 1);
  Limb low_bits = 1;
  while (low_bits < too_long) low_bits = (2 * low_bits) + 1;
  Limb candidate = 0;
  const auto take_length = [&](std::size_t i, std::uint8_t derived) {
    candidate = (((candidate & 0xFFU) << 8U) | derived) & low_bits;
    if (i % 2 == 1) found.length = (~valid & Mask<>::less(candidate, too_long)).select(candidate, found.length);
  };
  expand_rejection_key(call, key, "length", 2 * std::size_t{128}, take_length, slice...);
}

// The seed is the MAC of the ciphertext, under the hash of d.
void derive_rejection_seed(ByteView d, ByteView ciphertext, Rejection& found, auto&... slice) {
  const std::size_t half = ciphertext.size() / 2;
  Secret<RejectionMac::Hash> secret;
  RejectionMac::Hash& hash = secret.value;
  if (is_due(slice_budget, slice...)) found.seed = RejectionMac::Hash::hash(d);
  if (is_due(slice_budget, slice...)) {
    hash = RejectionMac(found.seed).begin();
    hash.update(ciphertext.span().first(half));
    MPKARA_MEMCPY(found.paused_hash, &hash, sizeof hash);
  }
  if (is_due(slice_budget, slice...)) {
    MPKARA_MEMCPY(static_cast<void*>(&hash), found.paused_hash, sizeof hash);
    hash.update(ciphertext.span().subspan(half));
    RejectionMac(found.seed).end(hash, found.seed);
  }
}

// Always finds a message, so that an attacker cannot tell whether the padding was valid (Bleichenbacher).
template <Call C>
void decode_pkcs1v15_encryption(std::span<std::uint8_t> block, const DecryptionContext<C>& context, Rejection& found,
                                auto&... slice) {
  derive_rejection_seed(context.d, context.ciphertext, found, slice...);
  if (is_due(pass_cost(block.size()), slice...)) {
    const Mask<> valid = parse_pkcs1v15_encryption(block, found.length);
    found.is_valid = valid.bit();
    found.length = valid.keep(found.length);
  }
  if ((slice.has_left_out_parts() || ...)) return;  // This spares the slice a key that it would not use.
  replace_rejected(context.call, block, found, slice...);
  if (is_due(0, slice...)) found.is_valid = 1;
}

}  // namespace MPKARA_ABI
}  // namespace mpkara::detail
