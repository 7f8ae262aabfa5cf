// An owning mpz_t. GMP's own C++ wrapper would need a second library on every target.
#pragma once

#include <gmp.h>

#include <cstddef>

#include "workload.hpp"

namespace mpkara::bench {

class GmpNumber {
 public:
  explicit GmpNumber(const Bytes& bytes = {}) {
    mpz_init(&value_);
    mpz_import(&value_, bytes.size(), 1, 1, 1, 0, bytes.data());
  }
  GmpNumber(const GmpNumber&) = delete;
  GmpNumber& operator=(const GmpNumber&) = delete;
  ~GmpNumber() { mpz_clear(&value_); }

  [[nodiscard]] mpz_ptr get() { return &value_; }
  [[nodiscard]] mpz_srcptr get() const { return &value_; }

  [[nodiscard]] Bytes to_bytes(std::size_t length) const {
    const std::size_t used = (mpz_sizeinbase(&value_, 2) + 7) / 8;
    if (used > length) fail("a GMP result is too long");
    Bytes bytes(length);
    mpz_export(bytes.data() + (length - used), nullptr, 1, 1, 1, 0, &value_);
    return bytes;
  }

 private:
  __mpz_struct value_{};
};

}  // namespace mpkara::bench
