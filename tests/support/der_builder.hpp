// Builds keys, valid or not, as DER and PEM. It shares no code with the library's reader or writer.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "support/hex.hpp"

namespace mpkara::test::der {

using Bytes = std::vector<std::uint8_t>;

inline Bytes join(std::initializer_list<Bytes> parts) {
  std::size_t size = 0;
  for (const Bytes& part : parts) size += part.size();
  Bytes whole(size);
  auto at = whole.begin();
  for (const Bytes& part : parts) at = std::copy(part.begin(), part.end(), at);
  return whole;
}

inline Bytes big_endian(std::uint64_t value) {
  Bytes bytes;
  for (; value != 0; value >>= 8U) bytes.push_back(static_cast<std::uint8_t>(value));
  return {bytes.rbegin(), bytes.rend()};
}

inline Bytes element(std::uint8_t tag, const Bytes& content) {
  if (content.size() < 0x80) return join({{tag, static_cast<std::uint8_t>(content.size())}, content});
  const Bytes length = big_endian(content.size());
  return join({{tag, static_cast<std::uint8_t>(0x80 + length.size())}, length, content});
}

inline Bytes without_leading_zeros(const Bytes& magnitude) {
  return {std::find_if(magnitude.begin(), magnitude.end(), [](std::uint8_t byte) { return byte != 0; }),
          magnitude.end()};
}

// In its shortest form. For any other, use element(0x02, ...).
inline Bytes integer(const Bytes& magnitude) {
  const Bytes content = without_leading_zeros(magnitude);
  return element(0x02, content.empty() || content[0] >= 0x80 ? join({{0}, content}) : content);
}

inline Bytes number(std::uint64_t value) { return integer(big_endian(value)); }
inline Bytes sequence(std::initializer_list<Bytes> parts) { return element(0x30, join(parts)); }
inline Bytes octet_string(const Bytes& content) { return element(0x04, content); }
inline Bytes bit_string(const Bytes& content) { return element(0x03, join({{0}, content})); }
inline Bytes null() { return element(0x05, {}); }
inline Bytes oid(std::string_view hex) { return element(0x06, bytes_from_hex(hex)); }
inline Bytes field(unsigned index, const Bytes& content) {
  return element(static_cast<std::uint8_t>(0xA0 + index), content);
}

inline constexpr std::string_view sha1_oid = "2b0e03021a";
inline constexpr std::string_view sha256_oid = "608648016503040201";
inline constexpr std::string_view sha384_oid = "608648016503040202";

inline Bytes rsa_algorithm() { return sequence({oid("2a864886f70d010101"), null()}); }
inline Bytes pss_algorithm(const Bytes& parameters = {}) { return sequence({oid("2a864886f70d01010a"), parameters}); }

// The fields of RSASSA-PSS parameters, to be put in a sequence.
inline Bytes pss_hash(std::string_view hash) { return field(0, sequence({oid(hash), null()})); }
inline Bytes pss_mgf1(std::string_view hash) {
  return field(1, sequence({oid("2a864886f70d010108"), sequence({oid(hash), null()})}));
}
inline Bytes pss_salt(std::uint64_t length) { return field(2, number(length)); }

// Big-endian magnitudes. coefficients[0] is unused and coefficients[1] is qInv.
struct KeyNumbers {
  Bytes n{}, e{}, d{};
  std::vector<Bytes> primes{}, exponents{}, coefficients{};
};

inline Bytes pkcs1_public(const KeyNumbers& key) { return sequence({integer(key.n), integer(key.e)}); }

// Fields for which the lists are too short are left out.
inline Bytes pkcs1_private(const KeyNumbers& key) {
  const auto optional = [](const std::vector<Bytes>& list, std::size_t i) {
    return i < list.size() ? integer(list[i]) : Bytes{};
  };
  Bytes others;
  for (std::size_t i = 2; i < key.primes.size(); ++i) {
    others =
        join({others, sequence({integer(key.primes[i]), optional(key.exponents, i), optional(key.coefficients, i)})});
  }
  return sequence({number(others.empty() ? 0 : 1), integer(key.n), integer(key.e), integer(key.d),
                   optional(key.primes, 0), optional(key.primes, 1), optional(key.exponents, 0),
                   optional(key.exponents, 1), optional(key.coefficients, 1),
                   others.empty() ? Bytes{} : sequence({others})});
}

inline Bytes pkcs8(const Bytes& private_key, const Bytes& algorithm = rsa_algorithm()) {
  return sequence({number(0), algorithm, octet_string(private_key)});
}

inline Bytes key_info(const Bytes& public_key, const Bytes& algorithm = rsa_algorithm()) {
  return sequence({algorithm, bit_string(public_key)});
}

// Version 3 with that much filler for extensions, or version 1 if there is none. The signature is filler too.
inline Bytes certificate(const Bytes& subject_key_info, std::size_t extension_size = 40) {
  const Bytes algorithm = sequence({oid("2a864886f70d01010b"), null()});
  const Bytes name = sequence({element(0x31, sequence({oid("550403"), element(0x0C, {'x'})}))});
  const Bytes time = element(0x17, {'2', '5', '0', '1', '0', '1', '0', '0', '0', '0', '0', '0', 'Z'});
  const bool v3 = extension_size != 0;
  const Bytes extensions = field(3, sequence({sequence({oid("551d0e"), octet_string(Bytes(extension_size, 0x5A))})}));
  return sequence({sequence({v3 ? field(0, number(2)) : Bytes{}, element(0x02, {0x9F, 0x01}), algorithm, name,
                             sequence({time, time}), name, subject_key_info, v3 ? extensions : Bytes{}}),
                   algorithm, bit_string(Bytes(128, 0xC3))});
}

inline constexpr std::string_view base64_alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

inline std::string base64(const Bytes& bytes) {
  std::string text;
  for (std::size_t first = 0; first < 8 * bytes.size(); first += 6) {
    unsigned value = 0;
    for (std::size_t bit = first; bit < first + 6; ++bit) {
      const unsigned byte = bit / 8 < bytes.size() ? bytes[bit / 8] : 0U;
      value = (2 * value) + ((byte >> (7 - (bit % 8))) & 1U);
    }
    text += base64_alphabet[value];
  }
  while (text.size() % 4 != 0) text += '=';
  return text;
}

inline std::string pem(const std::string& label, const Bytes& bytes, std::size_t columns = 64,
                       const std::string& line_end = "\n") {
  const std::string digits = base64(bytes);
  std::string text = "-----BEGIN " + label + "-----" + line_end;
  for (std::size_t i = 0; i < digits.size(); i += columns) text += digits.substr(i, columns) + line_end;
  return text + "-----END " + label + "-----" + line_end;
}

}  // namespace mpkara::test::der
