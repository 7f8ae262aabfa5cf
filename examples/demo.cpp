// Signs a file with RSA-2048 and PKCS #1 v1.5 on the SIMD kernels, verifies the signature, and times both.
#include <mpkara/rsa.hpp>

#include <array>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <string>
#include <string_view>

namespace {

using namespace mpkara;

// COS multiplication and DOS squaring, under Karatsuba at the paper's depths.
constexpr Tuning paper{.backend = Backend::simd2, .mul_depth = 3, .sqr_depth = 2};
using Key = RsaKey<2048, paper>;
using Scheme = Pkcs1v15<Sha256>;

#if defined(__aarch64__)
constexpr const char* instruction_set = "AArch64 NEON";
#elif defined(__arm__)
constexpr const char* instruction_set = "ARMv7 NEON";
#elif defined(__x86_64__)
constexpr const char* instruction_set = "x86-64 SSE2";
#else
constexpr const char* instruction_set = "32-bit x86 SSE2";
#endif

[[noreturn]] void fail(const char* subject, const char* cause) {
  std::fprintf(stderr, "demo: %s: %s\n", subject, cause);
  std::exit(EXIT_FAILURE);
}

// Hands the file to `take` piece by piece, for as long as that returns true.
template <class Take>
void read_file(const char* path, Take take) {
  std::ifstream file(path, std::ios::binary);
  std::array<char, 65536> piece{};
  while (file) {
    file.read(piece.data(), piece.size());
    if (!take(std::string_view(piece.data(), static_cast<std::size_t>(file.gcount())))) return;
  }
  if (!file.eof()) fail(path, std::strerror(errno));
}

Result<Key> load_key(const char* path) {
  constexpr std::size_t longest_key_file = std::size_t{1} << 20U;  // The library refuses more, so stop there.
  std::string pem;
  read_file(path, [&](std::string_view piece) { return pem.append(piece).size() <= longest_key_file; });
  return Key::from_pem(pem);
}

Sha256::Digest hash_file(const char* path) {
  Sha256 hash;
  read_file(path, [&](std::string_view piece) {
    hash.update(piece);
    return true;
  });
  return hash.finish();
}

template <std::size_t Size>
void write_file(const char* path, const std::array<std::uint8_t, Size>& bytes) {
  std::ofstream file(path, std::ios::binary);
  file.write(reinterpret_cast<const char*>(bytes.data()), Size);
  if (!file.flush()) fail(path, std::strerror(errno));
}

template <class Operation>
double runs_a_second(Operation operation) {
  const auto start = std::chrono::steady_clock::now();
  std::chrono::duration<double> elapsed{};
  long runs = 0;
  for (; elapsed.count() < 0.5; ++runs) {
    if (const auto result = operation(); !result) fail("timing", describe(result.error()));
    elapsed = std::chrono::steady_clock::now() - start;
  }
  return static_cast<double>(runs) / elapsed.count();
}

std::string shell_word(std::string_view text) {
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 1 && argc != 3) fail("usage", "mpkara_demo [KEY.pem FILE]");
  const bool built_in = argc == 1;
  const char* key_path = built_in ? MPKARA_DEMO_KEY : argv[1];
  const char* file_path = built_in ? MPKARA_DEMO_FILE : argv[2];

  const auto key = load_key(key_path);
  if (!key) fail(key_path, describe(key.error()));
  const auto& public_key = key->public_key();
  const Sha256::Digest digest = hash_file(file_path);

  const auto sign = [&] { return key->sign_digest(Scheme{}, digest); };
  const auto signature = sign();
  if (!signature) fail("signing", describe(signature.error()));
  const auto verify = [&] { return public_key.verify_digest(Scheme{}, digest, *signature); };
  if (const auto verdict = verify(); !verdict) fail("verifying", describe(verdict.error()));
  write_file(MPKARA_DEMO_SIGNATURE, *signature);

  std::printf("Back end:   simd2 on %s, with %d Karatsuba levels over COS and %d over DOS\n", instruction_set,
              paper.mul_depth, paper.sqr_depth);
  std::printf("Key:        %s%s\n", key_path, built_in ? " (the built-in demo key: published, so never use it)" : "");
  std::printf("File:       %s\n", file_path);
  std::printf("Signature:  %s (RSA-2048, PKCS #1 v1.5, SHA-256)\n", MPKARA_DEMO_SIGNATURE);
  std::printf("Result:     signed and verified\n");
  std::printf("Signing:    %.0f operations a second\n", runs_a_second(sign));
  std::printf("Verifying:  %.0f operations a second\n", runs_a_second(verify));
  std::printf("\nCheck it with OpenSSL:\n");
  std::printf("  openssl pkey -in %s -pubout | openssl dgst -sha256 -verify /dev/stdin -signature %s %s\n",
              shell_word(key_path).c_str(), shell_word(MPKARA_DEMO_SIGNATURE).c_str(), shell_word(file_path).c_str());
}
