// AWS-LC's RSA, where scripts/compare has built it. That script gives its symbols a prefix, since OpenSSL has the same
// names. The few functions used are declared here, so that no header of either library meets the other's.
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "composite.hpp"
#include "peers.hpp"

#if defined(MPKARA_BENCH_AWS_LC)

struct AwsLcKey;
struct AwsLcRsa;

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
AwsLcKey* aws_lc_d2i_AutoPrivateKey(AwsLcKey** out, const std::uint8_t** der, long size);
AwsLcRsa* aws_lc_EVP_PKEY_get0_RSA(const AwsLcKey* key);
void aws_lc_EVP_PKEY_free(AwsLcKey* key);
int aws_lc_RSA_sign(int hash, const std::uint8_t* digest, std::size_t digest_size, std::uint8_t* signature,
                    unsigned* size, AwsLcRsa* rsa);
int aws_lc_RSA_verify(int hash, const std::uint8_t* digest, std::size_t digest_size, const std::uint8_t* signature,
                      std::size_t size, AwsLcRsa* rsa);
const char* aws_lc_OpenSSL_version(int which);
}
// NOLINTEND(readability-identifier-naming)

namespace mpkara::bench {
namespace {

using Key = std::shared_ptr<AwsLcKey>;
constexpr int nid_sha256 = 672;

Key load_key(const Bytes& der) {
  const std::uint8_t* cursor = der.data();
  Key key(aws_lc_d2i_AutoPrivateKey(nullptr, &cursor, static_cast<long>(der.size())), aws_lc_EVP_PKEY_free);
  if (key == nullptr) fail("AWS-LC could not load the key");
  return key;
}

template <bool Signs>
class Rsa final : public Workload {
 public:
  explicit Rsa(const Inputs& inputs) : Rsa(load_key(inputs.key), inputs.digest, inputs.signature) {}

  Rsa(Key key, Bytes digest, const Bytes& signature)
      : key_(std::move(key)), digest_(std::move(digest)), signature_(Signs ? Bytes(signature.size()) : signature) {}

  void run() override {
    AwsLcRsa* const rsa = aws_lc_EVP_PKEY_get0_RSA(key_.get());
    if constexpr (Signs) {
      unsigned size = 0;
      status_ = aws_lc_RSA_sign(nid_sha256, digest_.data(), digest_.size(), signature_.data(), &size, rsa);
    } else {
      status_ =
          aws_lc_RSA_verify(nid_sha256, digest_.data(), digest_.size(), signature_.data(), signature_.size(), rsa);
    }
  }

  [[nodiscard]] Bytes result() const override {
    if (status_ != 1) fail("AWS-LC could not do the RSA operation");
    return Signs ? signature_ : Bytes{1};
  }

 private:
  Key key_;
  Bytes digest_;
  Bytes signature_;
  int status_ = 0;
};

template <bool Signs>
std::unique_ptr<Workload> prepare_batch(const Inputs& inputs) {
  const Key key = load_key(inputs.key);
  Workloads parts;
  for (std::size_t i = 0; i < batch_size; ++i) {
    parts.push_back(std::make_unique<Rsa<Signs>>(key, inputs.digests[i], inputs.signatures[i]));
  }
  return std::make_unique<OneByOne>(std::move(parts));
}

}  // namespace

std::vector<Contender> aws_lc_contenders() {
  using enum Operation;
  return {
      {sign, "AWS-LC:RSA_sign", prepare<Rsa<true>>},
      {verify, "AWS-LC:RSA_verify", prepare<Rsa<false>>},
      {sign_batch, "AWS-LC:RSA_sign", prepare_batch<true>},
      {verify_batch, "AWS-LC:RSA_verify", prepare_batch<false>},
  };
}

std::string aws_lc_description() { return aws_lc_OpenSSL_version(0); }

}  // namespace mpkara::bench

#else

namespace mpkara::bench {

std::vector<Contender> aws_lc_contenders() { return {}; }
std::string aws_lc_description() { return {}; }

}  // namespace mpkara::bench

#endif
