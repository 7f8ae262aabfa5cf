// The start, the steps and the end of a VerifyJob.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "../../../result.hpp"
#include "../../../tuning.hpp"
#include "../../base/access.hpp"
#include "../../base/byte_view.hpp"
#include "../../base/config.hpp"
#include "../../base/slice.hpp"
#include "../../base/word.hpp"
#include "../../hash/traits.hpp"
#include "../../limbs/bytes.hpp"
#include "../../limbs/copy.hpp"
#include "../../plan/choose.hpp"
#include "../../plan/power.hpp"
#include "../../pow/public_exponent.hpp"
#include "../key/key_shape.hpp"
#include "../key/key_traits.hpp"
#include "../key/widths.hpp"
#include "../operation/verify.hpp"
#include "deferring_ring.hpp"
#include "job.hpp"
#include "slices.hpp"

namespace mpkara::detail {

template <class Scheme, std::size_t Bits>
consteval std::size_t longest_digest() {
  if constexpr (HashingScheme<Scheme>) {
    return digest_size<typename SignatureEncoding<Scheme>::Hash>;
  } else if constexpr (requires { SignatureEncoding<Scheme>::longest_digest; }) {
    return SignatureEncoding<Scheme>::longest_digest;
  } else {
    return Bits / 8;
  }
}

template <class Key, class Scheme>
struct VerifyJobState {
  using Traits = KeyTraits<Key>;
  static_assert(check_job_tuning<Traits::tuning>());
  static constexpr std::size_t limbs = limbs_for<Traits::widest>;

  const Key* key;
  std::size_t key_bits;
  bool is_raised;
  bool is_complete;  // and the signature is valid, since an error ends the job
  std::size_t parts_done;
  Scheme scheme;
  std::size_t digest_bytes;
  std::uint8_t digest[longest_digest<Scheme, Traits::widest>()];
  Limb x[limbs];  // the signature, and at last its power
  PausedPower<(splits_products(limbs) ? 3 : 1) * limbs> power;
};

inline namespace MPKARA_ABI {

// The plain call's ring, if that works on limbs.
template <Tuning T, std::size_t N>
struct SlicedPublicPlans {
  template <CpuFeatures Kind, class Plain = typename PublicPower<T, N, Kind, false>::RingType>
  using On =
      LeanOddPowerVartime<DeferringRing<std::conditional_t<LimbRing<Plain>, Plain, StepRing<T, N, Kind>>, 0>, false>;
};

template <class Key, class Scheme>
Error begin_verifying(VerifyJobState<Key, Scheme>& state, const Key& key, const Scheme& scheme, ByteView digest,
                      ByteView signature) {
  state.key = &key;
  state.key_bits = modulus_bits(Access::data(key));
  state.scheme = scheme;
  const Error error = read_signature<Scheme>(state.x, Access::data(key), digest, signature);
  if (error != Error::none) return error;
  if (digest.size() > sizeof state.digest) return Error::wrong_digest_length;
  for (const std::uint8_t byte : digest) state.digest[state.digest_bytes++] = byte;
  return Error::none;
}

// The first `limbs` of x have been flipped into bytes.
template <class Key, class Scheme>
Error judge_slice(VerifyJobState<Key, Scheme>& state, std::size_t limbs) {
  const KeyShape shape = shape_of(Access::data(*state.key));
  if (shape.bits != state.key_bits) return Error::cancelled;
  const auto block = std::span(reinterpret_cast<std::uint8_t*>(state.x), limbs * sizeof(Limb)).last(shape.bytes());
  Slice slice(state.parts_done);
  const Error verdict =
      SignatureEncoding<Scheme>::verify(state.scheme, block, shape, {state.digest, state.digest_bytes}, slice);
  state.is_complete = verdict == Error::none;
  return verdict == Error::in_progress ? Error::none : verdict;
}

template <class Key, class Scheme>
Error continue_verifying(VerifyJobState<Key, Scheme>& state) {
  using Traits = KeyTraits<Key>;
  const auto bits = [&] { return state.key_bits; };
  return at_width<Traits::narrowest, Traits::widest, Traits::tuning>(bits, [&]<std::size_t Bits>(Width<Bits>) {
    constexpr std::size_t N = limbs_for<Bits>;
    if (state.is_raised) return judge_slice(state, N);
    const auto& key = Access::data(*state.key);
    const Cpu cpu = cpu_for<Traits::tuning>();
    const Exponents<1> e{{key.e}, bit_length_vartime(key.e, exponent_limbs)};
    using Plans = SlicedPublicPlans<for_slices(Traits::tuning, N), N>;
    state.is_raised = choose<Plans>(cpu, [&]<Power P>(std::type_identity<P>) {
      const auto call = public_call<Traits::tuning>(cpu);
      return raise_slice<Traits::tuning, P>(call, state.power, state.x, state.x, modulus_of(key), e);
    });
    if (state.is_raised) flip_bytes(state.x, N);
    return Error::none;
  });
}

template <class Key, class Scheme>
Error take_verdict(const VerifyJobState<Key, Scheme>& state) {
  return state.is_complete ? Error::none : Error::invalid_signature;
}

}  // namespace MPKARA_ABI
}  // namespace mpkara::detail
