// What a SignJob and a DecryptJob share: their state, and the private operation on it.
#pragma once

#include <cstddef>

#include "../../../result.hpp"
#include "../../base/access.hpp"
#include "../../base/config.hpp"
#include "../key/any_private_key.hpp"
#include "../key/key_shape.hpp"
#include "../key/key_traits.hpp"
#include "job.hpp"
#include "private_slices.hpp"

namespace mpkara::detail {

template <class Key, class Scheme>
struct PrivateJobState {
  static constexpr Tuning tuning = KeyTraits<Key>::tuning;
  static_assert(check_job_tuning<tuning>());

  const Key* key;
  std::size_t key_bits;
  bool is_complete;
  Scheme scheme;
  PrivateSlices<KeyTraits<Key>::widest, tuning> slices;
};

inline namespace MPKARA_ABI {

template <class Key, class Scheme>
void begin_private_job(PrivateJobState<Key, Scheme>& state, const Key& key, const Scheme& scheme) {
  state.key = &key;
  state.key_bits = with_key(Access::data(key), [](const auto& data) { return modulus_bits(data.public_part); });
  state.scheme = scheme;
}

// Calls use(data) with the job's PrivateKeyData, unless the key was wiped or replaced by one of another size. The
// result's check notices any other change that spoils the power.
template <class Key, class Scheme>
Error with_job_key(const PrivateJobState<Key, Scheme>& state, const auto& use) {
  return with_key(Access::data(*state.key), [&](const auto& key) {
    return modulus_bits(key.public_part) == state.key_bits ? use(key) : Error::cancelled;
  });
}

template <class Key, class Scheme>
Error continue_private_job(PrivateJobState<Key, Scheme>& state) {
  return with_job_key(state, [&](const auto& key) { return private_slice<KeyTraits<Key>::tuning>(state.slices, key); });
}

}  // namespace MPKARA_ABI
}  // namespace mpkara::detail
