// Runs the C++ blocks of docs/firmware.md, which the host copies to page.hpp.
#include <algorithm>
#include <array>
#include <mpkara/rsa.hpp>

#include "harness.hpp"
#include "inputs.hpp"

// What the page leaves to its reader.
using inputs::root_der;
using inputs::root_pem;

namespace {
std::uint32_t feeds;
void feed_watchdog() { ++feeds; }
}  // namespace

#include "page.hpp"

namespace {

// Reports 1 for the signature, and then 0 for the same with one bit changed.
template <std::size_t Size, class Verify>
void try_both(const char* name, const std::uint8_t (&signature)[Size], const Verify& verify) {
  auto changed = std::to_array(signature);
  changed[Size / 2] ^= 1U;
  const std::uint8_t verdicts[] = {verify(Bytes(signature)), verify(Bytes(changed))};
  report_bytes(name, verdicts, sizeof verdicts);
}

void try_unwrap(const char* name, Bytes key, Bytes block) {
  std::array<std::uint8_t, 16> aes_key{};
  report_bytes(name, aes_key.data(), unwrap_image_key(key, block, aes_key) ? aes_key.size() : 0);
}

}  // namespace

int main() {
  using namespace inputs;
  try_both("is_signed", pkcs1v15, [](Bytes signature) { return is_signed(digest, signature); });
  try_both("mcuboot", pss_3072, [](Bytes signature) { return mcuboot_verify(digest, signature); });
  try_both("esp", esp_signature, [](Bytes signature) { return esp_verify(esp_n, 65537, digest, signature); });
  try_both("raw_e3", pkcs1v15_e3, [](Bytes signature) { return raw_verify(n_e3, e3, false, digest, signature); });
  try_both("raw_8192", pss_8192, [](Bytes signature) { return raw_verify(n_8192, e, true, digest, signature); });

  try_unwrap("unwrapped", minimal_der, wrapped_key);
  try_unwrap("wrong_length", minimal_der, oaep);
  try_unwrap("sample", sample_der, sample_block);

  RsaSignature signature{};
  report_bytes("attested", signature.data(), attest(private_der, digest, signature) ? signature.size() : 0);
  report_number("feeds", feeds);
}
