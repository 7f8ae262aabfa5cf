// The library's rows for keys of MPKARA_DEMO_BITS bits. Each size is compiled apart, so a build can leave out the rest.
#include <mpkara/rsa.hpp>

#include <cstddef>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "default_backend.hpp"
#include "signer.hpp"

namespace demo {
namespace {

using namespace mpkara;

template <std::size_t Bits, Tuning T>
class TunedSigner final : public Signer {
 public:
  explicit TunedSigner(RsaKey<Bits, T> key) : key_(std::move(key)), public_key_(key_.public_key()) {}

  Error sign(const Digest& digest, Signature& signature) const override {
    const auto result = key_.sign_digest(Pkcs1v15<Sha256>{}, digest);
    if (result) signature.assign(result->begin(), result->end());
    return result.error();
  }

  [[nodiscard]] Error verify(const Digest& digest, const Signature& signature) const override {
    return public_key_.verify_digest(Pkcs1v15<Sha256>{}, digest, signature).error();
  }

 private:
  RsaKey<Bits, T> key_;
  RsaPublicKey<Bits, T> public_key_;
};

template <std::size_t Bits, Tuning T>
Error add_row(std::vector<Row>& rows, std::string_view pem, const char* name, bool marked) {
  auto key = RsaKey<Bits, T>::from_pem(pem);
  if (!key) return key.error();
  rows.push_back({name, std::make_unique<TunedSigner<Bits, T>>(std::move(key).value()), marked});
  return Error::none;
}

template <std::size_t Bits, Backend B>
Error add_if_available(std::vector<Row>& rows, std::string_view pem, const char* name) {
  if constexpr (is_built<B>) {
    if (available(B)) return add_row<Bits, Tuning{.backend = B}>(rows, pem, name, is_default<Bits, B>());
  }
  return Error::none;
}

}  // namespace

template <std::size_t Bits>
Error add_back_ends(std::vector<Row>& rows, std::string_view pem) {
  constexpr Tuning paper{.backend = Backend::simd2, .mul_depth = paper_mul_depth, .sqr_depth = paper_sqr_depth};
  Error error = add_row<Bits, paper>(rows, pem, "paper", false);
  for (const auto& [add, name] : {
           std::pair{&add_if_available<Bits, Backend::portable>, "portable"},
           std::pair{&add_if_available<Bits, Backend::simd2>, "simd2"},
           std::pair{&add_if_available<Bits, Backend::reduced_radix>, "reduced_radix"},
           std::pair{&add_if_available<Bits, Backend::x86_adx>, "x86_adx"},
           std::pair{&add_if_available<Bits, Backend::x86_avx2>, "x86_avx2"},
           std::pair{&add_if_available<Bits, Backend::x86_ifma>, "x86_ifma"},
           std::pair{&add_if_available<Bits, Backend::arm64>, "arm64"},
           std::pair{&add_if_available<Bits, Backend::arm_umaal>, "arm_umaal"},
       }) {
    if (error == Error::none) error = add(rows, pem, name);
  }
  return error;
}

template Error add_back_ends<MPKARA_DEMO_BITS>(std::vector<Row>&, std::string_view);

}  // namespace demo
