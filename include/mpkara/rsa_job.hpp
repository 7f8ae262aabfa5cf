// RSA in slices, for a main loop that cannot wait for a whole operation. Each of the three jobs has:
//
//   start(key, scheme, ...)   checks and copies the input, and drops any earlier operation. The key must outlive the
//                             operation, and stay unchanged.
//   step()                    does a slice of the work, and returns whether any is left
//   finish()                  does what is left, and returns what the plain call would, or the first error
//   cancel()                  drops the operation. finish() then gives Error::cancelled, as it does before any start.
//
// A job wipes itself when its operation finishes, fails or is cancelled, and when it is destroyed. Each step wipes the
// stack that it used. A job can be neither copied nor moved, and serves one thread at a time.
#pragma once

#include "detail/base/hide_macros.hpp"

#include "concepts.hpp"
#include "detail/base/access.hpp"
#include "detail/base/byte_view.hpp"
#include "detail/rsa/job/decrypt_job.hpp"
#include "detail/rsa/job/job.hpp"
#include "detail/rsa/job/sign_job.hpp"
#include "detail/rsa/job/verify_job.hpp"
#include "detail/rsa/key/key_traits.hpp"
#include "result.hpp"
#include "rsa.hpp"

namespace mpkara {

/// Key::sign_digest in slices, for an RsaKey or an AnyRsaKey. Only start() draws from the random source.
template <detail::PrivateKeyType Key, detail::SignatureScheme Scheme>
class SignJob {
 public:
  MPKARA_API constexpr SignJob() = default;
  MPKARA_API ~SignJob() = default;
  SignJob(const SignJob&) = delete;
  SignJob& operator=(const SignJob&) = delete;

  template <RandomSource... Rng>
  MPKARA_API Result<void> start(const Key& key, const Scheme& scheme, detail::ByteView digest, Rng&&... rng) {
    return core_.begin([&](auto& state) {
      return detail::begin_signing(state, key, scheme, digest, detail::salt_source_among<Scheme>(rng...));
    });
  }
  void start(const Key&&, const Scheme&, auto&&...) = delete;  // The job would outlive a temporary key.

  MPKARA_API bool step() {
    if (core_.has_work()) core_.advance([](auto& state) { return detail::continue_signing(state); });
    return core_.has_work();
  }

  MPKARA_API Result<typename Key::Signature> finish() {
    while (core_.has_work()) step();
    return detail::Access::fill<Result<typename Key::Signature>>([&](auto& unfilled) {
      return core_.conclude([&](auto& state) { return detail::take_signature(unfilled, state); });
    });
  }

  MPKARA_API void cancel() { core_.end(Error::cancelled); }

 private:
  detail::JobCore<detail::PrivateJobState<Key, Scheme>> core_;
};

/// Key::decrypt in slices. Only finish() says whether the padding is valid. An OAEP label must outlive the operation.
template <detail::PrivateKeyType Key, detail::EncryptionScheme Scheme>
class DecryptJob {
 public:
  MPKARA_API constexpr DecryptJob() = default;
  MPKARA_API ~DecryptJob() = default;
  DecryptJob(const DecryptJob&) = delete;
  DecryptJob& operator=(const DecryptJob&) = delete;

  MPKARA_API Result<void> start(const Key& key, const Scheme& scheme, detail::ByteView ciphertext) {
    return core_.begin([&](auto& state) { return detail::begin_decrypting(state, key, scheme, ciphertext); });
  }
  void start(const Key&&, const Scheme&, detail::ByteView) = delete;  // The job would outlive a temporary key.

  MPKARA_API bool step() {
    if (core_.has_work()) core_.advance([](auto& state) { return detail::continue_decrypting(state); });
    return core_.has_work();
  }

  MPKARA_API Result<typename Key::Plaintext> finish() {
    while (core_.has_work()) step();
    return detail::Access::fill<Result<typename Key::Plaintext>>([&](auto& unfilled) {
      return core_.conclude([&](auto& state) { return detail::take_plaintext(unfilled, state); });
    });
  }

  MPKARA_API void cancel() { core_.end(Error::cancelled); }

 private:
  detail::JobCore<detail::DecryptJobState<Key, Scheme>> core_;
};

/// Key::verify_digest in slices, for an RsaPublicKey or an AnyRsaPublicKey. Only finish() says that a signature is
/// valid.
template <detail::PublicKeyType Key, detail::SignatureScheme Scheme>
class VerifyJob {
 public:
  MPKARA_API constexpr VerifyJob() = default;
  MPKARA_API ~VerifyJob() = default;
  VerifyJob(const VerifyJob&) = delete;
  VerifyJob& operator=(const VerifyJob&) = delete;

  MPKARA_API Result<void> start(const Key& key, const Scheme& scheme, detail::ByteView digest,
                                detail::ByteView signature) {
    return core_.begin([&](auto& state) { return detail::begin_verifying(state, key, scheme, digest, signature); });
  }
  // The job would outlive a temporary key.
  void start(const Key&&, const Scheme&, detail::ByteView, detail::ByteView) = delete;

  MPKARA_API bool step() {
    if (core_.has_work()) core_.advance([](auto& state) { return detail::continue_verifying(state); });
    return core_.has_work();
  }

  MPKARA_API Result<void> finish() {
    while (core_.has_work()) step();
    return core_.conclude([](auto& state) { return detail::take_verdict(state); });
  }

  MPKARA_API void cancel() { core_.end(Error::cancelled); }

 private:
  detail::JobCore<detail::VerifyJobState<Key, Scheme>> core_;
};

}  // namespace mpkara

#include "detail/base/restore_macros.hpp"
