// The private operation of operation/private_operation.hpp, with its check, one slice at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "../../../result.hpp"
#include "../../../tuning.hpp"
#include "../../base/call.hpp"
#include "../../base/config.hpp"
#include "../../base/mask.hpp"
#include "../../base/slice.hpp"
#include "../../base/word.hpp"
#include "../../limbs/compare.hpp"
#include "../../plan/choose.hpp"
#include "../../plan/job.hpp"
#include "../../plan/kernel.hpp"
#include "../../pow/fixed_window.hpp"
#include "../../pow/public_exponent.hpp"
#include "../key/private_key.hpp"
#include "../operation/private_operation.hpp"
#include "deferring_ring.hpp"
#include "slices.hpp"

namespace mpkara::detail {

// A job's tables take the same room with the CRT and without, and under every flag. A product that is split takes the
// room of two entries.
consteval std::size_t sliced_window(const Tuning& tuning, std::size_t limbs, bool uses_crt) {
  if (tuning.window != automatic) return static_cast<std::size_t>(tuning.window);
  const std::size_t narrowest = tuning.prefer == Prefer::size ? 1 : 2;
  return narrowest + (uses_crt ? 2 : (splits_products(limbs) ? 0 : 1));
}

// How many numbers of a key's width a job's power needs room for.
consteval std::size_t numbers_in_power(const Tuning& tuning, std::size_t limbs) {
  const std::size_t for_product = tuning.window != automatic && splits_products(limbs) ? 2 : 0;
  return (std::size_t{1} << sliced_window(tuning, 0, false)) + 2 + for_product;
}

enum class PrivateStage : std::uint8_t { input, split, modulo_p, modulo_q, join, modulo_n, check, checked };

// For keys of up to Bits bits.
template <std::size_t Bits, Tuning T>
struct PrivateSlices {
  static constexpr std::size_t limbs = 2 * PrivateKeyData<Bits>::half;

  Limb input[limbs_for<Bits>];
  Limb result[limbs];  // the two halves, until they are joined
  PausedPower<numbers_in_power(T, limbs) * limbs> power;
  std::size_t parts_done;  // for a Slice
  PrivateStage stage;
};

inline namespace MPKARA_ABI {

template <std::size_t Window, class R>
using DeferredWindow = FixedWindow<Window, DeferringRing<R, std::size_t{1} << Window>>;

// The windows follow T, as the job's room does. The other two tunings are for the rings.
template <Tuning T, Tuning Whole, Tuning Half, std::size_t N, std::size_t H>
struct SlicedPlans {
  template <CpuFeatures Kind, class R = StepRing<Whole, N, Kind>, class HalfRing = StepRing<Half, H, Kind>>
  using On = PrivatePlan<HalfRing, DeferredWindow<sliced_window(T, H, true), HalfRing>, R,
                         DeferredWindow<sliced_window(T, N, false), R>, LeanOddPowerVartime<DeferringRing<R, 0>, true>>;
};

// `input` has been written.
template <std::size_t Bits>
Error begin_private_slices(auto& slices, const PrivateKeyData<Bits>& key) {
  slices.stage = key.uses_crt != 0 ? PrivateStage::split : PrivateStage::modulo_n;
  const bool is_in_range = declassify<Reveal::input_range>(less(slices.input, key.public_part.n, key.limbs));
  return is_in_range ? Error::none : Error::input_out_of_range;
}

template <Tuning T, Power P, std::size_t N>
struct SlicedCheck {
  SlicedCheck(const Limb* result, const PublicKeyData<N>& key)
      : power(result, modulus_of(key), {{key.e}, bit_length_vartime(key.e, exponent_limbs)}) {}

  SlicedPower<T, P> power;
  Limb again[N];
};

template <Tuning T, Power P, std::size_t N>
MPKARA_NOINLINE Error check_slice(Call auto call, auto& slices, const PublicKeyData<N>& key) {
  call.cover_stack();
  auto* const check = resume<SlicedCheck<T, P, N>>(slices.power, slices.result, key);
  if (check == nullptr || !check->power.advance(call, check->again)) return Error::none;
  slices.stage = PrivateStage::checked;
  return confirm_private_result(slices.result, check->again, slices.input, key);
}

template <Tuning T, class Plan, std::size_t Bits>
Error private_slice_on(Call auto call, auto& slices, const PrivateKeyData<Bits>& key) {
  PrivateStage& stage = slices.stage;
  Slice slice(slices.parts_done);
  if (stage == PrivateStage::split) {
    crt_split<typename Plan::HalfSteps>(call, slices.result, slices.input, key, slice);
    if (slice.concludes()) stage = PrivateStage::modulo_p;
  } else if (stage == PrivateStage::modulo_p || stage == PrivateStage::modulo_q) {
    const std::size_t prime = stage == PrivateStage::modulo_p ? 0 : 1;
    Limb* const half = slices.result + (prime * key.half);
    const Exponents<1> exponent{{key.exponents + (prime * key.half)}, 8 * key.half_bytes};
    if (raise_slice<T, typename Plan::HalfPower>(call, slices.power, half, half, prime_modulus(key, prime), exponent)) {
      stage = prime == 0 ? PrivateStage::modulo_q : PrivateStage::join;
    }
  } else if (stage == PrivateStage::join) {
    crt_join<typename Plan::HalfSteps>(call, slices.result, slices.result, key, slice);
    if (slice.concludes()) stage = PrivateStage::check;
  } else if (stage == PrivateStage::modulo_n) {
    if (raise_slice<T, typename Plan::WholePower>(call, slices.power, slices.result, slices.input,
                                                  modulus_of(key.public_part), {{key.d}, Bits})) {
      stage = PrivateStage::check;
    }
  } else {
    return check_slice<T, typename Plan::Public>(call, slices, key.public_part);
  }
  return Error::none;
}

// Once the stage is `checked` with no error, `result` is input^d modulo n.
template <Tuning T, std::size_t Bits>
Error private_slice(auto& slices, const PrivateKeyData<Bits>& key) {
  constexpr std::size_t N = limbs_for<Bits>;
  constexpr std::size_t H = PrivateKeyData<Bits>::half;
  return secret_call<T>([&](Call auto call) {
    return choose<SlicedPlans<T, for_slices(T, N), for_slices(halved(T), H), N, H>>(
        call.cpu(), [&]<class Plan>(std::type_identity<Plan>) { return private_slice_on<T, Plan>(call, slices, key); });
  });
}

}  // namespace MPKARA_ABI
}  // namespace mpkara::detail
