// OpenSSL 3, with every context prepared before the measurement.
#include <openssl/bn.h>
#include <openssl/crypto.h>
#include <openssl/ec.h>
#include <openssl/evp.h>
#include <openssl/pem.h>
#include <openssl/rsa.h>
#include <openssl/x509.h>

#include "composite.hpp"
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
using Key = Owned<EVP_PKEY, EVP_PKEY_free>;
using KeyContext = Owned<EVP_PKEY_CTX, EVP_PKEY_CTX_free>;

void require(bool succeeded, const char* what) {
  if (!succeeded) fail(std::string("OpenSSL could not ") + what);
}

Number to_number(const Bytes& bytes) {
  return Number(BN_bin2bn(bytes.data(), static_cast<int>(bytes.size()), nullptr));
}

Key load_key(const Bytes& der, int type = EVP_PKEY_RSA) {
  const std::uint8_t* cursor = der.data();
  Key key(d2i_PrivateKey(type, nullptr, &cursor, static_cast<long>(der.size())));
  require(key != nullptr, "load the key");
  return key;
}

Bytes save_key(int (*write)(const EVP_PKEY*, std::uint8_t**), const Key& key) {
  require(key != nullptr, "make a key");
  const int length = write(key.get(), nullptr);
  require(length > 0, "save a key");
  Bytes der(static_cast<std::size_t>(length));
  std::uint8_t* cursor = der.data();
  write(key.get(), &cursor);
  return der;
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
  explicit Rsa(const Inputs& inputs) : Rsa(inputs, load_key(inputs.key)) {}

  Rsa(const Inputs& inputs, const Key& key) : inputs_(inputs), out_(inputs.bits / 8) {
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
  KeyContext context_;
  Bytes out_;
  int status_ = 0;
};

template <Operation Op>
std::unique_ptr<Workload> prepare_batch(const Inputs& inputs) {
  const Key key = load_key(inputs.key);
  Workloads parts;
  Inputs one = inputs;
  for (std::size_t i = 0; i < batch_size; ++i) {
    one.digest = inputs.digests[i];
    one.signature = inputs.signatures[i];
    parts.push_back(std::make_unique<Rsa<Op>>(one, key));
  }
  return std::make_unique<OneByOne>(std::move(parts));
}

// Threads may share a key, but not a context.
template <std::size_t Threads>
std::unique_ptr<Workload> prepare_threads(const Inputs& inputs) {
  const Key key = load_key(inputs.key);
  Workloads signers(Threads);
  for (auto& signer : signers) signer = std::make_unique<Rsa<Operation::sign>>(inputs, key);
  return std::make_unique<SigningThreads>(std::move(signers), inputs.bits);
}

class PublicLoading final : public Workload {
 public:
  explicit PublicLoading(const Inputs& inputs) : pem_(inputs.public_pem) {}

  void run() override {
    const Owned<BIO, BIO_vfree> text(BIO_new_mem_buf(pem_.data(), static_cast<int>(pem_.size())));
    key_.reset(PEM_read_bio_PUBKEY(text.get(), nullptr, nullptr, nullptr));
  }
  [[nodiscard]] Bytes result() const override { return save_key(i2d_PUBKEY, key_); }

 private:
  std::string pem_;
  Key key_;
};

// As in `openssl genrsa`: two primes and e = 65537, which are also the defaults here.
class Generation final : public Workload {
 public:
  explicit Generation(const Inputs& inputs) {
    require(EVP_PKEY_keygen_init(context_.get()) == 1, "start to generate");
    require(EVP_PKEY_CTX_set_rsa_keygen_bits(context_.get(), static_cast<int>(inputs.bits)) == 1, "set the size");
  }

  void run() override {
    EVP_PKEY* key = nullptr;
    EVP_PKEY_keygen(context_.get(), &key);
    key_.reset(key);
  }
  [[nodiscard]] Bytes result() const override { return save_key(i2d_PrivateKey, key_); }

 private:
  KeyContext context_{EVP_PKEY_CTX_new_from_name(nullptr, "RSA", nullptr)};
  Key key_;
};

class Hashing final : public Workload {
 public:
  explicit Hashing(const Inputs& inputs) : message_(inputs.message) {}

  void run() override { digest_ = openssl_sha256(message_); }
  [[nodiscard]] Bytes result() const override { return digest_; }

 private:
  Bytes message_;
  Bytes digest_;
};

// From SEC 1's ECPrivateKey, which lets OpenSSL find the public key.
Key curve_key(Operation curve, const Bytes& scalar) {
  const auto size = static_cast<std::uint8_t>(scalar.size());
  const std::uint8_t last_of_oid = curve == Operation::p521 ? 0x23 : 0x26;
  const Bytes der = joined({{0x30, static_cast<std::uint8_t>(size + 14), 0x02, 1, 1, 0x04, size},
                            scalar,
                            {0xA0, 7, 0x06, 5, 0x2B, 0x81, 0x04, 0x00, last_of_oid}});
  return load_key(der, EVP_PKEY_EC);
}

// The peer's point is decoded beforehand, and not validated. mpkara's time includes both.
class Agreement final : public Workload {
 public:
  explicit Agreement(const Inputs& inputs)
      : context_(EVP_PKEY_CTX_new(curve_key(inputs.operation, inputs.scalar).get(), nullptr)),
        secret_(inputs.scalar.size()) {
    const Key peer(EVP_PKEY_new());
    require(EVP_PKEY_copy_parameters(peer.get(), EVP_PKEY_CTX_get0_pkey(context_.get())) == 1 &&
                EVP_PKEY_set1_encoded_public_key(peer.get(), inputs.peer_point.data(), inputs.peer_point.size()) == 1 &&
                EVP_PKEY_derive_init(context_.get()) == 1 &&
                EVP_PKEY_CTX_set_ecdh_cofactor_mode(context_.get(), 1) == 1 &&
                EVP_PKEY_derive_set_peer_ex(context_.get(), peer.get(), 0) == 1,
            "start the key agreement");
  }

  void run() override {
    std::size_t length = secret_.size();
    require(EVP_PKEY_derive(context_.get(), secret_.data(), &length) == 1, "find the secret");
  }
  [[nodiscard]] Bytes result() const override { return secret_; }

 private:
  KeyContext context_;
  Bytes secret_;
};

}  // namespace

Bytes openssl_curve_point(Operation curve, const Bytes& scalar) {
  const Bytes info = save_key(i2d_PUBKEY, curve_key(curve, scalar));
  return {info.end() - (2 * std::ssize(scalar)) - 1, info.end()};
}

Bytes openssl_shared_secret(const Inputs& inputs) {
  Agreement agreement(inputs);
  agreement.run();
  return agreement.result();
}

Bytes openssl_sha256(const Bytes& message) {
  Bytes digest(32);
  require(EVP_Digest(message.data(), message.size(), digest.data(), nullptr, EVP_sha256(), nullptr) == 1, "hash");
  return digest;
}

bool openssl_accepts_key(const Bytes& der, std::size_t bits) {
  const Key key = load_key(der);
  const KeyContext context(EVP_PKEY_CTX_new(key.get(), nullptr));
  return EVP_PKEY_get_bits(key.get()) == static_cast<int>(bits) && EVP_PKEY_check(context.get()) == 1;
}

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
      {sign_batch, "OpenSSL:EVP_PKEY_sign", prepare_batch<sign>},
      {verify_batch, "OpenSSL:EVP_PKEY_verify", prepare_batch<verify>},
      {sign_threads, "OpenSSL:EVP_PKEY_sign", prepare_threads<2>},
      {sign_threads, "OpenSSL:EVP_PKEY_sign:one thread", prepare_threads<1>},
      {load_public, "OpenSSL:PEM_read_bio_PUBKEY", prepare<PublicLoading>},
      {generate, "OpenSSL:EVP_PKEY_keygen", prepare<Generation>},
      {sha256, "OpenSSL:EVP_Digest", prepare<Hashing>},
      {p521, "OpenSSL:EVP_PKEY_derive", prepare<Agreement>},
      {k571, "OpenSSL:EVP_PKEY_derive", prepare<Agreement>},
  };
}

std::string openssl_description() {
  return std::string(OpenSSL_version(OPENSSL_VERSION)) + ", " + OpenSSL_version(OPENSSL_CPU_INFO);
}

}  // namespace mpkara::bench
