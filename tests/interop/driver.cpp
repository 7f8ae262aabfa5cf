// driver BITS KEY: lets the Python tests call every scheme with one key, which is DER if its name ends in .der.
//
// A request is a line: ACTION [SCHEME HASH MGF_HASH SALT_OR_LABEL INPUT [SIGNATURE]]. Bytes are hex after an "x".
// The answer is a line too: bytes, or the sentence that describes an error.
#include <mpkara/rsa_legacy.hpp>
#include <mpkara/sha1.hpp>
#include <mpkara/system_random.hpp>

#include <cstddef>
#include <fstream>
#include <iostream>
#include <iterator>
#include <sstream>
#include <stdexcept>
#include <string>

namespace {

using namespace mpkara;

struct Request {
  std::string action, scheme, hash, mgf_hash, parameter, input, signature;
};

std::string bytes_of(const std::string& word) {
  std::string bytes;
  for (std::size_t i = 1; i < word.size(); i += 2)
    bytes += static_cast<char>(std::stoi(word.substr(i, 2), nullptr, 16));
  return bytes;
}

std::string answer(const auto& bytes) {
  std::string word = "x";
  for (const auto element : bytes) {
    const auto byte = static_cast<unsigned char>(element);
    word += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
  }
  return word;
}

template <class T>
std::string answer(const Result<T>& result) {
  return result ? answer(*result) : describe(result.error());
}

std::string answer(const Result<void>& result) { return result ? "x" : describe(result.error()); }

template <class Key>
Result<Key> load(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  const std::string contents(std::istreambuf_iterator<char>(file), {});
  return path.ends_with(".der") ? Key::from_der(contents) : Key::from_pem(contents);
}

template <std::size_t Bits>
class Server {
 public:
  explicit Server(const std::string& path)
      : private_(load<RsaKey<Bits>>(path)), public_(load<RsaPublicKey<Bits>>(path)) {}

  // Besides its own, each hash has one other for MGF1. All 25 pairs would take too long to compile.
  [[nodiscard]] std::string serve(const Request& request) const {
    if (request.action.starts_with("private_")) return save(request, private_);
    if (request.action.starts_with("public_")) return save(request, public_);
    if (request.scheme == "legacy") return cipher(request, Pkcs1v15Encryption{});
    if (request.hash == "sha1") return with_hash<Sha1, Sha384>(request, "sha384");
    if (request.hash == "sha224") return with_hash<Sha224, Sha512>(request, "sha512");
    if (request.hash == "sha256") return with_hash<Sha256, Sha1>(request, "sha1");
    if (request.hash == "sha384") return with_hash<Sha384, Sha224>(request, "sha224");
    if (request.hash == "sha512") return with_hash<Sha512, Sha256>(request, "sha256");
    throw std::invalid_argument(request.hash);
  }

 private:
  static std::string save(const Request& request, const auto& key) {
    if (!key) return describe(key.error());
    return request.action.ends_with("_der") ? answer(key->to_der()) : answer(key->to_pem());
  }

  template <class Hash, class Other>
  [[nodiscard]] std::string with_hash(const Request& request, const char* other) const {
    if (request.scheme == "pkcs1v15") return signature(request, Pkcs1v15<Hash>{});
    if (request.mgf_hash == request.hash) return with_hashes<Hash, Hash>(request);
    if (request.mgf_hash == other) return with_hashes<Hash, Other>(request);
    throw std::invalid_argument(request.mgf_hash);
  }

  template <class Hash, class MgfHash>
  [[nodiscard]] std::string with_hashes(const Request& request) const {
    if (request.scheme == "oaep") return cipher(request, Oaep<Hash, MgfHash>{.label = bytes_of(request.parameter)});
    Pss<Hash, MgfHash> pss;
    if (request.parameter == "max") {
      pss.salt_length = max_salt;
    } else if (request.parameter == "auto") {
      pss.salt_length = any_salt;
    } else if (request.parameter != "digest") {
      pss.salt_length = std::stoul(request.parameter);
    }
    return signature(request, pss);
  }

  [[nodiscard]] std::string signature(const Request& request, const auto& scheme) const {
    if (request.action == "sign") return answer(private_->sign(scheme, request.input, SystemRandom{}));
    return answer(public_->verify(scheme, request.input, request.signature));
  }

  [[nodiscard]] std::string cipher(const Request& request, const auto& scheme) const {
    if (request.action == "decrypt") return answer(private_->decrypt(scheme, request.input));
    return answer(public_->encrypt(scheme, request.input, SystemRandom{}));
  }

  Result<RsaKey<Bits>> private_;
  Result<RsaPublicKey<Bits>> public_;
};

template <std::size_t Bits>
void serve_all(const std::string& path) {
  const Server<Bits> server(path);
  for (std::string line; std::getline(std::cin, line);) {
    Request request;
    std::istringstream words(line);
    words >> request.action >> request.scheme >> request.hash >> request.mgf_hash >> request.parameter;
    words >> request.input >> request.signature;
    request.input = bytes_of(request.input);
    request.signature = bytes_of(request.signature);
    std::cout << server.serve(request) << '\n' << std::flush;
  }
}

}  // namespace

int main(int argc, char** argv) {
  const std::string bits = argc == 3 ? argv[1] : "";
  if (bits == "2048") {
    serve_all<2048>(argv[2]);
  } else if (bits == "3072") {
    serve_all<3072>(argv[2]);
  } else if (bits == "4096") {
    serve_all<4096>(argv[2]);
  } else {
    std::cerr << "usage: driver 2048|3072|4096 KEY\n";
    return 2;
  }
}
