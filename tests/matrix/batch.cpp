// Batches, in builds that run them side by side. See rsa.cpp.
#include <mpkara/rsa.hpp>

#include <array>
#include <utility>

#include "answers.hpp"
#include "measured.hpp"

using namespace mpkara;
using Key = RsaKey<answers::width>;

int main() {
  if (!available(Backend::automatic)) return answers::unavailable;
  constexpr Pkcs1v15<Sha256> scheme;
  auto key = Key::from_pem(answers::private_pem).value();
  std::array<Sha256::Digest, 8> digests;
  digests.fill(Sha256::hash(std::string_view(answers::message)));
  std::array<Key::Signature, 8> signatures{};
  const auto sign = [&] {
    return key.sign_digests(scheme, std::span(digests).first(4), std::span(signatures).first(4));
  };
  if (!fits("sign_digests", [&] { return !!sign(); })) return 1;
  if (signatures[3] != answers::signature) return 2;

  const Key other = std::move(key);
  // NOLINTNEXTLINE(bugprone-use-after-move)
  return key.public_key().verify_digests(scheme, digests, signatures) || sign() ? 3 : 0;
}
