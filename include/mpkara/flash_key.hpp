// FlashKey: an RSA public key that takes no RAM, even on the AVR.
#pragma once

#include "detail/base/hide_macros.hpp"

#include <type_traits>

#include "detail/base/access.hpp"
#include "detail/base/byte_view.hpp"
#include "detail/base/config.hpp"
#include "detail/base/flash.hpp"
#include "detail/rsa/operation/verify_in_flash.hpp"
#include "detail/rsa/padding/signature_encoding.hpp"
#include "result.hpp"
#include "rsa_verify.hpp"

namespace mpkara {

/// Keeps a constexpr RsaPublicKey in flash, and verifies with it there.
///
///     constexpr auto parsed = mpkara::RsaPublicKey<2048>::from_pem(pem).value();
///     constexpr mpkara::FlashKey<parsed> key;
///
/// An AVR copies each constant that a program uses into RAM, so use `parsed` for nothing else. On other CPUs a
/// constexpr key is in flash already, and these members do just what its own do.
template <const auto& Key>
class FlashKey {
  using Type = std::remove_cvref_t<decltype(Key)>;
  static_assert(detail::FlashKeyTraits<Type>::is_key, "A FlashKey takes a constexpr RsaPublicKey.");

 public:
  MPKARA_API constexpr FlashKey() = default;

  /// These two work as those of RsaPublicKey do. If the key's Tuning names a method or a back end that does not read
  /// flash, such as a hybrid reduction, an AVR copies the key to the stack for the call.
  template <detail::SignatureScheme Scheme>
  MPKARA_API Result<void> verify(const Scheme& scheme, detail::ByteView message, detail::ByteView signature) const {
    return verify_digest(scheme, detail::digest_for(scheme, message), signature);
  }

  template <detail::SignatureScheme Scheme>
  MPKARA_API Result<void> verify_digest(const Scheme& scheme, detail::ByteView digest,
                                        detail::ByteView signature) const {
    using Traits = detail::FlashKeyTraits<Type>;
    if constexpr (!detail::has_separate_flash) {
      return Key.verify_digest(scheme, digest, signature);
    } else if constexpr (detail::verifies_in_flash(Traits::tuning)) {
      constexpr auto bits = detail::modulus_bits(detail::Access::data(Key));
      const auto& data = detail::Access::data(detail::within_reach<stored>());
      return detail::verify_in_flash<Traits::tuning>(data, bits, scheme, digest, signature);
    } else {
      return load()->verify_digest(scheme, digest, signature);
    }
  }

  /// A copy in RAM, for encrypting and saving. It never fails: the Result lets it be built in place.
  MPKARA_API Result<Type> load() const {
    return detail::Access::fill<Result<Type>>([](Type& unfilled) {
      detail::copy_from_flash(&unfilled, &detail::within_reach<stored>(), sizeof unfilled);
      return Error::none;
    });
  }

 private:
  MPKARA_IN_FLASH static constexpr Type stored = Key;
};

}  // namespace mpkara

#include "detail/base/restore_macros.hpp"
