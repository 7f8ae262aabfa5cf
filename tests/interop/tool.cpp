// Signs and verifies files for openssl.sh, with RSA-2048, PKCS #1 v1.5 and SHA-256.
#include <mpkara/rsa.hpp>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <string>
#include <string_view>

namespace {

using namespace mpkara;

struct Request {
  std::string_view action;
  std::string_view key;
  std::string_view message;
  std::string_view signature;
};

[[noreturn]] void fail(const char* cause) {
  std::fprintf(stderr, "%s\n", cause);
  std::exit(EXIT_FAILURE);
}

std::string read_file(std::string_view path) {
  std::ifstream file(std::string(path), std::ios::binary);
  if (!file) fail("An input file cannot be read.");
  return {std::istreambuf_iterator<char>(file), {}};
}

template <class Key>
Result<Key> load(std::string_view path) {
  const std::string contents = read_file(path);
  return path.ends_with(".der") ? Key::from_der(contents) : Key::from_pem(contents);
}

template <Tuning T>
Error serve(const Request& request) {
  const std::string message = read_file(request.message);
  if (request.action == "verify") {
    const auto key = load<RsaPublicKey<2048, T>>(request.key);
    return key ? key->verify(Pkcs1v15<Sha256>{}, message, read_file(request.signature)).error() : key.error();
  }
  const auto key = load<RsaKey<2048, T>>(request.key);
  if (!key) return key.error();
  const auto signature = key->sign(Pkcs1v15<Sha256>{}, message);
  if (!signature) return signature.error();
  std::ofstream file(std::string(request.signature), std::ios::binary);
  file.write(reinterpret_cast<const char*>(signature->data()), static_cast<std::streamsize>(signature->size()));
  if (!file.flush()) fail("The signature cannot be written.");
  return Error::none;
}

Error serve(std::string_view tuning, const Request& request) {
  if (tuning == "default") return serve<Tuning{}>(request);
#if MPKARA_HAS_SIMD2
  if (tuning == "simd2") return serve<Tuning{.backend = Backend::simd2}>(request);
#endif
  fail("This build has no such tuning.");
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 6) fail("usage: tool default|simd2 sign|verify KEY MESSAGE SIGNATURE");
  const Error error = serve(argv[1], {.action = argv[2], .key = argv[3], .message = argv[4], .signature = argv[5]});
  if (error != Error::none) fail(describe(error));
}
