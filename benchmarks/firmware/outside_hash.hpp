// SHA-256 whose code lies in another file, so that the flash of an operation can be linked without it.
#pragma once

#include <cstdint>
#include <mpkara/sha2.hpp>
#include <span>

class OutsideHash {
 public:
  using Digest = mpkara::Sha256::Digest;
  static constexpr auto oid = mpkara::Sha256::oid;

  OutsideHash();
  void update(std::span<const std::uint8_t> bytes);
  Digest finish();

 private:
  mpkara::Sha256 hash_;
};
