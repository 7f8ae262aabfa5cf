// Fuzz target: the input is a key file in DER.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <random>

#include "fuzz/elements.hpp"
#include "fuzz/loaders.hpp"
#include "support/der_builder.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace mpkara::test::fuzz {
namespace {

void check(View der) {
  const Loaded as_public = load_public(der);
  const Loaded as_any = load_any_public(der);
  const Loaded as_private = load_private(der);
  if (as_public.error != Error::wrong_key_size) expect(as_any == as_public, "both kinds of public key agree");
  if (as_private.error == Error::none) {
    expect(as_public.saved == as_private.saved_public, "a private key's file loads as its public key");
  }
  if (as_any.error == Error::none) {
    const auto elements = elements_of(der);
    expect(elements.size() == 1 && elements[0].whole.size() == der.size(), "a key file is exactly one element");
  }
}

Bytes mutated_bytes(View bytes) {
  Bytes changed(bytes.size() + 32);
  std::ranges::copy(bytes, changed.begin());
  changed.resize(LLVMFuzzerMutate(changed.data(), bytes.size(), changed.size()));
  return changed;
}

// Changes one element, at any depth, and mends the lengths around it. A blind change of size breaks the outermost.
Bytes mutated_element(View der, std::minstd_rand& random) {
  const auto elements = elements_of(der);
  if (elements.empty() || random() % 16 == 0) return mutated_bytes(der);
  const Element& chosen = elements[random() % elements.size()];
  const Bytes whole = copy_of(chosen.whole);
  Bytes changed;
  switch (random() % 16) {
    case 0:
      break;
    case 1:
      changed = der::join({whole, whole});
      break;
    case 2:
      changed = der::element(chosen.tag, {0});
      break;
    case 3:
      changed = copy_of(elements[random() % elements.size()].whole);
      break;
    default:
      if (chosen.tag == 0x03 && !chosen.content.empty()) {
        changed = der::bit_string(mutated_element(chosen.content.subspan(1), random));
      } else {
        const bool nests = chosen.tag == 0x04 || (chosen.tag & 0x20U) != 0;
        changed =
            der::element(chosen.tag, nests ? mutated_element(chosen.content, random) : mutated_bytes(chosen.content));
      }
  }
  Bytes all(der.data(), chosen.whole.data());
  all.insert(all.end(), changed.begin(), changed.end());
  all.insert(all.end(), chosen.whole.data() + whole.size(), der.data() + der.size());
  return all;
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  std::minstd_rand random(seed);
  const Bytes changed = mutated_element({data, size}, random);
  if (changed.size() > max_size) return LLVMFuzzerMutate(data, size, max_size);
  std::ranges::copy(changed, data);
  return changed.size();
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  check({data, size});
  return 0;
}

}  // namespace mpkara::test::fuzz
