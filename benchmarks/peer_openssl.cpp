// OpenSSL 3, with every context prepared before the measurement.
#include <openssl/bn.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/rsa.h>

#include "peers.hpp"

namespace mpkara::bench {
namespace {

template <class T, void (*Free)(T*)>
struct Deleter {
  void operator()(T* object) const { Free(object); }
};
template <class T, void (*Free)(T*)>
using Owned = std::unique_ptr<T, Deleter<T, Free>>;
using Number = Owned<BIGNUM, BN_free>;

void require(bool succeeded, const char* what) {
  if (!succeeded) fail(std::string("OpenSSL could not ") + what);
}

Number to_number(const Bytes& bytes) {
  return Number(BN_bin2bn(bytes.data(), static_cast<int>(bytes.size()), nullptr));
}

template <Operation Op>
class Arithmetic final : public Workload {
  static constexpr bool on_residues = Op == Operation::mont_mul || Op == Operation::mont_sqr;
  static constexpr bool reduces = on_residues || Op == Operation::pow;

 public:
  explicit Arithmetic(const Inputs& inputs)
      : a_(to_number(inputs.a)),
        b_(to_number(inputs.b)),
        modulus_(to_number(inputs.modulus)),
        length_(reduces ? inputs.bits / 8 : inputs.bits / 4) {
    if constexpr (reduces) {
      require(BN_MONT_CTX_set(ring_.get(), modulus_.get(), pool_.get()) == 1, "set the modulus");
    }
    if constexpr (on_residues) {
      for (BIGNUM* number : {a_.get(), b_.get()}) {
        require(BN_to_montgomery(number, number, ring_.get(), pool_.get()) == 1, "enter Montgomery form");
      }
    }
  }

  void run() override {
    if constexpr (Op == Operation::mul) {
      BN_mul(out_.get(), a_.get(), b_.get(), pool_.get());
    } else if constexpr (Op == Operation::sqr) {
      BN_sqr(out_.get(), a_.get(), pool_.get());
    } else if constexpr (on_residues) {
      const Number& factor = Op == Operation::mont_mul ? b_ : a_;
      BN_mod_mul_montgomery(out_.get(), a_.get(), factor.get(), ring_.get(), pool_.get());
    } else {
      BN_mod_exp_mont_consttime(out_.get(), a_.get(), b_.get(), modulus_.get(), pool_.get(), ring_.get());
    }
  }

  [[nodiscard]] Bytes result() const override {
    const Number value(BN_dup(out_.get()));
    if constexpr (on_residues) {
      require(BN_from_montgomery(value.get(), value.get(), ring_.get(), pool_.get()) == 1, "leave Montgomery form");
    }
    Bytes bytes(length_);
    require(BN_bn2binpad(value.get(), bytes.data(), static_cast<int>(length_)) > 0, "write a result");
    return bytes;
  }

 private:
  Owned<BN_CTX, BN_CTX_free> pool_{BN_CTX_new()};
  Owned<BN_MONT_CTX, BN_MONT_CTX_free> ring_{BN_MONT_CTX_new()};
  Number a_;
  Number b_;
  Number modulus_;
  Number out_{BN_new()};
  std::size_t length_;
};

template <Operation Op>
class Rsa final : public Workload {
  static constexpr bool padded = Op == Operation::sign || Op == Operation::verify;

 public:
  explicit Rsa(const Inputs& inputs) : inputs_(inputs), out_(inputs.bits / 8) {
    const std::uint8_t* der = inputs.key.data();
    const Owned<EVP_PKEY, EVP_PKEY_free> key(
        d2i_PrivateKey(EVP_PKEY_RSA, nullptr, &der, static_cast<long>(inputs.key.size())));
    require(key != nullptr, "load the key");
    context_.reset(EVP_PKEY_CTX_new(key.get(), nullptr));
    const auto start = Op == Operation::verify       ? EVP_PKEY_verify_init
                       : Op == Operation::raw_public ? EVP_PKEY_verify_recover_init
                                                     : EVP_PKEY_sign_init;
    require(start(context_.get()) == 1, "start the operation");
    require(EVP_PKEY_CTX_set_rsa_padding(context_.get(), padded ? RSA_PKCS1_PADDING : RSA_NO_PADDING) == 1,
            "set the padding");
    if constexpr (padded) require(EVP_PKEY_CTX_set_signature_md(context_.get(), EVP_sha256()) == 1, "set the hash");
  }

  void run() override {
    const Bytes& signature = inputs_.signature;
    const Bytes& message = padded ? inputs_.digest : inputs_.encoded;
    [[maybe_unused]] std::size_t length = out_.size();
    if constexpr (Op == Operation::verify) {
      status_ = EVP_PKEY_verify(context_.get(), signature.data(), signature.size(), message.data(), message.size());
    } else if constexpr (Op == Operation::raw_public) {
      status_ = EVP_PKEY_verify_recover(context_.get(), out_.data(), &length, signature.data(), signature.size());
    } else {
      status_ = EVP_PKEY_sign(context_.get(), out_.data(), &length, message.data(), message.size());
    }
  }

  [[nodiscard]] Bytes result() const override {
    require(status_ == 1, "do the RSA operation");
    return Op == Operation::verify ? Bytes{1} : out_;
  }

 private:
  Inputs inputs_;
  Owned<EVP_PKEY_CTX, EVP_PKEY_CTX_free> context_;
  Bytes out_;
  int status_ = 0;
};

}  // namespace

std::vector<Contender> openssl_contenders() {
  using enum Operation;
  return {
      {mul, "OpenSSL:BN_mul", prepare<Arithmetic<mul>>},
      {sqr, "OpenSSL:BN_sqr", prepare<Arithmetic<sqr>>},
      {mont_mul, "OpenSSL:BN_mod_mul_montgomery", prepare<Arithmetic<mont_mul>>},
      {mont_sqr, "OpenSSL:BN_mod_mul_montgomery", prepare<Arithmetic<mont_sqr>>},
      {raw_public, "OpenSSL:EVP_PKEY_verify_recover", prepare<Rsa<raw_public>>},
      {raw_private, "OpenSSL:EVP_PKEY_sign", prepare<Rsa<raw_private>>},
      {pow, "OpenSSL:BN_mod_exp_mont_consttime", prepare<Arithmetic<pow>>},
      {sign, "OpenSSL:EVP_PKEY_sign", prepare<Rsa<sign>>},
      {verify, "OpenSSL:EVP_PKEY_verify", prepare<Rsa<verify>>},
  };
}

std::string openssl_description() {
  return std::string(OpenSSL_version(OPENSSL_VERSION)) + ", " + OpenSSL_version(OPENSSL_CPU_INFO);
}

}  // namespace mpkara::bench
