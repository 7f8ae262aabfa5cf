#include <mpkara/detail/codec/key_writer.hpp>
#include <mpkara/detail/codec/pem_writer.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "codec/key_samples.hpp"
#include "support/catch.hpp"
#include "support/der_builder.hpp"

namespace mpkara::test::codec::THIS_FILE {
namespace {

using namespace der;
using Fields = detail::KeyFields<detail::RawSource>;

Fields fields_of(const KeyNumbers& key, const Bytes& algorithm = rsa_algorithm()) {
  const auto view = [](const Bytes& bytes) {
    return detail::Integer<detail::RawSource>{detail::RawSource(bytes), bytes.size()};
  };
  Fields fields;
  REQUIRE(detail::read_public_key(key_info(pkcs1_public(sample_key()), algorithm), fields) == Error::none);
  fields.n = view(key.n);
  fields.e = view(key.e);
  fields.d = view(key.d);
  fields.prime_count = key.primes.size();
  for (std::size_t i = 0; i < key.primes.size(); ++i) {
    fields.primes[i] = view(key.primes[i]);
    fields.exponents[i] = view(key.exponents[i]);
    fields.coefficients[i] = view(key.coefficients[i]);
  }
  return fields;
}

Bytes written(const Fields& fields, bool is_private, std::size_t capacity) {
  Bytes out(capacity, 0xEE);
  const std::size_t size = is_private ? detail::write_private_key(out, fields) : detail::write_public_key(out, fields);
  const auto rest = out.begin() + static_cast<std::ptrdiff_t>(size);
  CHECK(std::count(rest, out.end(), 0) == out.end() - rest);
  return {out.begin(), rest};
}

std::string written_pem(std::string_view label, const Bytes& bytes, std::size_t capacity) {
  std::string text(capacity, '?');
  text.resize(detail::write_pem(text, label, bytes));
  return text;
}

void check_written(const KeyNumbers& key, const Bytes& algorithm = rsa_algorithm()) {
  const Fields fields = fields_of(key, algorithm);
  const std::size_t size = without_leading_zeros(key.n).size();
  CHECK(hex_from_bytes(written(fields, false, detail::public_der_capacity(size))) ==
        hex_from_bytes(key_info(pkcs1_public(key), algorithm)));
  CHECK(hex_from_bytes(written(fields, true, detail::private_der_capacity(size))) ==
        hex_from_bytes(pkcs8(pkcs1_private(key), algorithm)));
}

TEST_CASE("Key writer: keys of two to five primes are written as DER at every form of length") {
  for (const std::size_t size : {20U, 126U, 127U, 128U, 254U, 255U, 256U, 1024U}) {
    for (unsigned primes = 2; primes <= 5; ++primes) check_written(sample_key(size, primes, primes));
  }
}

TEST_CASE("Key writer: integers lose their leading zeros and gain a sign byte where they need one") {
  KeyNumbers key = sample_key();
  for (const Bytes& d : {Bytes{}, Bytes{0}, Bytes{0, 0, 0}, Bytes{0x7F}, Bytes{0x80}, Bytes{0, 0x80, 0},
                         Bytes{0, 0, 0x7F, 0x80}, Bytes{0, 1, 0, 0xFF}}) {
    key.d = d;
    check_written(key);
  }
}

TEST_CASE("Key writer: absent CRT fields are written as zero") {
  KeyNumbers key = sample_key();
  key.primes = key.exponents = key.coefficients = {};
  const Bytes bytes = written(fields_of(key), true, 1000);
  key.primes = key.exponents = key.coefficients = {{}, {}};
  CHECK(hex_from_bytes(bytes) == hex_from_bytes(pkcs8(pkcs1_private(key))));
}

TEST_CASE("Key writer: RSASSA-PSS parameters are kept, without those that have their default") {
  for (const Bytes& parameters :
       {Bytes{}, sequence({}), sequence({pss_hash(sha256_oid)}), sequence({pss_mgf1(sha384_oid)}),
        sequence({pss_salt(0)}), sequence({pss_hash(sha384_oid), pss_mgf1(sha256_oid), pss_salt(128)})}) {
    check_written(sample_key(), pss_algorithm(parameters));
  }
}

TEST_CASE("Key writer: the capacities hold the longest keys") {
  constexpr std::string_view longest_oid = "2b060104018d3a0c020110";
  const Bytes algorithm = pss_algorithm(sequence({pss_hash(longest_oid), pss_mgf1(longest_oid), pss_salt(0xFFFF)}));
  for (const std::size_t size : {130U, 255U, 1020U, 2045U}) {
    KeyNumbers key{Bytes(size, 0xFF), Bytes(32, 0xFF), Bytes(size, 0xFF)};
    key.primes.assign(5, Bytes((size + 5) / 5, 0xFF));
    key.exponents = key.primes;
    key.coefficients.assign(5, Bytes((size + 5) / 4, 0xFF));
    check_written(key, algorithm);
  }
}

TEST_CASE("Key writer: output that does not fit gives size 0 and leaves nothing behind") {
  const KeyNumbers key = sample_key();
  const Fields fields = fields_of(key);
  const Bytes bytes = pkcs8(pkcs1_private(key));
  CHECK(written(fields, true, bytes.size()) == bytes);
  for (const std::size_t capacity : {std::size_t{0}, std::size_t{100}, bytes.size() - 1}) {
    CHECK(written(fields, true, capacity).empty());
  }
  CHECK(written(fields, false, 100).empty());
  CHECK(written_pem("PRIVATE KEY", bytes, pem("PRIVATE KEY", bytes).size() - 1).empty());
}

TEST_CASE("PEM writer: every length gets its padding and line breaks, and the capacity is exact") {
  for (Bytes bytes = sample_key(150).n; !bytes.empty(); bytes.pop_back()) {
    const std::string expected = pem("RSA PRIVATE KEY", bytes);
    REQUIRE(detail::pem_capacity(bytes.size()) == expected.size());
    REQUIRE(written_pem("RSA PRIVATE KEY", bytes, expected.size()) == expected);
  }
}

// From `openssl genpkey -algorithm RSA-PSS`, with SHA-256, MGF1-SHA-384 and 16 bytes of salt. It protects nothing.
constexpr std::string_view openssl_private = R"(-----BEGIN PRIVATE KEY-----
MIIBiQIBADBBBgkqhkiG9w0BAQowNKAPMA0GCWCGSAFlAwQCAQUAoRwwGgYJKoZI
hvcNAQEIMA0GCWCGSAFlAwQCAgUAogMCARAEggE/MIIBOwIBAAJBANUEAVCIup22
8k9lMc006ZqERz1XlGzWBzGFudBYDb0JO0n7lL9AyeoQryqVbpfy6p0FZvOygert
xpvMY2JTOEECAwEAAQJAOk6tWXEDu/X+37Kwbh5Er1Hz+huF+kCfmXOkSB5CLHLh
FpY4vJJCa3r9svq6CTph5LRq+fl13GC6eran7HrfvQIhAP+B4rRR6sOTXQZMsUB4
qIBU2oCrCcpPHLQvAOvUqzRDAiEA1W0ldW3g3Qdv5nzRFf3HAoiUnt5D/29QBm5v
GUQCOysCIQCDxnEtnrH9fBsWDKe+IHyG8zxd79h0xqh/JV7MQjqqEQIgWVPzh7DT
mu9P8KJxSMkNEIxl2BCjWTgXwHlcWrDSVj0CIQDXqI/78Cci6+y3m68TZGdu9wRC
F1UE27j7bvvCSXKiUg==
-----END PRIVATE KEY-----
)";
constexpr std::string_view openssl_public = R"(-----BEGIN PUBLIC KEY-----
MIGQMEEGCSqGSIb3DQEBCjA0oA8wDQYJYIZIAWUDBAIBBQChHDAaBgkqhkiG9w0B
AQgwDQYJYIZIAWUDBAICBQCiAwIBEANLADBIAkEA1QQBUIi6nbbyT2UxzTTpmoRH
PVeUbNYHMYW50FgNvQk7SfuUv0DJ6hCvKpVul/LqnQVm87KB6u3Gm8xjYlM4QQID
AQAB
-----END PUBLIC KEY-----
)";

TEST_CASE("Key writer: a key from OpenSSL is written back byte for byte") {
  const char* at = openssl_private.data() + openssl_private.find('\n');
  detail::Integer<detail::Base64Source> body{detail::Base64Source(at)};
  REQUIRE(detail::measure_base64(at, openssl_private.data() + openssl_private.size(), body.size) == Error::none);
  const Bytes bytes = content(body);
  Fields fields;
  REQUIRE(detail::read_private_key(bytes, fields) == Error::none);
  CHECK(written_pem("PRIVATE KEY", written(fields, true, 1000), 2000) == openssl_private);
  CHECK(written_pem("PUBLIC KEY", written(fields, false, 1000), 2000) == openssl_public);
}

}  // namespace
}  // namespace mpkara::test::codec::THIS_FILE
