// Verifying a signature (RFC 8017, section 8) with any padding. Every value is public, so nothing is wiped.
#pragma once

#include <cstddef>
#include <type_traits>

#include "../../../result.hpp"
#include "../../../tuning.hpp"
#include "../../base/byte_view.hpp"
#include "../../base/call.hpp"
#include "../../base/config.hpp"
#include "../../base/mask.hpp"
#include "../../base/word.hpp"
#include "../../limbs/bytes.hpp"
#include "../../limbs/compare.hpp"
#include "../../plan/choose.hpp"
#include "../../plan/power.hpp"
#include "../../pow/power.hpp"
#include "../key/key_shape.hpp"
#include "../key/public_key.hpp"
#include "../padding/signature_encoding.hpp"
#include "public_operation.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// x = the signature as a number, if it has the right length and range.
template <SignatureScheme Scheme, std::size_t N, std::size_t Capacity>
Error read_signature(Limb (&x)[N], const PublicKeyData<Capacity>& key, ByteView digest, ByteView signature) {
  if (!has_digest_length<Scheme>(digest)) return Error::wrong_digest_length;
  if (signature.size() != shape_of(key).bytes()) return Error::wrong_signature_length;
  limbs_from_bytes(x, N, signature);
  return declassify<Reveal::input_range>(less(x, key.n, N)) ? Error::none : Error::input_out_of_range;
}

// x is the signature's public power, and is destroyed.
template <std::size_t N, std::size_t Capacity, SignatureScheme Scheme>
Error judge_encoding(Limb (&x)[N], const PublicKeyData<Capacity>& key, const Scheme& scheme, ByteView digest) {
  const KeyShape shape = shape_of(key);
  return SignatureEncoding<Scheme>::verify(scheme, flip_bytes(x, N).last(shape.bytes()), shape, digest);
}

template <Power P, SignatureScheme Scheme, std::size_t Capacity>
MPKARA_COLD Error verify_one(const PublicKeyData<Capacity>& key, const Scheme& scheme, ByteView digest,
                             ByteView signature, Call auto call) {
  Limb x[P::RingType::limbs];
  if (const Error error = read_signature<Scheme>(x, key, digest, signature); error != Error::none) return error;
  public_operation<P>(x, x, key, call);
  return judge_encoding(x, key, scheme, digest);
}

template <Tuning T, std::size_t N, SignatureScheme Scheme, std::size_t Capacity>
MPKARA_INLINE Error verify_signature(const PublicKeyData<Capacity>& key, const Scheme& scheme, ByteView digest,
                                     ByteView signature) {
  const Cpu cpu = cpu_for<T>();
  return choose<PublicPowerPlans<T, N, false>>(cpu, [&]<Power P>(std::type_identity<P>) MPKARA_INLINE_LAMBDA {
    return verify_one<P>(key, scheme, digest, signature, public_call<T>(cpu));
  });
}

}  // namespace mpkara::detail::inline MPKARA_ABI
