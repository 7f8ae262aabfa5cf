#include <cstddef>
#include <cstdint>
#include <mpkara/base64.hpp>
#include <mpkara/key_file.hpp>
#include <string>
#include <string_view>
#include <utility>

#include "support/catch.hpp"
#include "support/der_builder.hpp"
#include "support/key_files.hpp"
#include "support/pem_keys.hpp"
#include "support/random_sources.hpp"
#include "support/store_builder.hpp"

namespace mpkara::test::THIS_FILE {
namespace {

using namespace der;
using Key = RsaKey<1024>;
using PublicKey = RsaPublicKey<1024>;

Bytes copy_of(const auto& range) { return {range.begin(), range.end()}; }

Bytes decoded(std::string_view text) {
  Bytes bytes(text.size());
  return copy_of(from_base64(text, bytes).value());
}

struct Samples {
  Key key = Key::from_pem(pem_1024).value();
  Bytes ours = copy_of(key.to_der());
  Bytes info = copy_of(key.public_key().to_der());
  Bytes other = copy_of(Key::from_pem(pem_1024_three_primes)->to_der());
  Bytes other_info = copy_of(PublicKey::from_pem(pem_1024_three_primes)->to_der());
  Bytes not_rsa = pkcs8(octet_string(Bytes(32, 1)), sequence({oid("2b6570")}));
};

// What the private loader says and what the public one says. A key that loads must be pem_1024.
using Errors = std::pair<Error, Error>;
constexpr Errors both(Error error) { return {error, error}; }
constexpr Errors loads = both(Error::none);
constexpr Errors public_only{Error::not_private_key, Error::none};

Errors errors_of(detail::ByteView file, std::string_view given = password) {
  static const Samples samples;
  const auto key = load_key<Key>(file, given);
  const auto public_key = load_key<PublicKey>(file, given);
  if (key) REQUIRE(copy_of(key->to_der()) == samples.ours);
  if (public_key) REQUIRE(copy_of(public_key->to_der()) == samples.info);
  return {key.error(), public_key.error()};
}

TEST_CASE("load_key reads what OpenSSL and ssh-keygen wrote, as text and as bytes") {
  for (const std::string_view file : {pem_1024, store_1024, encrypted_1024, openssh_1024})
    CHECK(errors_of(file) == loads);
  CHECK(errors_of(decoded(store_1024)) == loads);
  CHECK(errors_of(openssh_line_1024) == public_only);
  CHECK(load_key<Key>(other_store_1024, other_password)->to_pem() == Key::from_pem(pem_1024_three_primes)->to_pem());
  CHECK(to_openssh(PublicKey::from_pem(pem_1024).value()) == openssh_line_1024);
}

TEST_CASE("load_key takes a lower minimum for an AnyRsaPublicKey") {
  CHECK(load_key<AnyRsaPublicKey<2048>>(store_1024, password).error() == Error::wrong_key_size);
  CHECK(load_key<AnyRsaPublicKey<2048>>(store_1024, password, 1024)->bits() == 1024);
}

TEST_CASE("a missing password and a wrong one get errors of their own") {
  for (const std::string_view file : {store_1024, encrypted_1024}) {
    CHECK(errors_of(file, "") == both(Error::password_needed));
    // Some of these end in valid padding by chance.
    for (int i = 0; i < 600; ++i)
      REQUIRE(load_key<PublicKey>(file, std::to_string(i)).error() == Error::wrong_password);
    for (const char* not_utf8 : {"\xFF", "\xF0\x9F", "\x80\x80"})
      CHECK(errors_of(file, not_utf8) == both(Error::wrong_password));
  }
}

TEST_CASE("no change to a store's contents gets past its MAC") {
  const Bytes whole = decoded(store_1024);
  for (std::size_t i = 0; i < whole.size(); i += 3) {
    Bytes changed = whole;
    changed[i] ^= 0x10U;
    const bool is_in_null = i > whole.size() - 80 && whole[i] == 0x05 && whole[i + 1] == 0x00;  // which is skipped
    if (!is_in_null && load_key<PublicKey>(changed, password)) FAIL("byte " << i);
  }
  const Samples samples;
  CHECK(errors_of(store({plain_safe({key_bag(samples.ours)})}, wrong_mac(1))) == both(Error::wrong_password));
}

TEST_CASE("a store gives its first RSA key, from any kind of safe, or else its first certificate") {
  const Samples samples;
  const Bytes ours = certificate_bag(certificate(samples.info, 20'000));
  const Bytes issuer = certificate_bag(certificate(samples.other_info));
  const Bytes secret = bag("05", sequence({}));
  for (const Bytes& key : {key_bag(samples.ours), shrouded_bag(samples.ours)}) {
    CHECK(errors_of(store({encrypted_safe({issuer}), plain_safe({secret, key, key_bag(samples.other)})})) == loads);
    CHECK(errors_of(store({plain_safe({issuer}), encrypted_safe({ours, shrouded_bag(samples.not_rsa), key})})) ==
          loads);
  }
  CHECK(errors_of(store({encrypted_safe({secret, ours, issuer}), plain_safe({issuer})})) == public_only);
  CHECK(errors_of(store({plain_safe({ours})}), "") == public_only);
  CHECK(errors_of(store({plain_safe({shrouded_bag(samples.not_rsa)})})) == both(Error::not_rsa_key));
  CHECK(errors_of(store({})) == Errors(Error::not_private_key, Error::not_rsa_key));
}

TEST_CASE("a cursor that skips through two layers of AES lands where one that reads does") {
  const Samples samples;
  for (std::size_t filler = 0; filler < 50; ++filler) {
    const Bytes attributes = field(0, Bytes(filler));
    const Bytes key = sequence({Bytes(samples.ours.begin() + 4, samples.ours.end()), attributes});
    const Bytes file = store({encrypted_safe({bag("05", Bytes(3 * filler)), shrouded_bag(key)})});
    REQUIRE(errors_of(file) == loads);
    REQUIRE(errors_of(base64(file)) == loads);
  }
}

TEST_CASE("protection that is not read is named before a password is asked for") {
  const Samples samples;
  for (const auto& [claimed, error] :
       {std::pair<Protection, Error>{{.cipher = "2a864886f70d0307"}, Error::des_encryption},
        {{.cipher = "2a864886f70d0302"}, Error::rc2_encryption},
        {{.cipher = "60864801650304012e"}, Error::unsupported_encryption},
        {{.derivation = "2b06010401da47040b"}, Error::scrypt_encryption},
        {{.hmac = "2a864886f70d020c"}, Error::unsupported_encryption},
        {{.hmac = "2a864886f70d0206"}, Error::unsupported_encryption},
        {{.iterations = 10'000'001}, Error::too_many_iterations},
        {{.iterations = (std::uint64_t{1} << 32U) + 1}, Error::too_many_iterations},
        {{.iterations = 0}, Error::malformed_key},
        {{.iv_size = 17}, Error::malformed_key}}) {
    CAPTURE(static_cast<int>(error));
    CHECK(errors_of(encrypted_key(samples.ours, claimed), "") == both(error));
    CHECK(errors_of(store({plain_safe({shrouded_bag(samples.ours, claimed)})}, wrong_mac(1)), "") == both(error));
  }
  const Bytes old_safe = encrypted_safe({}, {.cipher = "2a864886f70d0302"});
  CHECK(errors_of(store({old_safe, plain_safe({shrouded_bag(samples.ours)})})) == loads);
}

TEST_CASE("a text gives its first RSA key, and a public key may come from its certificate") {
  const Samples samples;
  const std::string locked = pem("ENCRYPTED PRIVATE KEY", encrypted_key(samples.other));
  CHECK(errors_of(locked + std::string(pem_1024), "") == both(Error::password_needed));
  CHECK(errors_of(pem("PRIVATE KEY", samples.not_rsa) + locked, "") == both(Error::password_needed));
  CHECK(errors_of(store({plain_safe({key_bag(samples.not_rsa), shrouded_bag(samples.ours)})}), "") ==
        both(Error::password_needed));
  CHECK(errors_of(pem("PKCS12", decoded(store_1024))) == loads);
  CHECK(errors_of(locked + pem("CERTIFICATE", certificate(samples.info)), "") ==
        Errors(Error::password_needed, Error::none));
  CHECK(errors_of(pem("ENCRYPTED PRIVATE KEY", encrypted_key(samples.not_rsa)) + std::string(encrypted_1024)) == loads);
}

TEST_CASE("OpenSSH's public line loads wherever it stands, and a cut one does not") {
  const std::string line(openssh_line_1024);
  const std::string digits = line.substr(8);
  const std::string wrapped = digits.substr(0, 70) + "\r\n" + digits.substr(70);
  for (const std::string& text :
       {line + " me@host\r\n", "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5 a\nno-pty " + line + "\nssh-dss AAAA\n",
        "host " + line, digits,
        "---- BEGIN SSH2 PUBLIC KEY ----\nComment: \"a-b\"\n" + wrapped + "\n---- END SSH2 PUBLIC KEY ----\n"}) {
    CHECK(errors_of(text) == public_only);
  }
  const PublicKey other = PublicKey::from_pem(pem_1024_three_primes).value();
  const std::string old(to_openssh(other));
  std::string escaped;
  for (const char c : old) escaped += c == '/' ? std::string("\\/") : std::string{c};
  REQUIRE(escaped != old);
  CHECK((load_key<PublicKey>('"' + escaped + '"').value() == other));
  for (const std::string& withdrawn :
       {"\xEF\xBB\xBF# was " + old, "\n\t#" + old, "@revoked * " + old, "# " + old.substr(8)}) {
    CHECK(errors_of(withdrawn + "\r\n" + line) == public_only);
    CHECK(errors_of(withdrawn).second == Error::unknown_key_format);
  }
  CHECK(errors_of("ssh-ed25519-cert-v01@openssh.com AAAA" + digits) == both(Error::not_rsa_key));
  CHECK(errors_of("ssh-rsa " + wrapped) == both(Error::truncated));
  CHECK(errors_of(std::string("ssh-ed25519 AAAAC3NzaC1lZDI1NTE5")) == both(Error::not_rsa_key));
  CHECK(errors_of(std::string("ssh-rsa-cert-v01@openssh.com AAAAHHNzaC1yc2EtY2VydC12")) ==
        both(Error::unsupported_key));
}

TEST_CASE("an OpenSSH file that names a cipher gives its public key, and an error for the private one") {
  const std::size_t start = openssh_1024.find("b3Bl");
  Bytes file = decoded(openssh_1024.substr(start, openssh_1024.find("-----END") - start));
  file[19] = 'a';  // the cipher's name was "none"
  CHECK(errors_of(pem("OPENSSH PRIVATE KEY", file)) == Errors{Error::encrypted_openssh_key, Error::none});
}

TEST_CASE("bare base64 loads as people paste it, and other text is no key") {
  const std::string digits = base64(Samples().ours);
  const std::string unpadded = digits.substr(0, digits.find('='));
  for (const std::string& text : {digits, unpadded, "\xEF\xBB\xBF \"" + digits + "\"\r\n", digits + '\0'})
    CHECK(errors_of(text) == loads);
  CHECK(errors_of(digits.substr(0, 400)) == both(Error::truncated));
  CHECK(errors_of(base64(copy_of(pem_1024.substr(1)))) == both(Error::pem_in_base64));
  for (const std::string_view text : {"", " ", "hello", "MIT License", "\"\""})
    CHECK(errors_of(text) == both(Error::unknown_key_format));
}

TEST_CASE("the plain loaders name the formats that they do not read") {
  const Bytes whole = decoded(store_1024);
  CHECK(Key::from_der(whole).error() == Error::pkcs12_file);
  for (const auto& [text, error] : {std::pair<std::string_view, Error>{store_1024, Error::bare_base64},
                                    {R"({"kty":"RSA","n":"AQAB"})", Error::jwk_key},
                                    {"<RSAKeyValue><Modulus>AQAB</Modulus>", Error::xml_key},
                                    {"PuTTY-User-Key-File-3: ssh-rsa", Error::putty_key},
                                    {"\xFE\xED\xFE\xED....", Error::jks_file},
                                    {"/u3+7QAAAAI", Error::jks_file}}) {
    CHECK((Key::from_pem(text).error() == error && PublicKey::from_der(text).error() == error));
  }
}

TEST_CASE("a key may be followed by padding, and by nothing else") {
  const Samples samples;
  for (unsigned byte = 0; byte < 256; ++byte) {
    const Bytes after = {0xFF, static_cast<std::uint8_t>(byte), 0x00};
    const bool pads = std::string_view("\0\xFF \t\n\v\f\r", 8).find(static_cast<char>(byte)) != std::string_view::npos;
    const Error expected = pads ? Error::none : Error::trailing_bytes;
    REQUIRE(PublicKey::from_der(join({samples.info, after})).error() == expected);
    if (byte > 1) continue;
    CHECK(Key::from_der(join({samples.ours, after})).error() == expected);
    CHECK(errors_of(join({decoded(store_1024), after})) == both(expected));
    CHECK(errors_of(join({encrypted_key(samples.ours), after})) == both(expected));
  }
}

TEST_CASE("a request for a certificate gives its public key, but a certificate comes first") {
  const Samples samples;
  const auto request = [](const Bytes& info, const Bytes& subject) {
    return sequence({sequence({number(0), subject, info, field(0, {})}), rsa_algorithm(), bit_string({1})});
  };
  for (const Bytes& subject : {sequence({}), sequence({element(0x31, {})})}) {
    CHECK(errors_of(request(samples.info, subject)) == public_only);
    CHECK(PublicKey::from_pem(pem("NEW CERTIFICATE REQUEST", request(samples.info, subject))).value() ==
          samples.key.public_key());
  }
  CHECK(errors_of(pem("CERTIFICATE REQUEST", request(samples.other_info, sequence({}))) +
                  pem("CERTIFICATE", certificate(samples.info))) == public_only);
}

TEST_CASE("to_encrypted_pem needs a password, a sound source and a key") {
  Samples samples;
  CHECK(to_encrypted_pem(samples.key, "", seeded(1)).error() == Error::password_needed);
  CHECK(to_encrypted_pem(samples.key, "x", failing()).error() == Error::random_failed);
  CHECK(to_encrypted_pem(samples.key, "x", filling_nothing()).error() == Error::random_failed);
  const Key taken = std::move(samples.key);
  // NOLINTBEGIN(bugprone-use-after-move)
  CHECK(to_encrypted_pem(samples.key, "x", seeded(1)).error() == Error::wrong_key_size);
  CHECK(to_openssh(samples.key.public_key()).empty());
  // NOLINTEND(bugprone-use-after-move)
}

}  // namespace
}  // namespace mpkara::test::THIS_FILE
