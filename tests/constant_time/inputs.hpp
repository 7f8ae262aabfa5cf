// Poisoned inputs, and a way to read poisoned results. They use nothing from the compiled part of the C++ library,
// whose stores MemorySanitizer cannot see.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "support/pem_keys.hpp"
#include "tracking.hpp"

namespace mpkara::test {

// A throwaway key from `openssl genrsa`.
inline constexpr std::string_view pem_1024 = R"(
-----BEGIN PRIVATE KEY-----
MIICdwIBADANBgkqhkiG9w0BAQEFAASCAmEwggJdAgEAAoGBANLkB3xACO55arN8
XiutJpUnl9Lk3vNzt11iaTHi7D4XNRwNYjAKo63Sd8VJQs9CVMOGw1k6lGbW7hHD
fIKjiCRg0vjLtXYMNLypnxMHZIW/Aqd9CMDDJro1I5pSTy0BeLJEROaMsIWqeaV6
LR4M5m/BHmZ56vK/RFFVxei2SsjVAgMBAAECgYB0hrLsIKXOvyAKFMoj8ATFnZ7y
VKwscN/8pYfinLRUipY57ds3GGngfc7YH+behpQ3hZsjDo85U8Ev54hA1wM9tbeV
4i+rdAttUiRgkaDh2TB/UldDArTepTyVZOJ4SoLUhMP90oGdc/iNfExaoPRaCe7S
cNjXEs51PBolAZYVgQJBAO4+Fp8aoHvk+6cNwtCsfMMBJPsu4nNpElYoHYtcFplF
3gQ1iZ9Qrik69wjLJ4ZEa08MhL+IH/QMMZXl7bCv9WkCQQDinApmtHiAy30MDpf4
C3VqYuU0k9e8sk6GtEPX45U5/6cmWg4SHIMrPM4F+FpAvLDIiaLXHxkuGKaBBHrB
Ue6NAkEArJ6GC3/iegJ+qBrbZhEkULK6ldjxsQeXhp+IUJpHsYSjCc+0yJ9PoYYc
yd1Q5QMb8WmzoYdDB7PyFZdEcnn7yQJBAN8m3FNBWv0x5cUuxdY8qnaGRsHc6PDo
Ac5CzCBX+8aui9KHkh2huEWmzhcw9ueTKN+CMjp3ZFtxaN3aJGwlG60CQCpcjAqg
AuqutTCHuVSodwgnryYhBDs0fOj+CD8wWoydGjesAn+Ev5b6XPV759S64vt4TxFH
K/o9FjBs852r8kI=
-----END PRIVATE KEY-----
)";

using Text = std::vector<char>;

inline std::string_view view(const Text& text) { return {text.data(), text.size()}; }

template <class Range>
Text secret_copy(const Range& range) {
  Text text(range.size());
  __builtin_memcpy(text.data(), range.data(), text.size());
  poison(text.data(), text.size());
  return text;
}

// Reveals a result whose last `secret_bytes` must still be poisoned.
template <class Range>
Text opened(const Range& range, std::size_t secret_bytes) {
  expect_secret(range.data() + (range.size() - secret_bytes), secret_bytes);
  Text text = secret_copy(range);
  unpoison(text.data(), text.size());
  return text;
}

// MemorySanitizer does not follow a secret into a carry, and a product's top limb is nothing else.
template <class Range>
Text opened(const Range& range) {
  return opened(range, MPKARA_MEMORY_SANITIZER != 0 ? range.size() / 2 : range.size());
}

// A linear congruential generator, which is random enough for a test.
struct SecretSource {
  std::uint64_t state = 1;

  bool operator()(std::span<std::uint8_t> bytes) {
    for (std::uint8_t& byte : bytes) {
      state = (state * 6364136223846793005U) + 1442695040888963407U;
      byte = static_cast<std::uint8_t>(state >> 56U);
    }
    poison(bytes.data(), bytes.size());
    return true;
  }
};

}  // namespace mpkara::test
