/* mpkara for C99, and for C++ before C++20. Compile ports/c/mpkara.cpp once, as C++20, and link it with your program.
 *
 * - A function returns 0, or the number of an error, unless its comment says otherwise. None traps.
 * - You own every struct, and may put it anywhere. A key or a hash may be copied. A running job may not be moved.
 * - A pointer to bytes may be null if their count is 0. Any other null pointer is an error.
 * - `*size` is the room in the output when you call, and the length of the output afterwards. After an error it is 0,
 *   and the output is untouched.
 * - Threads may share a key that none of them changes. */
#ifndef MPKARA_MPKARA_H
#define MPKARA_MPKARA_H

/* NOLINTBEGIN(modernize-*, cppcoreguidelines-macro-*, readability-identifier-naming, performance-enum-size): C */
#include <stddef.h>
#include <stdint.h>

/* Keys have from 2048 bits to this many. Less saves flash and RAM. Define it alike, as a plain number, for your own
 * files and for mpkara.cpp. */
#ifndef MPKARA_C_MAX_BITS
#define MPKARA_C_MAX_BITS 4096
#endif
#if MPKARA_C_MAX_BITS < 2048 || MPKARA_C_MAX_BITS > 8192 || MPKARA_C_MAX_BITS % 128 != 0
#error "MPKARA_C_MAX_BITS must be a multiple of 128, from 2048 to 8192"
#endif

/* If two files disagreed on that, a key would overflow its struct. So it is a part of the name of each function that
 * sets one up, and they fail to link instead. */
#if MPKARA_C_MAX_BITS != 4096
#define MPKARA_C_PASTE(name, bits) name##_max_##bits
#define MPKARA_C_JOIN(name, bits) MPKARA_C_PASTE(name, bits)
#define mpkara_public_key_from_der MPKARA_C_JOIN(mpkara_public_key_from_der, MPKARA_C_MAX_BITS)
#define mpkara_public_key_from_pem MPKARA_C_JOIN(mpkara_public_key_from_pem, MPKARA_C_MAX_BITS)
#define mpkara_public_key_from_components MPKARA_C_JOIN(mpkara_public_key_from_components, MPKARA_C_MAX_BITS)
#define mpkara_public_key_from_private MPKARA_C_JOIN(mpkara_public_key_from_private, MPKARA_C_MAX_BITS)
#define mpkara_private_key_from_der MPKARA_C_JOIN(mpkara_private_key_from_der, MPKARA_C_MAX_BITS)
#define mpkara_private_key_from_pem MPKARA_C_JOIN(mpkara_private_key_from_pem, MPKARA_C_MAX_BITS)
#define mpkara_private_key_from_prepared MPKARA_C_JOIN(mpkara_private_key_from_prepared, MPKARA_C_MAX_BITS)
#define mpkara_private_key_generate MPKARA_C_JOIN(mpkara_private_key_generate, MPKARA_C_MAX_BITS)
#define mpkara_private_key_wipe MPKARA_C_JOIN(mpkara_private_key_wipe, MPKARA_C_MAX_BITS)
#define mpkara_sign_job_start MPKARA_C_JOIN(mpkara_sign_job_start, MPKARA_C_MAX_BITS)
#define mpkara_decrypt_job_start MPKARA_C_JOIN(mpkara_decrypt_job_start, MPKARA_C_MAX_BITS)
#define mpkara_verify_job_start MPKARA_C_JOIN(mpkara_verify_job_start, MPKARA_C_MAX_BITS)
#define mpkara_sign_job_cancel MPKARA_C_JOIN(mpkara_sign_job_cancel, MPKARA_C_MAX_BITS)
#define mpkara_decrypt_job_cancel MPKARA_C_JOIN(mpkara_decrypt_job_cancel, MPKARA_C_MAX_BITS)
#define mpkara_verify_job_cancel MPKARA_C_JOIN(mpkara_verify_job_cancel, MPKARA_C_MAX_BITS)
#endif

/* Room that is always enough: for a signature, ciphertext or plaintext, for a digest, and for each form of a key. */
#define MPKARA_MAX_BLOCK_SIZE (MPKARA_C_MAX_BITS / 8)
#define MPKARA_MAX_DIGEST_SIZE 64
#define MPKARA_MAX_PUBLIC_DER_SIZE (MPKARA_MAX_BLOCK_SIZE + 160)
#define MPKARA_MAX_PUBLIC_PEM_SIZE ((MPKARA_MAX_PUBLIC_DER_SIZE / 8 * 11) + 96)
#define MPKARA_MAX_PRIVATE_DER_SIZE ((5 * MPKARA_MAX_BLOCK_SIZE) + 320)
#define MPKARA_MAX_PRIVATE_PEM_SIZE ((MPKARA_MAX_PRIVATE_DER_SIZE / 8 * 11) + 96)
#define MPKARA_MAX_PREPARED_SIZE ((MPKARA_MAX_BLOCK_SIZE / 2 * 13) + 70)

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors. These are the ones that C can meet, with the numbers of mpkara::Error. */

enum {
  MPKARA_ERROR_INVALID_MODULUS = 3,
  MPKARA_ERROR_BACKEND_UNAVAILABLE = 4,
  MPKARA_ERROR_INPUT_TOO_LARGE = 5,
  MPKARA_ERROR_PEM_NOT_FOUND = 6,
  MPKARA_ERROR_PEM_IS_UTF16 = 7,
  MPKARA_ERROR_PEM_LABEL_MISMATCH = 8,
  MPKARA_ERROR_PEM_INVALID_BASE64 = 9,
  MPKARA_ERROR_DER_GIVEN_AS_PEM = 10,
  MPKARA_ERROR_PEM_GIVEN_AS_DER = 11,
  MPKARA_ERROR_TRUNCATED = 12,
  MPKARA_ERROR_MALFORMED_KEY = 13,
  MPKARA_ERROR_NOT_RSA_KEY = 14,
  MPKARA_ERROR_ENCRYPTED_KEY = 15,
  MPKARA_ERROR_OPENSSH_KEY = 16,
  MPKARA_ERROR_NOT_PRIVATE_KEY = 17,
  MPKARA_ERROR_UNSUPPORTED_KEY = 18,
  MPKARA_ERROR_WRONG_KEY_SIZE = 19,
  MPKARA_ERROR_INVALID_PUBLIC_EXPONENT = 20,
  MPKARA_ERROR_INCONSISTENT_KEY = 21,
  MPKARA_ERROR_KEY_RESTRICTED = 22,
  MPKARA_ERROR_INPUT_OUT_OF_RANGE = 23,
  MPKARA_ERROR_WRONG_DIGEST_LENGTH = 24,
  MPKARA_ERROR_WRONG_SIGNATURE_LENGTH = 25,
  MPKARA_ERROR_INVALID_SIGNATURE = 26,
  MPKARA_ERROR_FAULT_DETECTED = 27,
  MPKARA_ERROR_INVALID_SALT_LENGTH = 28,
  MPKARA_ERROR_MESSAGE_TOO_LONG = 29,
  MPKARA_ERROR_WRONG_CIPHERTEXT_LENGTH = 30,
  MPKARA_ERROR_DECRYPTION_FAILED = 31,
  MPKARA_ERROR_RANDOM_FAILED = 32,
  MPKARA_ERROR_CANCELLED = 33,
  MPKARA_ERROR_UNSUPPORTED_FORMAT_VERSION = 43,
  MPKARA_ERROR_TRAILING_BYTES = 53,
  MPKARA_ERROR_MISSING_PUBLIC_EXPONENT = 54,
  MPKARA_ERROR_PKCS12_FILE = 55,
  MPKARA_ERROR_BARE_BASE64 = 56,
  MPKARA_ERROR_PEM_IN_BASE64 = 57,
  MPKARA_ERROR_JKS_FILE = 59,
  MPKARA_ERROR_JWK_KEY = 60,
  MPKARA_ERROR_XML_KEY = 61,
  MPKARA_ERROR_PUTTY_KEY = 62,
  MPKARA_ERROR_BER_ENCODING = 63,
  MPKARA_ERROR_OLD_ENCRYPTED_PEM = 70,
  MPKARA_ERROR_OUTPUT_TOO_SMALL = 74,
  MPKARA_ERROR_NULL_ARGUMENT = 75,
  MPKARA_ERROR_NOT_SET_UP = 76,
  MPKARA_ERROR_IN_PROGRESS = 77,
  MPKARA_ERROR_NOT_PREPARED_KEY = 78,
  MPKARA_ERROR_DAMAGED_PREPARED_KEY = 79,
  MPKARA_ERROR_UNBALANCED_PRIMES = 80,
  MPKARA_ERROR_READY_TO_FINISH = 81
};

/* Returns a sentence with the cause and, where there is one, the remedy. It is never null. */
const char* mpkara_describe(int error);

/* ---- Structs. Their contents are private, and may change with a release, so do not store them. */

#define MPKARA_C_OPAQUE(size)  \
  union {                      \
    uint64_t alignment;        \
    unsigned char bytes[size]; \
  } opaque

typedef struct mpkara_public_key {
  MPKARA_C_OPAQUE((3 * MPKARA_MAX_BLOCK_SIZE) + 88);
} mpkara_public_key;
typedef struct mpkara_private_key {
  MPKARA_C_OPAQUE((8 * MPKARA_MAX_BLOCK_SIZE) + 248);
} mpkara_private_key;
typedef struct mpkara_sign_job {
  MPKARA_C_OPAQUE((12 * MPKARA_MAX_BLOCK_SIZE) + 344);
} mpkara_sign_job;
typedef struct mpkara_decrypt_job {
  MPKARA_C_OPAQUE((12 * MPKARA_MAX_BLOCK_SIZE) + 368);
} mpkara_decrypt_job;
typedef struct mpkara_verify_job {
  MPKARA_C_OPAQUE(((MPKARA_C_MAX_BITS > 3584 ? 4 : 2) * MPKARA_MAX_BLOCK_SIZE) + 408);
} mpkara_verify_job;
typedef struct mpkara_sha224 {
  MPKARA_C_OPAQUE(112);
} mpkara_sha224;
typedef struct mpkara_sha256 {
  MPKARA_C_OPAQUE(112);
} mpkara_sha256;
typedef struct mpkara_sha384 {
  MPKARA_C_OPAQUE(208);
} mpkara_sha384;
typedef struct mpkara_sha512 {
  MPKARA_C_OPAQUE(208);
} mpkara_sha512;

/* Fills `bytes` with `size` random bytes that are fit for keys, and returns 0, or returns anything else. */
typedef int (*mpkara_random)(void* context, uint8_t* bytes, size_t size);

/* Zeros memory in a way that the compiler cannot drop, such as a plaintext or a saved key. */
int mpkara_wipe(void* bytes, size_t size);

/* ---- Schemes. Pass their addresses. With --gc-sections, the linker drops those that you do not name. */

typedef struct mpkara_signature_scheme mpkara_signature_scheme;
typedef struct mpkara_encryption_scheme mpkara_encryption_scheme;

extern const mpkara_signature_scheme mpkara_pkcs1v15_sha224, mpkara_pkcs1v15_sha256, mpkara_pkcs1v15_sha384,
    mpkara_pkcs1v15_sha512;
/* The salt is as long as the digest, and MGF1 has the same hash. */
extern const mpkara_signature_scheme mpkara_pss_sha224, mpkara_pss_sha256, mpkara_pss_sha384, mpkara_pss_sha512;
/* These only verify, and take a salt of any length. */
extern const mpkara_signature_scheme mpkara_pss_sha224_any_salt, mpkara_pss_sha256_any_salt, mpkara_pss_sha384_any_salt,
    mpkara_pss_sha512_any_salt;
/* The label is empty, and MGF1 has the same hash. */
extern const mpkara_encryption_scheme mpkara_oaep_sha1, mpkara_oaep_sha224, mpkara_oaep_sha256, mpkara_oaep_sha384,
    mpkara_oaep_sha512;

/* ---- Keys. After an error in loading, the struct holds no key. PEM text needs no NUL, and is saved with one, which
 * takes room but is not counted in the length. */

/* SubjectPublicKeyInfo or PKCS #1, or the public part of a private key, a certificate or a request for one. */
int mpkara_public_key_from_der(mpkara_public_key* key, const uint8_t* der, size_t der_size);
int mpkara_public_key_from_pem(mpkara_public_key* key, const char* pem, size_t pem_size);
/* n and e are big-endian. */
int mpkara_public_key_from_components(mpkara_public_key* key, const uint8_t* n, size_t n_size, const uint8_t* e,
                                      size_t e_size);
int mpkara_public_key_from_private(mpkara_public_key* key, const mpkara_private_key* private_key);
int mpkara_public_key_bits(const mpkara_public_key* key, size_t* bits);
/* SubjectPublicKeyInfo. */
int mpkara_public_key_to_der(const mpkara_public_key* key, uint8_t* der, size_t* size);
int mpkara_public_key_to_pem(const mpkara_public_key* key, char* pem, size_t* size);

/* Unencrypted PKCS #8 or PKCS #1. */
int mpkara_private_key_from_der(mpkara_private_key* key, const uint8_t* der, size_t der_size);
int mpkara_private_key_from_pem(mpkara_private_key* key, const char* pem, size_t pem_size);
/* What mpkara_private_key_to_prepared wrote, on any CPU. On a microcontroller it loads much sooner than DER. */
int mpkara_private_key_from_prepared(mpkara_private_key* key, const uint8_t* prepared, size_t prepared_size);
/* `bits` is a multiple of 8, and e is 65537. */
int mpkara_private_key_generate(mpkara_private_key* key, size_t bits, mpkara_random random, void* context);
int mpkara_private_key_bits(const mpkara_private_key* key, size_t* bits);
/* Unencrypted PKCS #8. */
int mpkara_private_key_to_der(const mpkara_private_key* key, uint8_t* der, size_t* size);
int mpkara_private_key_to_pem(const mpkara_private_key* key, char* pem, size_t* size);
int mpkara_private_key_to_prepared(const mpkara_private_key* key, uint8_t* prepared, size_t* size);
/* C has no destructors, so call this when you are done with the key. */
int mpkara_private_key_wipe(mpkara_private_key* key);

/* ---- Operations. The forms with `_digest` take the hash of the message. */

/* 0 means that the signature is valid. */
int mpkara_verify(const mpkara_public_key* key, const mpkara_signature_scheme* scheme, const uint8_t* message,
                  size_t message_size, const uint8_t* signature, size_t signature_size);
int mpkara_verify_digest(const mpkara_public_key* key, const mpkara_signature_scheme* scheme, const uint8_t* digest,
                         size_t digest_size, const uint8_t* signature, size_t signature_size);

/* Loads the public key and verifies, and then does both again, so that no single skipped instruction makes it accept a
 * bad signature. It returns MPKARA_HARDENED_VALID for a valid one, and never 0. A result below 256 is an error's
 * number. Your own test can be skipped too, so copy the result and the constant to volatile variables, and compare
 * those twice. */
#define MPKARA_HARDENED_VALID UINT32_C(0xA1C39600)
uint32_t mpkara_verify_digest_hardened(const uint8_t* key_der, size_t der_size, const mpkara_signature_scheme* scheme,
                                       const uint8_t* digest, size_t digest_size, const uint8_t* signature,
                                       size_t signature_size);

/* Only PSS calls `random`, for its salt. With PKCS #1 v1.5 it may be null. */
int mpkara_sign(const mpkara_private_key* key, const mpkara_signature_scheme* scheme, const uint8_t* message,
                size_t message_size, uint8_t* signature, size_t* size, mpkara_random random, void* context);
int mpkara_sign_digest(const mpkara_private_key* key, const mpkara_signature_scheme* scheme, const uint8_t* digest,
                       size_t digest_size, uint8_t* signature, size_t* size, mpkara_random random, void* context);

int mpkara_encrypt(const mpkara_public_key* key, const mpkara_encryption_scheme* scheme, const uint8_t* message,
                   size_t message_size, uint8_t* ciphertext, size_t* size, mpkara_random random, void* context);
int mpkara_decrypt(const mpkara_private_key* key, const mpkara_encryption_scheme* scheme, const uint8_t* ciphertext,
                   size_t ciphertext_size, uint8_t* message, size_t* size);

/* ---- The same operations in slices.
 *
 *   _start    copies the input. The key must stay where it is, unchanged, until the job ends. If this fails, or the
 *             job has ended, _step and _finish return MPKARA_ERROR_NOT_SET_UP.
 *   _step     does a slice of the work. It returns MPKARA_ERROR_IN_PROGRESS while any is left, and then
 *             MPKARA_ERROR_READY_TO_FINISH. It never returns 0, since only _finish knows whether all went well.
 *   _finish   does what is left, gives what the plain call would, and wipes the job, even after an error.
 *   _cancel   wipes the job. */

int mpkara_sign_job_start(mpkara_sign_job* job, const mpkara_private_key* key, const mpkara_signature_scheme* scheme,
                          const uint8_t* digest, size_t digest_size, mpkara_random random, void* context);
int mpkara_sign_job_step(mpkara_sign_job* job);
int mpkara_sign_job_finish(mpkara_sign_job* job, uint8_t* signature, size_t* size);
int mpkara_sign_job_cancel(mpkara_sign_job* job);

int mpkara_decrypt_job_start(mpkara_decrypt_job* job, const mpkara_private_key* key,
                             const mpkara_encryption_scheme* scheme, const uint8_t* ciphertext, size_t ciphertext_size);
int mpkara_decrypt_job_step(mpkara_decrypt_job* job);
int mpkara_decrypt_job_finish(mpkara_decrypt_job* job, uint8_t* message, size_t* size);
int mpkara_decrypt_job_cancel(mpkara_decrypt_job* job);

int mpkara_verify_job_start(mpkara_verify_job* job, const mpkara_public_key* key, const mpkara_signature_scheme* scheme,
                            const uint8_t* digest, size_t digest_size, const uint8_t* signature, size_t signature_size);
int mpkara_verify_job_step(mpkara_verify_job* job);
int mpkara_verify_job_finish(mpkara_verify_job* job);
int mpkara_verify_job_cancel(mpkara_verify_job* job);

/* ---- SHA-2, in pieces. _finish wipes the message from the struct, and starts a new one. */

int mpkara_sha224_init(mpkara_sha224* hash);
int mpkara_sha224_update(mpkara_sha224* hash, const void* bytes, size_t size);
int mpkara_sha224_finish(mpkara_sha224* hash, uint8_t* digest, size_t* size);

int mpkara_sha256_init(mpkara_sha256* hash);
int mpkara_sha256_update(mpkara_sha256* hash, const void* bytes, size_t size);
int mpkara_sha256_finish(mpkara_sha256* hash, uint8_t* digest, size_t* size);

int mpkara_sha384_init(mpkara_sha384* hash);
int mpkara_sha384_update(mpkara_sha384* hash, const void* bytes, size_t size);
int mpkara_sha384_finish(mpkara_sha384* hash, uint8_t* digest, size_t* size);

int mpkara_sha512_init(mpkara_sha512* hash);
int mpkara_sha512_update(mpkara_sha512* hash, const void* bytes, size_t size);
int mpkara_sha512_finish(mpkara_sha512* hash, uint8_t* digest, size_t* size);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, cppcoreguidelines-macro-*, readability-identifier-naming, performance-enum-size) */

#endif
