// Operations on polynomials and Ring-LWE, in the form that arithmetic.hpp describes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <mpkara/ring_lwe.hpp>

#include "transfer.hpp"

#if MPKARA_HAS_AVR
#include "sams2.hpp"
#endif

namespace narrow {

template <std::size_t N, std::uint32_t Q>
struct Transform {
  Polynomial<N, Q> a = read_polynomial<N, Q>();
  auto operator()() const { return NttPolynomial<N, Q>(a); }
  [[nodiscard]] auto shown(const NttPolynomial<N, Q>& r) const { return (r * r).to_polynomial(); }
};

// ab - a + b.
template <std::size_t N, std::uint32_t Q>
struct PolynomialProduct {
  Polynomial<N, Q> a = read_polynomial<N, Q>(), b = read_polynomial<N, Q>();
  auto operator()() const { return (a * b) - a + b; }
};

// A transform with any reduction, and with no wiping.
template <std::size_t N, class Field>
struct BareTransform {
  using Ntt = detail::Ntt<N, Field>;
  using Values = std::array<typename Ntt::Word, N>;

  Polynomial<N, Field::q> a = read_polynomial<N, Field::q>();

  auto operator()() const {
    Values values;
    Ntt::forward(values.data(), a.coefficients.data());
    return values;
  }

  [[nodiscard]] auto shown(const Values& transformed) const {
    Values values = transformed;
    Polynomial<N, Field::q> square;
    Ntt::multiply(values.data(), values.data(), values.data());
    Ntt::inverse(square.coefficients.data(), values.data());
    return square;
  }
};

template <std::uint32_t Q>
using ByMontgomery = detail::TinyMontgomery<Q, detail::VectorLanes<std::uint16_t>>;

template <class Scheme>
struct LweGenerate {
  Source source;
  auto operator()() const { return Scheme::generate(source); }
};

template <class Scheme>
struct LweEncrypt {
  Bytes<sizeof(typename Scheme::PublicKey)> public_key;
  Bytes<64> message;
  Source source;
  auto operator()() const { return Scheme::encrypt(public_key, message, source); }
};

template <class Scheme>
struct LweDecrypt {
  Bytes<sizeof(typename Scheme::PrivateKey)> private_key;
  Bytes<sizeof(typename Scheme::Ciphertext)> ciphertext;
  auto operator()() const { return Scheme::decrypt(private_key, ciphertext); }
};

}  // namespace narrow
