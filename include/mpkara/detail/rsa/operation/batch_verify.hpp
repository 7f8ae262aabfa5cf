// Many verifications with one key, one in each lane where a ring has many. Each signature gets a verdict of its own.
#pragma once

#include <cstddef>
#include <span>
#include <type_traits>

#include "../../../result.hpp"
#include "../../../tuning.hpp"
#include "../../base/call.hpp"
#include "../../base/config.hpp"
#include "../../base/on_throw.hpp"
#include "../../base/word.hpp"
#include "../../limbs/compare.hpp"
#include "../../limbs/copy.hpp"
#include "../../plan/choose.hpp"
#include "../../plan/rsa.hpp"
#include "../../pow/power.hpp"
#include "../../pow/public_exponent.hpp"
#include "../../ring/concept.hpp"
#include "../../ring/modulus.hpp"
#include "../key/public_key.hpp"
#include "../padding/signature_encoding.hpp"
#include "verify.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// Passes R::lanes verdicts to `record`, in order.
template <Ring R, std::size_t Capacity, SignatureScheme Scheme, class Digest, class Signature, class Record>
void verify_group(Call auto call, R& ring, const PublicKeyData<Capacity>& key, const Scheme& scheme,
                  const Digest* digests, const Signature* signatures, const Record& record) {
  Limb x[R::lanes][R::limbs];
  Error refusals[R::lanes];
  PerLane<Limb*, R::lanes> result;
  PerLane<const Limb*, R::lanes> base;
  for (std::size_t i = 0; i < R::lanes; ++i) {
    refusals[i] = read_signature<Scheme>(x[i], key, digests[i], signatures[i]);
    if (refusals[i] != Error::none) set_zero<R::limbs>(x[i]);
    base.lane[i] = result.lane[i] = x[i];
  }
  raise_on<OddPowerVartime<R>>(call, ring, result, base,
                               Exponents<1>{{key.e}, bit_length_vartime(key.e, exponent_limbs)});
  for (std::size_t i = 0; i < R::lanes; ++i) {
    record(refusals[i] != Error::none ? refusals[i] : judge_encoding(x[i], key, scheme, digests[i]));
  }
}

// Passes verdicts to `record` for as many whole groups as there are.
template <Ring R, std::size_t Capacity, SignatureScheme Scheme, class Digest, class Signature, class Record>
MPKARA_NOINLINE void verify_groups(Call auto call, const PublicKeyData<Capacity>& key, const Scheme& scheme,
                                   std::span<const Digest> digests, const Signature* signatures, const Record& record) {
  // A key that was moved from has no exponent to raise to. One by one, its signatures are refused before that.
  if (digests.size() < R::lanes || modulus_bits(key) == 0) return;
  PerLane<Modulus, R::lanes> moduli;
  for (Modulus& modulus : moduli.lane) modulus = modulus_of(key);
  R ring(moduli, call.cpu());
  for (std::size_t first = 0; digests.size() - first >= R::lanes; first += R::lanes) {
    verify_group(call, ring, key, scheme, &digests[first], signatures + first, record);
  }
}

// Returns the first error. `verdicts` is empty, or gets one for each signature; after an exception, each is
// Error::cancelled.
template <Tuning T, std::size_t N, std::size_t Capacity, SignatureScheme Scheme, class Digest, class Signature>
Error verify_signatures(const PublicKeyData<Capacity>& key, const Scheme& scheme, std::span<const Digest> digests,
                        std::span<const Signature> signatures, std::span<Error> verdicts) {
  if (signatures.size() != digests.size() || (!verdicts.empty() && verdicts.size() != digests.size())) {
    for (Error& verdict : verdicts) verdict = Error::count_mismatch;
    return Error::count_mismatch;
  }
  OnThrow guard([&] {
    for (Error& verdict : verdicts) verdict = Error::cancelled;
  });
  Error first_error = Error::none;
  std::size_t done = 0;
  const auto record = [&](Error verdict) {
    if (first_error == Error::none) first_error = verdict;
    if (!verdicts.empty()) verdicts[done] = verdict;
    ++done;
  };
  const Cpu cpu = cpu_for<T>();
  choose<BatchVerifyPlans<T, N>>(cpu, [&]<Power One, class Many>(std::type_identity<BatchPlan<One, Many>>) {
    Many::each(cpu, [&]<Ring R>(std::type_identity<R>) {
      verify_groups<R>(public_call<T>(cpu), key, scheme, digests.subspan(done), signatures.data() + done, record);
    });
    while (done < digests.size()) {
      record(verify_one<One>(key, scheme, digests[done], signatures[done], public_call<T>(cpu)));
    }
  });
  guard.dismiss();
  return first_error;
}

}  // namespace mpkara::detail::inline MPKARA_ABI
