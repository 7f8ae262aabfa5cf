// GMP has no public Montgomery product and no RSA, so it takes part in products, squares and powers.
#include <algorithm>

#include "gmp_number.hpp"
#include "peers.hpp"

namespace mpkara::bench {
namespace {

// The mpn_sec functions are GMP's constant-time ones.
enum class Timing : std::uint8_t { variable, constant };

template <Operation Op, Timing Time>
class Product final : public Workload {
 public:
  explicit Product(const Inputs& inputs)
      : a_(inputs.a),
        b_(inputs.b),
        a_limbs_(mpz_limbs_read(a_.get())),
        b_limbs_(mpz_limbs_read(b_.get())),
        size_(static_cast<mp_size_t>(mpz_size(a_.get()))),
        length_(inputs.bits / 4),
        product_(2 * mpz_size(a_.get())),
        scratch_(static_cast<std::size_t>(std::max(mpn_sec_mul_itch(size_, size_), mpn_sec_sqr_itch(size_)))) {}

  void run() override {
    if constexpr (Op == Operation::mul && Time == Timing::variable) {
      mpn_mul_n(product_.data(), a_limbs_, b_limbs_, size_);
    } else if constexpr (Op == Operation::mul) {
      mpn_sec_mul(product_.data(), a_limbs_, size_, b_limbs_, size_, scratch_.data());
    } else if constexpr (Time == Timing::variable) {
      mpn_sqr(product_.data(), a_limbs_, size_);
    } else {
      mpn_sec_sqr(product_.data(), a_limbs_, size_, scratch_.data());
    }
  }

  [[nodiscard]] Bytes result() const override {
    GmpNumber product;
    mpz_import(product.get(), product_.size(), -1, sizeof(mp_limb_t), 0, 0, product_.data());
    return product.to_bytes(length_);
  }

 private:
  GmpNumber a_;
  GmpNumber b_;
  mp_srcptr a_limbs_;
  mp_srcptr b_limbs_;
  mp_size_t size_;
  std::size_t length_;
  std::vector<mp_limb_t> product_;
  std::vector<mp_limb_t> scratch_;
};

template <auto PowerFunction>
class Power final : public Workload {
 public:
  explicit Power(const Inputs& inputs)
      : base_(inputs.operation == Operation::pow ? inputs.a : inputs.signature),
        exponent_(inputs.operation == Operation::pow ? inputs.b : inputs.public_exponent),
        modulus_(inputs.modulus),
        length_(inputs.bits / 8) {}

  void run() override { PowerFunction(power_.get(), base_.get(), exponent_.get(), modulus_.get()); }
  [[nodiscard]] Bytes result() const override { return power_.to_bytes(length_); }

 private:
  GmpNumber base_;
  GmpNumber exponent_;
  GmpNumber modulus_;
  GmpNumber power_;
  std::size_t length_;
};

}  // namespace

std::vector<Contender> gmp_contenders() {
  using enum Operation;
  return {
      {mul, "GMP:mpn_mul_n", prepare<Product<mul, Timing::variable>>},
      {mul, "GMP:mpn_sec_mul", prepare<Product<mul, Timing::constant>>},
      {sqr, "GMP:mpn_sqr", prepare<Product<sqr, Timing::variable>>},
      {sqr, "GMP:mpn_sec_sqr", prepare<Product<sqr, Timing::constant>>},
      {raw_public, "GMP:mpz_powm", prepare<Power<mpz_powm>>},
      {pow, "GMP:mpz_powm", prepare<Power<mpz_powm>>},
      {pow, "GMP:mpz_powm_sec", prepare<Power<mpz_powm_sec>>},
  };
}

std::string gmp_description() { return std::string("GMP ") + gmp_version; }

}  // namespace mpkara::bench
