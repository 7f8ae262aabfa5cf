// A program written against release 1.0, with every public name. It must build and pass, unchanged, with every later
// release. So never edit it: a release that adds names adds a file beside it.
#include <algorithm>
#include <array>
#include <bit>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <mpkara/edwards.hpp>
#include <mpkara/k571.hpp>
#include <mpkara/montgomery.hpp>
#include <mpkara/p521.hpp>
#include <mpkara/result.hpp>
#include <mpkara/ring_lwe.hpp>
#include <mpkara/rsa.hpp>
#include <mpkara/rsa_legacy.hpp>
#include <mpkara/rsa_verify.hpp>
#include <mpkara/sha1.hpp>
#include <mpkara/sha2.hpp>
#include <mpkara/system_random.hpp>
#include <mpkara/tuning.hpp>
#include <mpkara/uint.hpp>
#include <mpkara/version.hpp>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#define EXPECT(...) expect(static_cast<bool>(__VA_ARGS__), __LINE__)

namespace {

using namespace mpkara;
using Bytes = std::vector<std::uint8_t>;

void expect(bool holds, int line) {
  if (holds) return;
  std::printf("line %d failed\n", line);
  std::exit(1);
}

Bytes bytes_of(const auto& range) { return Bytes(range.data(), range.data() + range.size()); }

constexpr std::string_view message = "abc";

// A throwaway key as to_pem wrote it, with a signature and a ciphertext of the message.
constexpr std::string_view stored_key = R"(-----BEGIN PRIVATE KEY-----
MIICeAIBADANBgkqhkiG9w0BAQEFAASCAmIwggJeAgEAAoGBANFaUOU7FI4kyqRE
oucTOP6SUWMVbSsUAL5EgOR2SGZEwYbRKvvyPIaTOOQoWkzva4fy6ycBVbkDWw04
7H2K30nXwSAiqeJ9nMLZnycCNSN1+LXM+6nclaGbsXGZACmEURH/TLHG8wTvl4FW
MrodBN7x3pL3ICKbAnpsYEcJ2mRhAgMBAAECgYEAoOwTkqC/RCPzwCEiNw0HmmdO
OCOYLqzJhXeSvApPzIy9VawiplelPqyb5oU+JDVFKtMG/oyAIB78NkWzQy0kRHGE
moiV7Hvq6RU4vq6JfOuRI6TAJ8GmT2Mu552sM4FDovZQBwA1WHA1USpT9BbehVzb
77lpUkLru3v9LuNYkyECQQD7M15hi5xLkcG+yCwUoAQYf5uOgyxHGO2pfTDQZyTx
vhvrOVBySK7bz3CZR9BfVWzuTNF2qKlpXClHgLqY8Z83AkEA1VpEmBiEJKu51lP4
5iRUeX5kPtufmjZ82hrUdRMOV6ud7hbj3tPCeVjo26BSC6WgTU9DSKSfJLtX5OFI
OHF1JwJBAKU8K/gUIpIe5Ye+GijS/P60abl7lVOLFUHoxIRBZK7Tc3/t6nnST5rt
P87Dy0/6XDYAN8RKu20/nzOWfKeAQE8CQQCc99nJsRffxvxmBMf1wrrn3Cay3HCz
S+1VpjGzpP6DX/9EwVCLi27kSpafp3dVnFixKGTPWFbB9pe3DExPQqI3AkB+3lz+
kJQazPk01z6stERMmkOYokti99wYE6q+efG39fwwVFblqsRk0PA7wPmk1qHXRfHl
1FJ8MBIfTLUeb3uu
-----END PRIVATE KEY-----
)";
constexpr std::string_view stored_signature =
    "2389b45b70a183b1246aeb2ad7489766a88c87326d82518db02d0c2f5e234a8100c5e9d29fa3c5d8525bca19b3eb6f82306ffd5b"
    "99f9af30d3bf9a2cb1dc7f69cddf7588587a3c023de210bcd845d7213cdb24b7e09726b2c8f82da56d7fb8e39da579a2a44c920f"
    "5db41964d5eee837a5120d42b56b029566c410257de9e5db";
constexpr std::string_view stored_ciphertext =
    "6c65e0642564bc7e4e7cf507f038cb81de1715177f9f92dfc556f33d02416310b28143bd8d5cb3442701c6ec319a82e12ea539ee"
    "43da7a6f39fb06e984c5967beb94f75bbb019c5a9ff5c2e3668e047a451ff01ddf3ca1488c6e43221f295953f8b927734181ae47"
    "595196cd7d59ee38eda9961040a30fbc10a967f9aaed698e";
constexpr std::string_view stored_d =
    "a0ec1392a0bf4423f3c02122370d079a674e3823982eacc9857792bc0a4fcc8cbd55ac22a657a53eac9be6853e2435452ad306fe"
    "8c80201efc3645b3432d244471849a8895ec7beae91538beae897ceb9123a4c027c1a64f632ee79dac338143a2f6500700355870"
    "35512a53f416de855cdbefb9695242ebbb7bfd2ee3589321";

constexpr int version[] = {MPKARA_VERSION_MAJOR, MPKARA_VERSION_MINOR, MPKARA_VERSION_PATCH};
static_assert(version[0] >= 1 && MPKARA_VERSION == (10000 * version[0]) + (100 * version[1]) + version[2]);

void errors_and_results() {
  using enum Error;
  constexpr Error in_order[] = {none,
                                value_too_large,
                                invalid_hex,
                                invalid_modulus,
                                backend_unavailable,
                                input_too_large,
                                pem_not_found,
                                pem_is_utf16,
                                pem_label_mismatch,
                                pem_invalid_base64,
                                der_given_as_pem,
                                pem_given_as_der,
                                truncated,
                                malformed_key,
                                not_rsa_key,
                                encrypted_key,
                                openssh_key,
                                not_private_key,
                                unsupported_key,
                                wrong_key_size,
                                invalid_public_exponent,
                                inconsistent_key,
                                key_restricted,
                                input_out_of_range,
                                wrong_digest_length,
                                wrong_signature_length,
                                invalid_signature,
                                fault_detected,
                                invalid_salt_length,
                                message_too_long,
                                wrong_ciphertext_length,
                                decryption_failed,
                                random_failed,
                                cancelled,
                                count_mismatch,
                                wrong_scalar_length,
                                scalar_out_of_range,
                                unsupported_point_format,
                                wrong_point_length,
                                coordinate_out_of_range,
                                point_not_on_curve,
                                point_of_small_order,
                                wrong_encoding_kind,
                                unsupported_format_version,
                                wrong_encoding_length,
                                coefficient_out_of_range,
                                wrong_message_length};
  for (std::size_t number = 0; number < std::size(in_order); ++number) {
    EXPECT(static_cast<std::size_t>(in_order[number]) == number);
  }
  static_assert(std::is_same_v<std::underlying_type_t<Error>, std::uint8_t>);
  EXPECT(std::string_view(describe(encrypted_key)).find("encrypted") != std::string_view::npos);

  Result<std::string_view> text = message;
  EXPECT(text && text.error() == none && *text == message && text->size() == 3 && text.value() == message);
  text = truncated;
  EXPECT(!text && text.error() == truncated);
  const Result<void> success;
  success.value();
  *success;
  EXPECT(success && Result<void>(cancelled).error() == cancelled);
}

int& hook_calls() {
  static int calls = 0;
  return calls;
}
void count_call() { ++hook_calls(); }

void tunings() {
  [[maybe_unused]] constexpr Backend backends[] = {Backend::simd2,    Backend::reduced_radix, Backend::x86_adx,
                                                   Backend::x86_ifma, Backend::arm64,         Backend::arm_umaal};
  [[maybe_unused]] constexpr Squaring squarings[] = {Squaring::automatic, Squaring::sliding_block,
                                                     Squaring::as_product};
  [[maybe_unused]] constexpr Reduction reductions[] = {Reduction::automatic, Reduction::interleaved, Reduction::two_way,
                                                       Reduction::hybrid_karatsuba, Reduction::hybrid_karatsuba2};
  [[maybe_unused]] constexpr Exponentiation methods[] = {Exponentiation::automatic, Exponentiation::ladder,
                                                         Exponentiation::right_to_left, Exponentiation::left_to_right};
  [[maybe_unused]] constexpr Prefer aims[] = {Prefer::automatic, Prefer::size};
  constexpr Tuning named{.backend = Backend::portable,
                         .mul_depth = 1,
                         .sqr_depth = automatic,
                         .squaring = Squaring::double_operand,
                         .reduction = Reduction::separated,
                         .exponentiation = Exponentiation::window,
                         .window = 2,
                         .prefer = Prefer::speed,
                         .hook = calling<count_call>};
  EXPECT(available(Backend::automatic) && available(Backend::portable) && automatic == -1);
  EXPECT(Montgomery<128, named>::create(101)->pow(3, 4) == 81 && hook_calls() > 0);
  EXPECT(mul<named>(Uint<128>(3), Uint<128>(5)) == 15 && sqr<named>(Uint<128>(3)) == 9);
}

void integers() {
  static_assert(std::is_trivially_copyable_v<Uint<72>> && Uint<72>{} == 0);
  constexpr Uint<72> x = Uint<72>::from_hex("0x0102").value();
  const std::array<std::uint8_t, 9> little = x.to_bytes(std::endian::little);
  EXPECT(little[0] == 2 && *Uint<72>::from_bytes(little, std::endian::little) == x);
  EXPECT(*Uint<64>::from_bytes(x.to_bytes()) == 258 && std::string_view(x.to_hex()) == "000000000000000102");
  EXPECT(x < 259 && x > 257 && x <= x && x >= x && x != 0 && (x <=> x) == std::strong_ordering::equal);
  Uint<72> y = (((x + 1) - 3) << 4) >> 8;
  y += 2;
  y -= 1;
  y <<= 2;
  y >>= 1;
  const Uint<144> product = mul(x, y);
  EXPECT(y == 34 && product == 8772 && sqr(y) == 1156);

  using Ring = Montgomery<128>;
  const Ring ring = Ring::create(101).value();
  const Ring::Residue a = ring.to_residue(111);
  const Ring::Residue b = ring.to_residue(3);
  EXPECT(ring.to_uint(ring.sub(ring.add(ring.mul(a, b), ring.sqr(b)), Ring::Residue{})) == 39);
  const std::array<Ring::Residue, 2> both = ring.mul_combined(a, b, a);
  const Ring::CommonOperand prepared = ring.to_common_operand(a);
  EXPECT(ring.to_uint(both[0]) == 30 && ring.to_uint(both[1]) == 100);
  EXPECT(ring.to_uint(ring.mul_common(prepared, b)) == 30);
  EXPECT(ring.pow(2, 7) == 27 && ring.pow(2, y) == ring.pow_vartime(2, y) && ring.pow_vartime(2, 7) == 27);
}

template <HashFunction Hash>
void hashing(std::size_t size, std::uint8_t first_byte) {
  Hash hash;
  hash.update(message.substr(0, 1));
  hash.update(Bytes{'b', 'c'});
  const typename Hash::Digest digest = hash.finish();
  EXPECT(digest == Hash::hash(message) && digest.size() == size && digest[0] == first_byte && !Hash::oid.empty());
}

struct OwnHash {
  using Digest = std::array<std::uint8_t, 32>;
  static constexpr auto oid = Sha256::oid;
  void update(std::span<const std::uint8_t> bytes) { inner.update(bytes); }
  Digest finish() { return inner.finish(); }
  Sha256 inner;
};

bool own_source(std::span<std::uint8_t> bytes) { return SystemRandom{}(bytes); }
static_assert(RandomSource<SystemRandom> && RandomSource<decltype(own_source)>);

using Key = RsaKey<1024>;
using PublicKey = RsaPublicKey<1024, Tuning{}>;
constexpr Pkcs1v15<Sha256> v15{};
constexpr Oaep<Sha256, Sha1> oaep{};
constexpr Key::Signature signature = Uint<1024>::from_hex(stored_signature)->to_bytes();
constexpr PublicKey::Ciphertext ciphertext = Uint<1024>::from_hex(stored_ciphertext)->to_bytes();
constexpr PublicKey public_key = PublicKey::from_pem(stored_key).value();

void private_operations(const auto& key) {
  const std::array digests = {Sha256::hash(message), Sha256::hash(stored_key)};
  std::array<Key::Signature, 2> signatures{};
  EXPECT(*key.sign(v15, message) == signature && *key.sign_digest(v15, digests[0]) == signature);
  EXPECT(key.sign_digests(v15, digests, signatures) && signatures[0] == signature);
  constexpr Pss<Sha256> pss{};
  EXPECT(public_key.verify(pss, message, *key.sign(pss, message, own_source)));
  EXPECT(public_key.verify(pss, message, *key.sign_digest(pss, digests[0], own_source)));
  EXPECT(key.sign_digests(pss, digests, signatures, own_source) && public_key.verify_digests(pss, digests, signatures));
  const Key::Plaintext plaintext = key.decrypt(oaep, ciphertext).value();
  EXPECT(std::ranges::equal(plaintext, message) && !plaintext.empty() && plaintext[0] == *plaintext.begin());
  EXPECT(plaintext.end() == plaintext.data() + plaintext.size() && plaintext == *key.decrypt(oaep, ciphertext));
  EXPECT(*key.raw_private(*public_key.raw_public(5)) == 5);
}

template <class Verifier>
void public_operations(const Key& key, auto... min_bits) {
  const Verifier verifier = Verifier::from_pem(public_key.to_pem(), min_bits...).value();
  const auto der = verifier.to_der();
  EXPECT(Verifier::from_der(der, min_bits...)->to_pem() == std::string_view(public_key.to_pem()));
  EXPECT(Verifier::from_components(std::span(der).subspan(29, 128), Bytes{1, 0, 1}, min_bits...)->to_der() == der);
  EXPECT(verifier.verify(Pkcs1v15<OwnHash>{}, message, signature));
  EXPECT(verifier.verify_digest(v15, Sha256::hash(message), {signature.data(), signature.size()}));
  Error verdicts[] = {Error::none};
  EXPECT(!verifier.verify_digests(v15, std::vector<Sha256::Digest>(1), std::span(&signature, 1), verdicts));
  EXPECT(verdicts[0] == Error::invalid_signature);
  const auto salted = key.sign(Pss<Sha256, Sha1>{.salt_length = max_salt}, message, own_source);
  EXPECT(verifier.verify(Pss<Sha256, Sha1>{.salt_length = any_salt}, message, *salted));
  const Oaep<Sha256> labelled{.label = message};
  const typename Verifier::Ciphertext sealed = verifier.encrypt(labelled, message, own_source).value();
  EXPECT(key.decrypt(labelled, sealed)->size() == 3);
  EXPECT(key.decrypt(Pkcs1v15Encryption{}, *verifier.encrypt(Pkcs1v15Encryption{}, message, own_source))->size() == 3);
}

void rsa() {
  static_assert(!std::is_copy_constructible_v<Key> && std::is_same_v<PublicKey::Signature, Key::Signature>);
  Key loaded = Key::from_pem(stored_key).value();
  Key key = std::move(loaded);
  key = Key::from_der(key.to_der()).value();
  EXPECT(key.to_pem() == stored_key && key.public_key().to_der() == public_key.to_der());
  private_operations(key);
  private_operations(key.blinded(own_source));
  public_operations<PublicKey>(key);
  public_operations<AnyRsaPublicKey<2048, Tuning{}>>(key, std::size_t{1024});
  EXPECT(AnyRsaPublicKey<2048>::from_pem(stored_key, 1024)->bits() == 1024);
  static_assert(AnyRsaPublicKey<>::from_pem(stored_key).error() == Error::wrong_key_size);

  const auto der = public_key.to_der();
  const Bytes e = {1, 0, 1};
  const auto d = Uint<1024>::from_hex(stored_d)->to_bytes();
  const RsaComponents parts{.n = std::span(der).subspan(29, 128), .e = e, .d = d, .p = {}, .q = {}};
  EXPECT(*Key::from_components(parts)->sign(v15, message) == signature);

  const auto no_source = [](std::span<std::uint8_t>) { return false; };
  EXPECT(RsaKey<2048>::generate(no_source).error() == Error::random_failed);
  const auto stop = [](KeyProgress progress) { return progress.primes_found != 0 || progress.candidates == 0; };
  EXPECT(RsaKey<2048>::generate(SystemRandom{}, stop).error() == Error::cancelled);
}

template <class Curve>
void agreement(std::size_t size, std::uint16_t stored_digest) {
  const typename Curve::KeyPair pair = Curve::generate(own_source).value();
  EXPECT(Curve::template generate<Tuning{}>(own_source));
  Bytes one(size);
  one.back() = 1;
  const typename Curve::PublicKey generator = Curve::public_key(one).value();
  const typename Curve::Secret secret = Curve::shared_secret(pair.private_key, generator).value();
  EXPECT(bytes_of(secret) == bytes_of(*Curve::template shared_secret<Tuning{}>(one, pair.public_key)));
  EXPECT(secret.size() == size && generator.size() == 1 + (2 * size));

  // Stored keys keep their meaning: the first bytes of the digest of 7's public key and secret.
  one.back() = 7;
  const auto point = Curve::template public_key<Tuning{}>(one).value();
  Sha256 hash;
  hash.update(point);
  hash.update(Curve::shared_secret(one, point).value());
  const auto digest = hash.finish();
  EXPECT((digest[0] << 8) + digest[1] == stored_digest);
}

template <class Scheme>
void ring_lwe(std::size_t bytes, std::uint8_t log_n, std::size_t width) {
  const typename Scheme::KeyPair pair = Scheme::generate(own_source).value();
  const typename Scheme::PublicKey& key = pair.public_key;
  const typename Scheme::PrivateKey& private_key = pair.private_key;
  const typename Scheme::Ciphertext sealed = Scheme::encrypt(key, Bytes(bytes), own_source).value();
  EXPECT(Scheme::decrypt(private_key, sealed)->size() == bytes);

  // Format version 1: the key is 1, and c1 is 4096, which is near half of q.
  Bytes stored_private = {0x4C, 1, 2, log_n, 1};
  Bytes stored_sealed = {0x4C, 1, 3, log_n, 0x00, 0x10};
  stored_private.resize(4 + (bytes * width));
  stored_sealed.resize(4 + (2 * bytes * width));
  Bytes expected(bytes);
  expected[0] = 1;
  const typename Scheme::Plaintext plaintext = Scheme::decrypt(stored_private, stored_sealed).value();
  EXPECT(bytes_of(plaintext) == expected);
}

void polynomials() {
  using Plain = Polynomial<4, 17>;
  const Plain a{.coefficients = {1, 2, 0, 0}};
  const Plain b{{0, 0, 0, 1}};
  EXPECT((a * b) + a - b == Plain{{16, 2, 0, 0}});
  const NttPolynomial<4, 17> fast(a);
  EXPECT(((fast * fast) + fast - NttPolynomial<4, 17>{}).to_polynomial() == Plain{{2, 6, 4, 0}});
}

}  // namespace

int main() {
  errors_and_results();
  tunings();
  integers();
  hashing<Sha1>(20, 0xA9);
  hashing<Sha224>(28, 0x23);
  hashing<Sha256>(32, 0xBA);
  hashing<Sha384>(48, 0xCB);
  hashing<Sha512>(64, 0xDD);
  rsa();
  agreement<P521>(66, 0xF889);
  agreement<K571>(72, 0xE6DF);
  agreement<Nums256>(32, 0x0D6D);
  agreement<Nums384>(48, 0x2870);
  agreement<Ted379>(48, 0x72A4);
  ring_lwe<RingLwe256>(32, 8, 13);
  ring_lwe<RingLwe512>(64, 9, 14);
  polynomials();
}
