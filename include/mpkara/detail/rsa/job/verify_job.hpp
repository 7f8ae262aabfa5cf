// The start, the steps and the end of a VerifyJob.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "../../../result.hpp"
#include "../../../tuning.hpp"
#include "../../base/access.hpp"
#include "../../base/byte_view.hpp"
#include "../../base/config.hpp"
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
#include "job.hpp"
#include "slices.hpp"

namespace mpkara::detail {

template <class Scheme, std::size_t Bits>
consteval std::size_t longest_digest() {
  if constexpr (HashingScheme<Scheme>) {
    return digest_size<typename SignatureEncoding<Scheme>::Hash>;
  } else {
    return Bits / 8;
  }
}

template <class Key, class Scheme>
struct VerifyJobState {
  using Traits = KeyTraits<Key>;
  static_assert(check_job_tuning<Traits::tuning>());

  const Key* key;
  std::size_t key_bits;
  bool is_complete;
  Scheme scheme;
  std::size_t digest_bytes;
  std::uint8_t digest[longest_digest<Scheme, Traits::widest>()];
  Limb x[limbs_for<Traits::widest>];  // the signature, and at last its power
  PausedPower<limbs_for<Traits::widest>> power;
};

inline namespace MPKARA_ABI {

// The plain call's ring, if that works on limbs.
template <Tuning T, std::size_t N>
struct SlicedPublicPlans {
  template <CpuFeatures Kind, class Plain = typename PublicPower<T, N, Kind, false>::RingType>
  using On = LeanOddPowerVartime<std::conditional_t<LimbRing<Plain>, Plain, StepRing<T, N, Kind>>, false>;
};

// Calls use(Width<N>{}) with the limbs that the job's key computes on, unless the key is now of another size.
template <class Key, class Scheme>
Error in_job_limbs(const VerifyJobState<Key, Scheme>& state, const auto& use) {
  using Traits = KeyTraits<Key>;
  if (modulus_bits(Access::data(*state.key)) != state.key_bits) return Error::cancelled;
  return at_width<Traits::narrowest, Traits::widest, Traits::tuning>(
      [&] { return state.key_bits; }, [&]<std::size_t Bits>(Width<Bits>) { return use(Width<limbs_for<Bits>>{}); });
}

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

template <class Key, class Scheme>
Error continue_verifying(VerifyJobState<Key, Scheme>& state) {
  return in_job_limbs(state, [&]<std::size_t N>(Width<N>) {
    const auto& key = Access::data(*state.key);
    const Cpu cpu = cpu_for<KeyTraits<Key>::tuning>();
    const Exponents<1> e{{key.e}, bit_length_vartime(key.e, exponent_limbs)};
    state.is_complete = choose<SlicedPublicPlans<KeyTraits<Key>::tuning, N>>(cpu, [&]<Power P>(std::type_identity<P>) {
      const auto call = public_call<KeyTraits<Key>::tuning>(cpu);
      return raise_slice<KeyTraits<Key>::tuning, P>(call, state.power, state.x, state.x, modulus_of(key), e);
    });
    return Error::none;
  });
}

template <class Key, class Scheme>
Error take_verdict(VerifyJobState<Key, Scheme>& state) {
  return in_job_limbs(state, [&](std::size_t /*limbs*/) {
    return judge_encoding(state.x, Access::data(*state.key), state.scheme, {state.digest, state.digest_bytes});
  });
}

}  // namespace MPKARA_ABI
}  // namespace mpkara::detail
