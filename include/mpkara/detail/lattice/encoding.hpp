// The byte format of Ring-LWE's keys and ciphertexts, which docs/lattices.md specifies.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "../../result.hpp"
#include "../base/byte_view.hpp"
#include "../base/config.hpp"
#include "../base/mask.hpp"

namespace mpkara::detail {

enum class LweKind : std::uint8_t { public_key = 1, private_key = 2, ciphertext = 3 };

template <class Parameters>
struct LweSizes {
  static constexpr std::size_t header = 4;
  static constexpr std::size_t polynomial = Parameters::n * Parameters::coefficient_bits / 8;
  static constexpr std::size_t one = header + polynomial;
  static constexpr std::size_t two = one + polynomial;
};

inline namespace MPKARA_ABI {

inline constexpr std::uint8_t lwe_magic = 0x4C;
inline constexpr std::uint8_t lwe_version = 1;

// Returns where the polynomials go.
template <class Parameters>
std::uint8_t* write_lwe_header(std::uint8_t* bytes, LweKind kind) {
  *bytes++ = lwe_magic;
  *bytes++ = lwe_version;
  *bytes++ = static_cast<std::uint8_t>(kind);
  *bytes++ = Parameters::log_n;
  return bytes;
}

// The header comes before the length, since it says more about what was given instead.
template <class Parameters>
Error check_lwe_header(ByteView bytes, LweKind kind) {
  using Sizes = LweSizes<Parameters>;
  if (bytes.size() < Sizes::header) return Error::wrong_encoding_length;
  const auto has = [&](std::size_t at, std::uint8_t value) {
    return declassify<Reveal::key_algorithm>(bytes[at]) == value;
  };
  if (has(0, lwe_magic) && !has(1, lwe_version)) return Error::unsupported_format_version;
  if (!has(0, lwe_magic) || !has(2, static_cast<std::uint8_t>(kind)) || !has(3, Parameters::log_n))
    return Error::wrong_encoding_kind;
  return bytes.size() == (kind == LweKind::private_key ? Sizes::one : Sizes::two) ? Error::none
                                                                                  : Error::wrong_encoding_length;
}

// The coefficients are below Q. Returns the end.
template <class Parameters>
std::uint8_t* pack(std::uint8_t* bytes, std::span<const std::uint32_t> coefficients) {
  std::uint32_t waiting = 0;
  std::size_t bits = 0;
  for (const std::uint32_t coefficient : coefficients) {
    waiting |= coefficient << bits;
    for (bits += Parameters::coefficient_bits; bits >= 8; bits -= 8, waiting >>= 8U)
      *bytes++ = static_cast<std::uint8_t>(waiting);
  }
  return bytes;
}

// Reads polynomial `index` of an encoding whose header is right. Returns whether every coefficient is below Q.
template <class Parameters>
bool unpack(std::span<std::uint32_t> coefficients, ByteView encoding, std::size_t index) {
  constexpr std::size_t width = Parameters::coefficient_bits;
  const std::uint8_t* bytes =
      encoding.data() + LweSizes<Parameters>::header + (index * LweSizes<Parameters>::polynomial);
  std::uint32_t waiting = 0;
  std::size_t bits = 0;
  std::uint32_t too_large = 0;
  for (std::uint32_t& coefficient : coefficients) {
    for (; bits < width; bits += 8) waiting |= std::uint32_t{*bytes++} << bits;
    coefficient = waiting & ((1U << width) - 1);
    too_large |= Parameters::q - 1 - coefficient;
    waiting >>= width;
    bits -= width;
  }
  return !declassify<Reveal::key_validity>(Mask<std::uint32_t>::from_top_bit(too_large));
}

}  // namespace MPKARA_ABI
}  // namespace mpkara::detail
