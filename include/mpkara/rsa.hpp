// RSA: private keys, and everything in rsa_verify.hpp.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "detail/base/access.hpp"
#include "detail/base/byte_view.hpp"
#include "detail/base/wipe.hpp"
#include "detail/rsa/load_private_key.hpp"
#include "detail/rsa/private_key.hpp"
#include "detail/rsa/private_operation.hpp"
#include "result.hpp"
#include "rsa_verify.hpp"
#include "tuning.hpp"
#include "uint.hpp"

namespace mpkara {

/// An RSA private key whose modulus is Bits / 8 bytes long. It is move-only, and wipes itself.
template <std::size_t Bits, Tuning T = Tuning{}>
class RsaKey {
  static_assert(detail::check_key_type<T, Bits>());
  static constexpr std::size_t N = detail::limbs_for<Bits>;

 public:
  using Signature = std::array<std::uint8_t, Bits / 8>;

  MPKARA_API static Result<RsaKey> from_pem(std::string_view pem) {
    detail::Secret<detail::KeyFields<detail::Base64Source>> fields;  // a cursor holds a few bits of the key
    return load(detail::read_private_key(pem, fields.value), fields.value);
  }

  MPKARA_API static Result<RsaKey> from_der(detail::ByteView der) {
    detail::KeyFields<detail::RawSource> fields;
    return load(detail::read_private_key(der, fields), fields);
  }

  RsaKey(const RsaKey&) = delete;
  RsaKey& operator=(const RsaKey&) = delete;
  MPKARA_API RsaKey(RsaKey&& other) noexcept : data_(other.data_) { detail::wipe(other.data_); }
  MPKARA_API RsaKey& operator=(RsaKey&& other) noexcept {
    if (this != &other) {
      data_ = other.data_;
      detail::wipe(other.data_);
    }
    return *this;
  }
  MPKARA_API ~RsaKey() { detail::wipe(data_); }

  MPKARA_API [[nodiscard]] RsaPublicKey<Bits, T> public_key() const {
    RsaPublicKey<Bits, T> key;
    key.data_ = data_.public_part;
    return key;
  }

  template <detail::SignatureScheme Scheme>
  MPKARA_API Result<Signature> sign(const Scheme& scheme, detail::ByteView message) const {
    return sign_digest(scheme, detail::digest_for(scheme, message));
  }

  template <detail::SignatureScheme Scheme>
  MPKARA_API Result<Signature> sign_digest(const Scheme& scheme, detail::ByteView digest) const {
    using Encoding = detail::SignatureEncoding<Scheme>;
    if (digest.size() != detail::digest_size<typename Encoding::Hash>) return Error::wrong_digest_length;
    Signature signature{};
    int no_random = 0;
    Error error = Encoding::encode(scheme, signature, detail::shape_of(data_.public_part), digest, no_random);
    if (error != Error::none) return error;
    detail::Limb block[N];
    detail::Limb power[N];
    detail::limbs_from_bytes(block, N, signature);
    error = detail::private_operation<T>(power, block, data_);
    if (error != Error::none) return error;
    detail::limbs_to_bytes(signature.data(), signature.size(), power);
    return signature;
  }

  MPKARA_API Result<Uint<Bits>> raw_private(const Uint<Bits>& x) const {
    auto result = detail::Access::blank<Result<Uint<Bits>>>();
    const Error error = detail::private_operation<T>(detail::Access::limbs(*result), detail::Access::limbs(x), data_);
    if (error != Error::none) detail::Access::fail(result, error);
    return result;
  }

 private:
  friend class Result<RsaKey>;
  friend struct detail::Access;

  RsaKey() = default;

  template <class Source>
  MPKARA_API static Result<RsaKey> load(Error error, const detail::KeyFields<Source>& fields) {
    auto result = detail::Access::blank<Result<RsaKey>>();
    if (error == Error::none) error = detail::load_private_key<T>(result->data_, fields);
    if (error != Error::none) detail::Access::fail(result, error);
    return result;
  }

  detail::PrivateKeyData<Bits> data_;
};

}  // namespace mpkara
