// The private operation (RFC 8017, section 5.1.2), checked before its result is released. Plan is a PrivatePlan.
#pragma once

#include <cstddef>
#include <type_traits>

#include "../../../result.hpp"
#include "../../../tuning.hpp"
#include "../../base/call.hpp"
#include "../../base/config.hpp"
#include "../../base/mask.hpp"
#include "../../base/slice.hpp"
#include "../../base/wipe.hpp"
#include "../../base/word.hpp"
#include "../../limbs/add.hpp"
#include "../../limbs/compare.hpp"
#include "../../plan/choose.hpp"
#include "../../pow/power.hpp"
#include "../../ring/full_radix.hpp"
#include "../../ring/modulus.hpp"
#include "../key/private_key.hpp"
#include "../key/public_key.hpp"
#include "public_operation.hpp"

namespace mpkara::detail::inline MPKARA_ABI {

// The exponents that stand for d: one for each prime with the CRT, else only the first.
template <std::size_t Bits>
Exponents<2> exponents_of(const PrivateKeyData<Bits>& key) {
  if (key.uses_crt == 0) return {{key.d, nullptr}, Bits};
  return {{key.exponents, key.exponents + key.half}, 8 * key.half_bytes};
}

// halves = c modulo p, and then c modulo q.
template <class R, std::size_t Bits>
MPKARA_NOINLINE MPKARA_COLD void crt_split(Call auto call, Limb* halves, const Limb* c, const PrivateKeyData<Bits>& key,
                                           auto&... slice) {
  constexpr LongSize cost = product_cost(R::limbs);
  for (std::size_t i = 0; i < 2; ++i) {
    R ring = ring_for_steps<R>(call, prime_modulus(key, i));
    Limb* const half = halves + (i * R::limbs);
    if (is_due(cost, slice...)) ring.template reduce_copy<limbs_for<Bits>>(half, c);
    if (is_due(cost, slice...)) ring.multiply_reduced(half, half, ring.modulus().r_squared);
  }
}

// Garner's formula: m = m2 + q * ((m1 - m2) * qInv modulo p). m2 may exceed p, so each half is multiplied first.
// m may be `halves`.
template <class R, std::size_t Bits>
MPKARA_NOINLINE MPKARA_COLD void crt_join(Call auto call, Limb* m, Limb* halves, const PrivateKeyData<Bits>& key,
                                          auto&... slice) {
  constexpr std::size_t H = R::limbs;
  constexpr LongSize cost = product_cost(H);
  const Modulus p = prime_modulus(key, 0);
  Secret<Limb[2 * H]> work;
  R ring = ring_for_steps<R>(call, p);
  Limb* const h = halves;
  if (is_due(cost, slice...)) ring.multiply_reduced(h, h, key.coefficients);
  if (is_due(cost, slice...)) {
    ring.multiply_reduced(work.value, halves + H, key.coefficients);
    ring.subtract(h, h, work.value);
  }
  if (is_due(cost, slice...)) ring.multiply_reduced(h, h, p.r_squared);
  if (is_due(cost, slice...)) {
    ring.plain_product(work.value, h, prime_modulus(key, 1).value);
    add<limbs_for<Bits>, H>(m, work.value, halves + H);
  }
}

// `halves` has room for both, and may be m.
template <class Plan, std::size_t Bits>
MPKARA_INLINE void power_by_crt(Call auto call, Limb* m, const Limb* c, const PrivateKeyData<Bits>& key,
                                const Exponents<2>& exponents, Limb* halves) {
  crt_split<typename Plan::HalfSteps>(call, halves, c, key);
  raise_each<typename Plan::HalfPower>(call, halves, {prime_modulus(key, 0), prime_modulus(key, 1)}, exponents);
  crt_join<typename Plan::HalfSteps>(call, m, halves, key);
}

// m = c to the given exponents, not yet checked. m and c do not overlap.
template <class Plan, std::size_t Bits>
MPKARA_COLD void private_power(Call auto call, Limb* m, const Limb* c, const PrivateKeyData<Bits>& key,
                               const Exponents<2>& exponents) {
  constexpr std::size_t H = PrivateKeyData<Bits>::half;
  if (key.uses_crt == 0) {
    raise_to<typename Plan::WholePower>(m, c, modulus_of(key.public_part), {{exponents.value[0]}, exponents.bits},
                                        call);
  } else if constexpr (2 * H == limbs_for<Bits>) {
    power_by_crt<Plan>(call, m, c, key, exponents, m);
  } else {
    Secret<Limb[2 * H]> halves;
    power_by_crt<Plan>(call, m, c, key, exponents, halves.value);
  }
}

// One wrong CRT half would reveal a prime (Boneh, DeMillo and Lipton), so m is wiped unless m^e, in `again`, is c.
template <std::size_t N>
MPKARA_INLINE Error confirm_private_result(Limb* m, const Limb* again, const Limb* c, const PublicKeyData<N>& key) {
  if (declassify<Reveal::result_check>(less(m, key.n, N) & equal(again, c, N))) return Error::none;
  wipe_bytes(m, N * sizeof(Limb));
  return Error::fault_detected;
}

template <Power P, std::size_t N>
MPKARA_NOINLINE MPKARA_COLD Error check_private_result(Call auto call, Limb* m, const Limb* c,
                                                       const PublicKeyData<N>& key) {
  Secret<Limb[N]> again;
  public_operation<P>(again.value, m, key, call);
  return confirm_private_result(m, again.value, c, key);
}

// Signing and decrypting take this or a BlindedOperation, which has the same members.
template <std::size_t Bits>
struct PlainOperation {
  static constexpr std::size_t width = Bits;
  static constexpr bool goes_in_groups = true;

  struct Draw {
    Exponents<2> exponents;
  };

  const PrivateKeyData<Bits>* key;

  // m = c^d modulo n. m and c do not overlap.
  template <class Plan>
  MPKARA_COLD Error apply(Call auto call, Limb* m, const Limb* c) const {
    call.cover_stack();
    if (!declassify<Reveal::input_range>(less(c, key->public_part.n, key->limbs))) return Error::input_out_of_range;
    private_power<Plan>(call, m, c, *key, exponents_of(*key));
    return check_private_result<typename Plan::Public>(call, m, c, key->public_part);
  }

  // The steps before and after the exponentiation, for a batch that does that itself.
  template <class Plan>
  const Limb* blind(Call auto /*call*/, Draw& draw, const Limb* c, Limb* /*scratch*/) const {
    draw.exponents = exponents_of(*key);
    return c;
  }

  template <class Plan>
  static void unblind(Call auto /*call*/, const Draw& /*draw*/, Limb* /*m*/) {}
};

// Takes the plan for this CPU, and applies an operation on it.
template <Tuning T, class Operation>
MPKARA_INLINE Error choose_and_apply(Call auto call, const Operation& operation, Limb* m, const Limb* c) {
  return choose<PlansFor<T, Operation::width>>(
      call.cpu(), [&]<class Plan>(std::type_identity<Plan>)
                      MPKARA_INLINE_LAMBDA { return operation.template apply<Plan>(call, m, c); });
}

}  // namespace mpkara::detail::inline MPKARA_ABI
