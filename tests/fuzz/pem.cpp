// Fuzz target: the input is a key file in PEM.
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "fuzz/elements.hpp"
#include "fuzz/loaders.hpp"
#include "support/der_builder.hpp"

namespace mpkara::test::fuzz {
namespace {

// Decodes up to the first dash, passing over escaped white space and all that is no digit.
Bytes decoded(std::string_view body) {
  Bytes bytes;
  unsigned bits = 0, count = 0;
  char previous = 0;
  for (const char c : body.substr(0, body.find('-'))) {
    const bool is_escaped_space = previous == '\\' && c != '/';
    previous = c;
    const std::size_t value = der::base64_alphabet.find(c);
    if (is_escaped_space || value == std::string_view::npos) continue;
    bits = (bits << 6U) | static_cast<unsigned>(value);
    count += 6;
    if (count < 8) continue;
    count -= 8;
    bytes.push_back(static_cast<std::uint8_t>(bits >> count));
  }
  return bytes;
}

bool some_block_holds(std::string_view pem, const Loaded& key, Loaded (*load)(View)) {
  constexpr std::string_view begin = "-----BEGIN ", dashes = "-----";
  for (std::size_t at = pem.find(begin); at != std::string_view::npos; at = pem.find(begin, at + 1)) {
    const std::size_t label_end = pem.find(dashes, at + begin.size());
    if (label_end == std::string_view::npos) break;
    const Bytes der = decoded(pem.substr(label_end + dashes.size()));
    const auto elements = elements_of(der);  // trust settings may follow a certificate
    if (!elements.empty() && load(elements[0].whole) == key) return true;
  }
  return false;
}

void check(std::string_view pem) {
  const Loaded as_public = load_public(pem);
  const Loaded as_any = load_any_public(pem);
  const Loaded as_private = load_private(pem);
  if (as_public.error != Error::wrong_key_size) expect(as_any == as_public, "both kinds of public key agree");
  if (as_any.error == Error::none) {
    expect(some_block_holds(pem, as_any, load_any_public), "the public key is what some block holds");
  }
  if (as_private.error == Error::none) {
    expect(some_block_holds(pem, as_private, load_private), "the private key is what some block holds");
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  check({reinterpret_cast<const char*>(data), size});
  return 0;
}

}  // namespace mpkara::test::fuzz
