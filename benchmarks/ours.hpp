// mpkara's side of each contest, through the public API alone.
#pragma once

#include <mpkara/k571.hpp>
#include <mpkara/montgomery.hpp>
#include <mpkara/p521.hpp>
#include <mpkara/rsa.hpp>
#include <mpkara/system_random.hpp>
#include <mpkara/uint.hpp>

#include <algorithm>
#include <array>
#include <memory>
#include <new>
#include <string>
#include <type_traits>
#include <utility>

#include "composite.hpp"
#include "contest.hpp"

namespace mpkara::bench {

using Scheme = Pkcs1v15<Sha256>;

template <class T>
T value_of(Result<T> result) {
  if (!result) fail(describe(result.error()));
  return std::move(result).value();
}

template <std::size_t Bits>
Uint<Bits> to_uint(const Bytes& bytes) {
  return value_of(Uint<Bits>::from_bytes(bytes));
}

template <std::size_t Size>
Bytes to_bytes(const std::array<std::uint8_t, Size>& bytes) {
  return {bytes.begin(), bytes.end()};
}
template <std::size_t Bits>
Bytes to_bytes(const Uint<Bits>& number) {
  return to_bytes(number.to_bytes());
}
template <class Key>
  requires requires(const Key& key) { key.to_der(); }
Bytes to_bytes(const Key& key) {
  const auto der = key.to_der();
  return {der.data(), der.data() + der.size()};
}
template <class T>
Bytes to_bytes(const Result<T>& result) {
  if (!result) fail(describe(result.error()));
  if constexpr (std::is_void_v<T>) {
    return {1};
  } else {
    return to_bytes(*result);
  }
}

// Measures `step`, and leaves it to `finish` to turn the step's value into bytes.
template <class Step, class Finish>
class Ours final : public Workload {
  using Value = std::invoke_result_t<const Step&>;
  static_assert(std::is_trivially_destructible_v<Value>);

 public:
  Ours(Step step, Finish finish) : step_(std::move(step)), finish_(std::move(finish)) {}

  // The value is made in place, as by `auto value = step();`. Assigning it would measure a copy too.
  void run() override { value_ = ::new (static_cast<void*>(storage_)) Value(step_()); }
  [[nodiscard]] Bytes result() const override { return finish_(*value_); }

 private:
  Step step_;
  Finish finish_;
  alignas(Value) std::byte storage_[sizeof(Value)]{};
  const Value* value_ = nullptr;
};

template <class Step, class Finish>
std::unique_ptr<Workload> measure(Step step, Finish finish) {
  return std::make_unique<Ours<Step, Finish>>(std::move(step), std::move(finish));
}

template <class Step>
std::unique_ptr<Workload> measure(Step step) {
  return measure(std::move(step), [](const auto& value) { return to_bytes(value); });
}

template <std::size_t Bits, Tuning Tune, Operation Op>
std::unique_ptr<Workload> prepare_arithmetic(const Inputs& inputs) {
  const Uint<Bits> a = to_uint<Bits>(inputs.a);
  const Uint<Bits> b = to_uint<Bits>(inputs.b);
  if constexpr (Op == Operation::mul) {
    return measure([a, b] { return mul<Tune>(a, b); });
  } else if constexpr (Op == Operation::sqr) {
    return measure([a] { return sqr<Tune>(a); });
  } else {
    const auto ring = value_of(Montgomery<Bits, Tune>::create(to_uint<Bits>(inputs.modulus)));
    const auto leave = [ring](const auto& residue) { return to_bytes(ring.to_uint(residue)); };
    if constexpr (Op == Operation::mont_mul) {
      return measure([ring, x = ring.to_residue(a), y = ring.to_residue(b)] { return ring.mul(x, y); }, leave);
    } else if constexpr (Op == Operation::mont_sqr) {
      return measure([ring, x = ring.to_residue(a)] { return ring.sqr(x); }, leave);
    } else {
      return measure([ring, a, b] { return ring.pow(a, b); });
    }
  }
}

template <std::size_t Bits, Tuning Tune, Operation Op>
std::unique_ptr<Workload> prepare_rsa(const Inputs& inputs) {
  if constexpr (Op == Operation::raw_private || Op == Operation::sign) {
    auto loaded = value_of(RsaKey<Bits, Tune>::from_der(inputs.key));
    if constexpr (Op == Operation::sign) {
      return measure([key = std::move(loaded), digest = inputs.digest] { return key.sign_digest(Scheme{}, digest); });
    } else {
      return measure([key = std::move(loaded), x = to_uint<Bits>(inputs.encoded)] { return key.raw_private(x); });
    }
  } else {
    const auto key = value_of(RsaPublicKey<Bits, Tune>::from_components(inputs.modulus, inputs.public_exponent));
    if constexpr (Op == Operation::verify) {
      return measure([key, inputs] { return key.verify_digest(Scheme{}, inputs.digest, inputs.signature); });
    } else {
      return measure([key, x = to_uint<Bits>(inputs.signature)] { return key.raw_public(x); });
    }
  }
}

template <std::size_t Bits, Tuning Tune, Blinding Parts>
std::unique_ptr<Workload> prepare_blinded(const Inputs& inputs) {
  return measure([key = value_of(RsaKey<Bits, Tune>::from_der(inputs.key)), digest = inputs.digest] {
    return key.blinded(SystemRandom{}, Parts).sign_digest(Scheme{}, digest);
  });
}

template <std::size_t Bits, Tuning Tune, bool BlindsBase = false>
class SigningBatch final : public Workload {
  using Key = RsaKey<Bits, Tune>;

 public:
  explicit SigningBatch(const Inputs& inputs) : key_(value_of(Key::from_der(inputs.key))), digests_(inputs.digests) {}

  void run() override {
    if constexpr (BlindsBase) {
      outcome_ = key_.blinded(SystemRandom{}, Blinding::base).sign_digests(Scheme{}, digests_, signatures_);
    } else {
      outcome_ = key_.sign_digests(Scheme{}, digests_, signatures_);
    }
  }
  [[nodiscard]] std::size_t operations_a_run() const override { return batch_size; }
  [[nodiscard]] Bytes result() const override {
    if (!outcome_) fail(describe(outcome_.error()));
    Bytes all;
    for (const auto& signature : signatures_) all.insert(all.end(), signature.begin(), signature.end());
    return all;
  }

 private:
  Key key_;
  std::vector<Bytes> digests_;
  std::array<typename Key::Signature, batch_size> signatures_{};
  Result<void> outcome_;
};

template <std::size_t Bits, Tuning Tune>
class VerifyingBatch final : public Workload {
  using Key = RsaPublicKey<Bits, Tune>;

 public:
  explicit VerifyingBatch(const Inputs& inputs) : key_(value_of(Key::from_pem(inputs.public_pem))), inputs_(inputs) {
    verdicts_.fill(Error::invalid_signature);
  }

  void run() override { outcome_ = key_.verify_digests(Scheme{}, inputs_.digests, inputs_.signatures, verdicts_); }
  [[nodiscard]] std::size_t operations_a_run() const override { return batch_size; }
  [[nodiscard]] Bytes result() const override {
    if (!outcome_) fail(describe(outcome_.error()));
    Bytes all;
    for (const Error verdict : verdicts_) all.push_back(verdict == Error::none ? 1 : 0);
    return all;
  }

 private:
  Key key_;
  Inputs inputs_;
  std::array<Error, batch_size> verdicts_{};
  Result<void> outcome_;
};

template <std::size_t Bits, Tuning Tune, std::size_t Threads>
std::unique_ptr<Workload> prepare_threads(const Inputs& inputs) {
  const auto key = std::make_shared<const RsaKey<Bits, Tune>>(value_of(RsaKey<Bits, Tune>::from_der(inputs.key)));
  Workloads signers(Threads);
  for (auto& signer : signers) {
    signer = measure([key, digest = inputs.digest] { return key->sign_digest(Scheme{}, digest); });
  }
  return std::make_unique<SigningThreads>(std::move(signers), Bits);
}

template <std::size_t Bits, Tuning Tune>
std::unique_ptr<Workload> prepare_loading(const Inputs& inputs) {
  return measure([pem = inputs.public_pem] { return RsaPublicKey<Bits, Tune>::from_pem(pem); });
}

template <std::size_t Bits, Tuning Tune>
std::unique_ptr<Workload> prepare_two_verifications(const Inputs& inputs) {
  return std::make_unique<Twice>(prepare_rsa<Bits, Tune, Operation::verify>(inputs));
}

template <std::size_t Bits, Tuning Tune>
class Generation final : public Workload {
 public:
  explicit Generation(const Inputs& /*inputs*/) {}

  void run() override { key_ = RsaKey<Bits, Tune>::generate(SystemRandom{}); }
  [[nodiscard]] Bytes result() const override { return to_bytes(key_); }

 private:
  Result<RsaKey<Bits, Tune>> key_ = Error::cancelled;
};

template <class Hash>
std::unique_ptr<Workload> prepare_hashing(const Inputs& inputs) {
  return measure([message = inputs.message] { return Hash::hash(message); });
}

template <class Curve, Tuning Tune>
std::unique_ptr<Workload> prepare_agreement(const Inputs& inputs) {
  return measure([scalar = inputs.scalar, peer = inputs.peer_point] {
    const auto secret = value_of(Curve::template shared_secret<Tune>(scalar, peer));
    std::array<std::uint8_t, std::tuple_size_v<typename Curve::PublicKey> / 2> bytes;
    std::copy(secret.begin(), secret.end(), bytes.begin());
    return bytes;
  });
}

template <std::size_t Bits, Tuning Tune, Operation Op>
void enter_one([[maybe_unused]] const std::string& name) {
  if constexpr (needs_key(Op) && Bits < MPKARA_BENCH_SMALLEST_KEY) {
    return;
  } else if constexpr (is_arithmetic(Op)) {
    enter(Op, Bits, {Op, name, prepare_arithmetic<Bits, Tune, Op>});
  } else if constexpr (Op == Operation::sign_batch) {
    enter(Op, Bits, {Op, name, prepare<SigningBatch<Bits, Tune>>});
  } else if constexpr (Op == Operation::verify_batch) {
    enter(Op, Bits, {Op, name, prepare<VerifyingBatch<Bits, Tune>>});
  } else if constexpr (Op == Operation::sign_blinded || Op == Operation::sign_base_blinded) {
    constexpr Blinding parts = Op == Operation::sign_blinded ? Blinding::base_and_exponent : Blinding::base;
    enter(Op, Bits, {Operation::sign, name, prepare_blinded<Bits, Tune, parts>});
    enter(Op, Bits, {Operation::sign, name + ":unblinded", prepare_rsa<Bits, Tune, Operation::sign>});
  } else if constexpr (Op == Operation::sign_batch_base_blinded) {
    enter(Op, Bits, {Operation::sign_batch, name, prepare<SigningBatch<Bits, Tune, true>>});
  } else if constexpr (Op == Operation::sign_threads) {
    enter(Op, Bits, {Op, name, prepare_threads<Bits, Tune, 2>});
    enter(Op, Bits, {Op, name + ":one thread", prepare_threads<Bits, Tune, 1>});
  } else if constexpr (Op == Operation::load_public) {
    enter(Op, Bits, {Op, name, prepare_loading<Bits, Tune>});
    enter(Op, Bits, {Operation::verify, name + ":two verifications", prepare_two_verifications<Bits, Tune>});
  } else if constexpr (Op == Operation::generate) {
    enter(Op, Bits, {Op, name, prepare<Generation<Bits, Tune>>});
  } else if constexpr (is_curve(Op)) {
    enter(Op, Bits, {Op, name, prepare_agreement<std::conditional_t<Op == Operation::p521, P521, K571>, Tune>});
  } else if constexpr (Op == Operation::sha256) {
    enter(Op, Bits, {Op, name, prepare_hashing<Sha256>});
  } else {
    enter(Op, Bits, {Op, name, prepare_rsa<Bits, Tune, Op>});
  }
}

template <std::size_t Bits, Tuning Tune, Operation... Ops>
void enter_ours(const std::string& tuning_name) {
  if (!available(Tune.backend)) return skip(tuning_name);
  (enter_one<Bits, Tune, Ops>("mpkara:" + tuning_name), ...);
}

}  // namespace mpkara::bench
