// The start, the steps and the end of a SignJob.
#pragma once

#include "../../../result.hpp"
#include "../../base/byte_view.hpp"
#include "../../base/call.hpp"
#include "../../base/config.hpp"
#include "../../base/random.hpp"
#include "../../base/slice.hpp"
#include "../../base/stack.hpp"
#include "../../limbs/bytes.hpp"
#include "../../plan/choose.hpp"
#include "../key/key_shape.hpp"
#include "../key/key_traits.hpp"
#include "../padding/signature_encoding.hpp"
#include "private_job.hpp"
#include "private_slices.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// The next slice of padding. Only the first needs the digest and rng.
template <class Key, class Scheme>
Error encode_slice(PrivateJobState<Key, Scheme>& state, ByteView digest, const Random& rng) {
  return secret_call<KeyTraits<Key>::tuning>([&](Call auto call) {
    return with_job_key(state, [&](const auto& key) {
      call.cover_stack(byte_code_stack_bytes);
      const KeyShape shape = shape_of(key.public_part);
      const auto block = flip_bytes(state.slices.input, key.limbs).last(shape.bytes());
      Slice slice(state.slices.parts_done);
      const Error error = SignatureEncoding<Scheme>::encode(state.scheme, block, shape, digest, rng, slice);
      flip_bytes(state.slices.input, key.limbs);
      return error == Error::none && slice.concludes() ? begin_private_slices(state.slices, key) : error;
    });
  });
}

template <class Key, class Scheme>
Error begin_signing(PrivateJobState<Key, Scheme>& state, const Key& key, const Scheme& scheme, ByteView digest,
                    const Random& rng) {
  if (!has_digest_length<Scheme>(digest)) return Error::wrong_digest_length;
  begin_private_job(state, key, scheme);
  return encode_slice(state, digest, rng);
}

template <class Key, class Scheme>
Error continue_signing(PrivateJobState<Key, Scheme>& state) {
  if (state.slices.stage == PrivateStage::input) return encode_slice(state, {}, {});
  const Error error = continue_private_job(state);
  state.is_complete = state.slices.stage == PrivateStage::checked;
  return error;
}

template <class Key, class Scheme>
Error take_signature(auto& signature, const PrivateJobState<Key, Scheme>& state) {
  return secret_call<KeyTraits<Key>::tuning>([&](Call auto /*call*/) {
    return with_job_key(state, [&](const auto& key) {
      write_block(signature, state.slices.result, key.public_part);
      return Error::none;
    });
  });
}

}  // namespace mpkara::detail::inline MPKARA_ABI
