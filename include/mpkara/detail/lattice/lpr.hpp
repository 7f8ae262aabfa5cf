// The encryption scheme of Lyubashevsky, Peikert and Regev, with the slides' names.
#pragma once

#include <cstddef>
#include <cstdint>

#include "../../result.hpp"
#include "../base/byte_view.hpp"
#include "../base/call.hpp"
#include "../base/mask.hpp"
#include "../base/random.hpp"
#include "default_ntt.hpp"
#include "encoding.hpp"
#include "gaussian.hpp"
#include "gaussian_tails.hpp"
#include "lanes/lanes.hpp"

namespace mpkara::detail {

struct Lwe256Parameters {
  static constexpr std::size_t n = 256, coefficient_bits = 13;
  static constexpr std::uint8_t log_n = 8;
  static constexpr std::uint32_t q = 7681;
  static constexpr double s = 11.31;
  static constexpr const auto& tails = lwe256_tails;
};

struct Lwe512Parameters {
  static constexpr std::size_t n = 512, coefficient_bits = 14;
  static constexpr std::uint8_t log_n = 9;
  static constexpr std::uint32_t q = 12289;
  static constexpr double s = 12.18;
  static constexpr const auto& tails = lwe512_tails;
};

inline namespace MPKARA_ABI {

// An object holds one operation's working values. It lives in a frame that `run` wipes.
template <class Parameters>
class Lpr {
  static constexpr std::size_t N = Parameters::n;
  static constexpr std::uint32_t Q = Parameters::q;
  using Ntt = DefaultNtt<N, Q>;

 public:
  static Error run(const auto& operation) {
    return wiped_call(Cpu{}, [&](Call auto call) {
      call.cover_stack((2 * bytes_a_draw) + ntt_stack_bytes);  // below the object: two draws' bytes, and a transform
      Lpr scheme;
      return operation(scheme);
    });
  }

  // p = r1 - a r2. The public key is a and p, and the private key r2.
  Error generate(std::uint8_t* private_key, std::uint8_t* public_key, const Random& rng) {
    if (!draw_noise(rng)) return Error::random_failed;
    Ntt::forward(factor_, noise_);
    for (std::uint32_t& coefficient : noise_) coefficient = ScalarLane<std::uint32_t>::subtract_if_fits(coefficient, Q);
    pack<Parameters>(write_lwe_header<Parameters>(private_key, LweKind::private_key), noise_);
    if (!draw_uniform(rng) || !draw_noise(rng)) return Error::random_failed;
    std::uint8_t* const p = pack<Parameters>(write_lwe_header<Parameters>(public_key, LweKind::public_key), value_);
    multiply_by_factor();
    Ntt::template add_coefficients<true>(value_, noise_, value_);
    pack<Parameters>(p, value_);
    declassify_bytes<Reveal::public_key>(public_key, LweSizes<Parameters>::two);
    return Error::none;
  }

  // c1 = a e1 + e2, and c2 = p e1 + e3 + (Q - 1) / 2 times the message's bits.
  Error encrypt(std::uint8_t* ciphertext, ByteView public_key, ByteView message, const Random& rng) {
    if (const Error error = check_lwe_header<Parameters>(public_key, LweKind::public_key); error != Error::none)
      return error;
    if (message.size() != N / 8) return Error::wrong_message_length;
    if (!draw_noise(rng)) return Error::random_failed;
    Ntt::forward(factor_, noise_);
    ciphertext = write_lwe_header<Parameters>(ciphertext, LweKind::ciphertext);
    for (std::size_t part = 0; part < 2; ++part) {
      if (!unpack<Parameters>(value_, public_key, part)) return Error::coefficient_out_of_range;
      if (!draw_noise(rng)) return Error::random_failed;
      for (std::size_t i = 0; part == 1 && i < N; ++i) {
        noise_[i] += Mask<std::uint32_t>::from_bit((std::uint32_t{message[i / 8]} >> (i % 8)) & 1U).keep(Q / 2);
      }
      multiply_by_factor();
      Ntt::template add_coefficients<false>(value_, value_, noise_);
      ciphertext = pack<Parameters>(ciphertext, value_);
    }
    return Error::none;
  }

  // A bit is 1 where c1 r2 + c2 is nearer to Q / 2 than to 0. `message` is zero on entry.
  Error decrypt(std::uint8_t* message, ByteView private_key, ByteView ciphertext) {
    if (const Error error = check_lwe_header<Parameters>(private_key, LweKind::private_key); error != Error::none)
      return error;
    if (const Error error = check_lwe_header<Parameters>(ciphertext, LweKind::ciphertext); error != Error::none)
      return error;
    if (!unpack<Parameters>(value_, private_key, 0)) return Error::coefficient_out_of_range;
    Ntt::forward(factor_, value_);
    if (!unpack<Parameters>(value_, ciphertext, 0) || !unpack<Parameters>(noise_, ciphertext, 1))
      return Error::coefficient_out_of_range;
    multiply_by_factor();
    Ntt::template add_coefficients<false>(value_, value_, noise_);
    for (std::size_t i = 0; i < N; ++i) {
      const std::uint32_t x = value_barrier(value_[i]);
      const std::uint32_t bit = (((Q / 4) - x) & (x - (Q - (Q / 4)))) >> 31U;
      message[i / 8] |= static_cast<std::uint8_t>(bit << (i % 8));
    }
    return Error::none;
  }

 private:
  bool draw_noise(const Random& rng) { return draw_gaussian<Parameters>(noise_, rng); }

  // By rejection. Three draws in four are kept, so a sound source never runs out.
  bool draw_uniform(const Random& rng) {
    std::uint8_t bytes[bytes_a_draw];
    std::size_t found = 0;
    for (std::size_t draws = 0; found < N; ++draws) {
      const std::size_t at = 2 * draws % sizeof bytes;
      if (draws == 4 * N || (at == 0 && !rng.fill_checked(bytes))) return false;
      const std::uint32_t draw = bytes[at] | (std::uint32_t{bytes[at + 1]} << 8U);
      value_[found] = draw & ((1U << Parameters::coefficient_bits) - 1);
      if (declassify<Reveal::candidate_verdict>(Mask<std::uint32_t>::less(value_[found], Q))) ++found;
    }
    return true;
  }

  void multiply_by_factor() {
    Ntt::forward(product_, value_);
    Ntt::multiply(product_, product_, factor_);
    Ntt::inverse(value_, product_);
  }

  std::uint32_t value_[N], noise_[N];
  typename Ntt::Word factor_[N], product_[N];
};

}  // namespace MPKARA_ABI
}  // namespace mpkara::detail
