// Loading a key whose size and form, PEM or DER, are known only at run time.
#pragma once

#include <mpkara/rsa.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "failure.hpp"
#include "input.hpp"

namespace rsa_tool {

using mpkara::Error;
using PublicKey = mpkara::AnyRsaPublicKey<4096>;
using PrivateKey = std::variant<mpkara::RsaKey<2048>, mpkara::RsaKey<3072>, mpkara::RsaKey<4096>>;

inline constexpr std::size_t longest_key_file = std::size_t{1} << 20U;
inline constexpr std::size_t longest_block = 4096 / 8;

template <class Key>
mpkara::Result<Key> parse_key(std::string_view file) {
  auto key = Key::from_pem(file);
  if (key.error() == Error::der_given_as_pem) return Key::from_der(file);
  return key;
}

inline PublicKey load_public_key(const std::string& path) {
  const auto key = parse_key<PublicKey>(read_up_to(longest_key_file, path));
  if (key.error() == Error::wrong_key_size) throw Failure(input_name(path), "The key must have 2048 to 4096 bits.");
  return check(key, input_name(path));
}

// Tries each size in turn. A wrong one is refused before any arithmetic.
template <std::size_t Bits = 2048>
PrivateKey parse_private_key(std::string_view file, const std::string& name) {
  auto key = parse_key<mpkara::RsaKey<Bits>>(file);
  if (key.error() != Error::wrong_key_size) return check(std::move(key), name);
  if constexpr (Bits < 4096) return parse_private_key<Bits + 1024>(file, name);
  throw Failure(name, "The key must have 2048, 3072 or 4096 bits.");
}

inline PrivateKey load_private_key(const std::string& path) {
  return parse_private_key(read_up_to(longest_key_file, path), input_name(path));
}

// Whether the file holds a key or a certificate of any kind, even one that this tool cannot load.
inline bool holds_key(const std::string& path) {
  const std::string file = read_up_to(longest_key_file - 1, path);
  if (file.find("PRIVATE KEY") != std::string::npos) return true;

  const Error as_pem = PublicKey::from_pem(file).error();
  if (as_pem != Error::der_given_as_pem) return as_pem != Error::pem_not_found;

  // Some signatures begin like DER by chance. A PKCS #12 file is malformed as a key too, but states its exact length.
  const Error as_der = PublicKey::from_der(file).error();
  if (as_der != Error::malformed_key && as_der != Error::truncated) return true;
  const auto byte = [&](std::size_t i) -> std::size_t { return static_cast<unsigned char>(file[i]); };
  return file.size() > 4 && byte(1) == 0x82 && (byte(2) * 256) + byte(3) + 4 == file.size();
}

}  // namespace rsa_tool
