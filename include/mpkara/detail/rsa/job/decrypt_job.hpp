// The start, the steps and the end of a DecryptJob.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "../../../result.hpp"
#include "../../base/access.hpp"
#include "../../base/byte_view.hpp"
#include "../../base/call.hpp"
#include "../../base/config.hpp"
#include "../../base/slice.hpp"
#include "../../base/stack.hpp"
#include "../../base/wipe.hpp"
#include "../../base/word.hpp"
#include "../../limbs/bytes.hpp"
#include "../../limbs/copy.hpp"
#include "../../plan/choose.hpp"
#include "../key/key_shape.hpp"
#include "../key/key_traits.hpp"
#include "../padding/encryption_encoding.hpp"
#include "private_job.hpp"
#include "private_slices.hpp"

namespace mpkara::detail {

template <class Key, class Scheme>
struct DecryptJobState : PrivateJobState<Key, Scheme> {
  typename EncryptionEncoding<Scheme>::Found found;
  bool is_decoded;
};

inline namespace MPKARA_ABI {

template <class Key, class Scheme>
Error begin_decrypting(DecryptJobState<Key, Scheme>& state, const Key& key, const Scheme& scheme, ByteView ciphertext) {
  begin_private_job(state, key, scheme);
  return secret_call<KeyTraits<Key>::tuning>([&](Call auto /*call*/) {
    return with_job_key(state, [&](const auto& data) {
      const KeyShape shape = shape_of(data.public_part);
      const Error refusal = check_for_encryption(shape, EncryptionEncoding<Scheme>::overhead);
      if (refusal != Error::none) return refusal;
      if (ciphertext.size() != shape.bytes()) return Error::wrong_ciphertext_length;
      limbs_from_bytes(state.slices.input, data.limbs, ciphertext);
      return begin_private_slices(state.slices, data);
    });
  });
}

// Once the result is checked, it and the input are flipped into bytes, and stay so.
template <std::size_t N>
std::span<std::uint8_t> flipped_block(Limb (&x)[N], std::size_t bits) {
  return std::span(reinterpret_cast<std::uint8_t*>(x), sizeof x).last(divide_up(bits, 8));
}

template <class Key, class Scheme, std::size_t Bits, Call C>
MPKARA_NOINLINE void decode_slice(C call, DecryptJobState<Key, Scheme>& state, const PrivateKeyData<Bits>& key) {
  using Encoding = EncryptionEncoding<Scheme>;
  call.cover_stack(byte_code_stack_bytes);
  auto& slices = state.slices;
  const auto block = flipped_block(slices.result, state.key_bits);
  Slice slice(slices.parts_done);
  if (state.is_decoded) {
    move_to_front(block, state.found.length, slice);
    state.is_complete = slice.concludes();
    return;
  }
  if (slice.takes(0)) {
    flip_bytes(slices.result, slices.limbs);
    flip_bytes(slices.input, limbs_for<KeyTraits<Key>::widest>);
  }
  DecryptionContext<C> context{flipped_block(slices.input, state.key_bits), {}, call};
  Secret<Limb[Encoding::needs_d ? limbs_for<Bits> : 1]> d;
  if constexpr (Encoding::needs_d) {
    copy<limbs_for<Bits>>(d.value, key.d);
    context.d = flip_bytes(d.value, limbs_for<Bits>).last(block.size());
  }
  Encoding::decode(state.scheme, block, context, state.found, slice);
  state.is_decoded = slice.concludes();
}

template <class Key, class Scheme>
Error continue_decrypting(DecryptJobState<Key, Scheme>& state) {
  if (state.slices.stage != PrivateStage::checked) return continue_private_job(state);
  return secret_call<KeyTraits<Key>::tuning>([&](Call auto call) {
    return with_job_key(state, [&](const auto& key) {
      decode_slice(call, state, key);
      return Error::none;
    });
  });
}

template <class Key, class Scheme>
Error take_plaintext(auto& plaintext, DecryptJobState<Key, Scheme>& state) {
  return secret_call<KeyTraits<Key>::tuning>([&](Call auto /*call*/) {
    return with_job_key(state, [&](const auto& /*key*/) {
      const auto block = flipped_block(state.slices.result, state.key_bits);
      MPKARA_MEMCPY(Access::elements(plaintext), block.data(), block.size());
      return release_message(plaintext, state.found);
    });
  });
}

}  // namespace MPKARA_ABI
}  // namespace mpkara::detail
