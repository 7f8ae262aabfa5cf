// For ThreadSanitizer: threads share keys with no lock. With --race, one of them also replaces the key.
#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <latch>
#include <mpkara/rsa_legacy.hpp>
#include <mpkara/system_random.hpp>
#include <string_view>
#include <thread>

namespace mpkara::test::races {
namespace {

// A throwaway key from `openssl genrsa`. It is small because ThreadSanitizer must remember every access.
constexpr std::string_view pem = R"(
-----BEGIN PRIVATE KEY-----
MIICdgIBADANBgkqhkiG9w0BAQEFAASCAmAwggJcAgEAAoGBALFfkw7ZkQtEZfJd
l+BalqODhKNv7GnOPQqnC/Cem1/24PEnzciHd031dp7U6DtgU2OccIRIIO/OLYiM
HucVIkPZXxlzlqD/GwwBnTjFH+x3fAVJqbyWz5fgveoqXFWwOLGYGPKmxdRtXVsW
qO2dqYrkrDyR7XjPmX+6NjNBvtutAgMBAAECgYEAgOBSt515d9hQwpMigQ8RGOm8
fAwcmJwTWiQZ1tFHT6jPtCkZqjRTiT9q2ukTe+D3dg766gKGe/cwumAlK/39EF14
ihx6iDCpptAwfZ541j0kmgfXTI9k6AAEltnU8yE5/Jw3lALHNS+7lVD0TSGe+FTZ
ZDdTjEzo6Z0VB7mibXkCQQDeKSwPL3je7Rg88cNBgRRi0Tju8F8yu659k2qE/x4T
T2c1aBKM/dnD/+XvQdMUni2OEiUk/h3M4YrQW29VjCLbAkEAzGP7PFCuVCVabnOJ
pd0pA079RlHnlfBTNLaS9yhPoepz41clkal8ah3EORTb/W/SsG12yINXLiwvgKE0
SmtOFwJAP1pcXyQ5gtD4BYEoHkjyCFADvVe8vhn5Y4QjbzPVXspY80jvaVeGvzb9
WiJaUFnfQdF42DjDRMbYsBwy/qFM2wJAM18NzmMY7d1VlV1Ew4OKw2IfFoWPh4gX
4a/h0G05VqDu77z/nFTVCHbi0tYDVPe+JMneiRc52kkQx2u9ENdXkQJAVjOVrt2Z
mFE0bB903qe1kfZsYY9T/bXNgsQI2ifbtGtiuvj0wiY2FIXsA9rJ1ujSQFeqCG/o
eGuzmRW4LCJxPQ==
-----END PRIVATE KEY-----
)";
constexpr std::string_view message = "message";
constexpr Tuning portable{.backend = Backend::portable};  // ThreadSanitizer cannot see into assembly
constexpr auto constant_key = RsaPublicKey<1024>::from_pem(pem).value();

void expect(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "failed: %s\n", what);
  std::abort();
}

// The latch is the only thing that orders the threads, and they pass it before they work.
template <class Work>
void on_three_threads(const Work& work) {
  std::array<std::thread, 3> threads;
  std::latch start(threads.size());
  for (std::size_t i = 0; i < threads.size(); ++i) {
    threads[i] = std::thread([&, i] {
      start.arrive_and_wait();
      work(i);
    });
  }
  for (std::thread& thread : threads) thread.join();
}

void detect_the_cpu() {
#if MPKARA_DETECTS_X86 || MPKARA_DETECTS_ARM
  expect(detail::cpu_feature_cache == 0, "nothing has asked about the CPU yet");
#endif
  on_three_threads([](std::size_t /*thread*/) {
    const RsaPublicKey<1024>::Signature signature{1};
    expect(constant_key.verify(Pkcs1v15<Sha256>{}, message, signature).error() == Error::invalid_signature, "refusing");
  });
}

template <class Key, class PublicKey>
void use(const Key& key, const PublicKey& public_key) {
  const auto signature = key.sign(Pss<Sha256>{}, message, SystemRandom{});
  expect(signature && public_key.verify(Pss<Sha256>{}, message, *signature), "signing and verifying");

  const auto round_trip = [&](const auto& scheme, const auto& decrypter) {
    const auto plaintext = decrypter.decrypt(scheme, public_key.encrypt(scheme, message, SystemRandom{}).value());
    return plaintext && plaintext->size() == message.size();
  };
  SystemRandom random;
  expect(round_trip(Oaep<Sha256>{}, key), "decrypting");
  expect(round_trip(Pkcs1v15Encryption{}, key.blinded(random)), "decrypting with blinding");

  const std::array<Sha256::Digest, 1> digests{Sha256::hash(message)};
  std::array<typename Key::Signature, 1> signatures{};
  expect(key.sign_digests(Pkcs1v15<Sha256>{}, digests, signatures) &&
             public_key.verify_digests(Pkcs1v15<Sha256>{}, digests, signatures),
         "signing and verifying a batch");
  expect(key.to_pem().size() != 0, "saving");
}

template <Tuning T>
void share_a_key() {
  const auto key = RsaKey<1024, T>::from_pem(pem).value();
  const auto public_key = key.public_key();
  on_three_threads([&](std::size_t /*thread*/) { use(key, public_key); });
}

// ThreadSanitizer drops a race whose first access it has forgotten, so here the two lie as far apart as any can.
void replace_a_key_in_use() {
  auto key = RsaKey<1024, portable>::from_pem(pem).value();
  const auto public_key = key.public_key();
  std::atomic<bool> finished = false;  // relaxed, so it orders nothing
  on_three_threads([&](std::size_t thread) {
    if (thread == 0) key = RsaKey<1024, portable>::from_pem(pem).value();
    while (thread != 0 && !finished.load(std::memory_order_relaxed))
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    use(key, public_key);
    finished.store(true, std::memory_order_relaxed);
  });
}

}  // namespace
}  // namespace mpkara::test::races

int main(int argc, char** argv) {
  using namespace mpkara;
  using namespace mpkara::test::races;
  if (argc == 2 && std::string_view(argv[1]) == "--race") {
    replace_a_key_in_use();
    return 0;
  }
  detect_the_cpu();
  share_a_key<Tuning{}>();
  share_a_key<portable>();
}
