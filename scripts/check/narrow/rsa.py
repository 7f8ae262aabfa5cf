"""Cases for hashes and RSA. The results come from Python where firmware.rsa has the scheme, and else from the host."""

import base64
import hashlib
import random

from check.narrow.case import SUCCESS, Case, Program, Run, field_of, tuning
from firmware.inputs import GENERATION_SEED
from firmware.rsa import RSA_ALGORITHM, Key, der, pem, primes_of, seeded_key, sha256

DIGEST, OTHER_DIGEST = sha256(b"one"), sha256(b"another")
SEED = b"\0\0\0\1"
V15, PSS = "Pkcs1v15<Sha256>", "Pss<Sha256>"
# Of mpkara::Error.
TRUNCATED, OUT_OF_RANGE, WRONG_DIGEST, WRONG_LENGTH, INVALID, UNDECRYPTABLE = (
    bytes([n]) for n in (12, 23, 24, 25, 26, 31)
)


def two_keys(bits: int) -> tuple[Key, Key]:
    primes = primes_of(bits // 2, 65537, random.Random(1))
    return seeded_key(bits), Key((next(primes), next(primes)), 65537)


def fields(*contents: bytes) -> bytes:
    return b"".join(map(field_of, contents))


def sign(bits: int, choice: str = tuning(), figure: str = "") -> Case:
    runs = [
        Run(fields(key.private_der(), digest) + SEED, SUCCESS + key.sign_pkcs1v15(digest))
        for key, digest in zip(two_keys(bits), (DIGEST, OTHER_DIGEST), strict=True)
    ]
    return Case(f"Sign<{bits}, {V15}, {choice}>", runs, figure=figure)


def verdicts(key: Key, signature: bytes, before: bytes = b"") -> list[Run]:
    """The valid signature comes first, since that run gives the figure."""
    tries = [
        (DIGEST, signature, SUCCESS),
        (OTHER_DIGEST, signature, INVALID),
        (DIGEST, signature[:-1] + bytes([signature[-1] ^ 1]), INVALID),
        (DIGEST, (key.n - 1).to_bytes(key.size, "big"), INVALID),
        (DIGEST, key.n.to_bytes(key.size, "big"), OUT_OF_RANGE),
        (DIGEST, signature[1:], WRONG_LENGTH),
        (DIGEST, b"\0" + signature, WRONG_LENGTH),
        (DIGEST[1:], signature, WRONG_DIGEST),
    ]
    return [Run(before + fields(digest, tried), verdict) for digest, tried, verdict in tries]


def signature_of(key: Key, scheme: str) -> bytes:
    return key.sign_pkcs1v15(DIGEST) if scheme == V15 else key.sign_pss(DIGEST, OTHER_DIGEST)


def verify(key: Key, scheme: str, kind: str = "", figure: str = "") -> Case:
    bits, runs = 8 * key.size, verdicts(key, signature_of(key, scheme), fields(key.public_der()))
    return Case(f"Verify<{bits}, {scheme}, {kind or f'RsaPublicKey<{bits}>'}>", runs, is_secret=False, figure=figure)


def verify_in_flash(key: Key, name: str, scheme: str, choice: str = tuning(), figure: str = "") -> Case:
    operation = f"VerifyInFlash<{8 * key.size}, {scheme}, inputs::{name}, {choice}>"
    return Case(operation, verdicts(key, signature_of(key, scheme)), is_secret=False, figure=figure)


def load_from_flash(key: Key) -> Case:
    public = der(0x30, RSA_ALGORITHM + der(3, b"\0" + key.public_der()))
    return Case(f"LoadFromFlash<{8 * key.size}, inputs::key>", [Run(b"", SUCCESS + public)], is_secret=False)


def digests() -> list[Case]:
    messages = [random.Random(size).randbytes(size) for size in (0, 55, 56, 64, 111, 112, 300)]
    cases = []
    for name in ("Sha1", "Sha224", "Sha256", "Sha384", "Sha512"):
        for texts in (messages, [bytes(70), b"\xff" * 70, messages[-1][:70]]):
            runs = [Run(field_of(text), hashlib.new(name.lower(), text).digest()) for text in texts]
            cases.append(Case(f"Digest<{name}>", runs, is_secret=texts is not messages, is_wiped=False))
    return cases


def key_files(key: Key) -> list[Case]:
    """The last files have lengths that a 16-bit size_t would cut short, or whose bits it could not count."""
    public = der(0x30, RSA_ALGORITHM + der(3, b"\0" + key.public_der()))
    wrapped = b"\x30\x83\x01" + (len(public) - 3).to_bytes(2, "big") + public[3:]
    long_name = der(0x30, bytes(8300))
    body = der(2, b"\1") + RSA_ALGORITHM + long_name + der(0x30, b"") + der(0x30, b"") + public
    certificate = pem("CERTIFICATE", der(0x30, der(0x30, body) + RSA_ALGORITHM + der(3, b"\0")))
    public_runs = [Run(field_of(public), SUCCESS + public), Run(field_of(wrapped), TRUNCATED)]
    pem_runs = [Run(field_of(text.encode()), SUCCESS + public) for text in (key.public_pem(), certificate)]
    return [
        Case("Load<RsaPublicKey<1024>>", public_runs, is_secret=False),
        Case("Load<RsaPublicKey<1024>, true, 12000>", pem_runs, is_secret=False),
    ]


def twin_keys() -> tuple[Key, Key]:
    """Two keys that differ only in what loading and saving hide: not in n, nor in the length of any number."""
    primes = primes_of(512, 65537, random.Random(2))
    while True:
        p, q = next(primes), next(primes)
        numbers = (pow(65537, -1, p - 1), pow(65537, -1, q - 1), pow(p, -1, q), pow(q, -1, p))
        if all(each.bit_length() in range(505, 512) for each in numbers):
            return Key((p, q), 65537), Key((q, p), 65537)


def private_files() -> list[Case]:
    keys = twin_keys()
    texts = [pem("RSA PRIVATE KEY", key.private_der()).encode() for key in keys]
    return [
        Case("Load<RsaKey<1024>>", [Run(field_of(key.private_der())) for key in keys]),
        Case("Load<RsaKey<1024>>", [Run(field_of(key.private_der(crt=False))) for key in keys]),
        Case("Load<RsaKey<1024>, true>", [Run(field_of(text)) for text in texts]),
    ]


def saving() -> Case:
    def text_of(key: Key) -> bytes:
        content = base64.b64encode(der(0x30, der(2, b"\0") + RSA_ALGORITHM + der(4, key.private_der())))
        lines = (content[start : start + 64] for start in range(0, len(content), 64))
        return b"\n".join([b"-----BEGIN PRIVATE KEY-----", *lines, b"-----END PRIVATE KEY-----\n"])

    return Case("SavePem<1024>", [Run(field_of(key.private_der()), text_of(key)) for key in twin_keys()])


def encryption(keys: tuple[Key, Key]) -> list[Program]:
    messages = [(DIGEST, SEED), (bytes(32), b"\1\2\3\4")]
    to_encrypt = [Run(fields(keys[0].public_der(), message) + seed) for message, seed in messages]
    same_draws = [Run(fields(keys[0].public_der(), message) + SEED) for message, _ in messages]
    sealed = [
        Run(fields(key.private_der(), key.encrypt_oaep(message, DIGEST)), SUCCESS + message)
        for key, (message, _) in zip(keys, messages, strict=True)
    ]
    key = keys[0]
    blocks = (b"\0\2" + b"\1" * 93 + b"\0" + DIGEST, b"\1" * 128, bytes(128))
    powers = [pow(int.from_bytes(block, "big"), key.e, key.n).to_bytes(128, "big") for block in blocks]
    damaged = [Run(fields(key.private_der(), power), UNDECRYPTABLE) for power in powers]
    legacy = [Run(run.input) for run in damaged]
    return [
        Program(
            "oaep",
            "rsa.hpp",
            [
                Case("Encrypt<1024, Oaep<Sha256>>", to_encrypt),
                Case("Decrypt<1024, Oaep<Sha256>>", sealed),
                Case("Decrypt<1024, Oaep<Sha256>>", damaged),
            ],
        ),
        Program(
            "legacy",
            "rsa.hpp",
            [
                Case("Encrypt<1024, Pkcs1v15Encryption>", same_draws),
                Case("Decrypt<1024, Pkcs1v15Encryption>", legacy),
            ],
        ),
    ]


def measured() -> list[Program]:
    key = seeded_key(2048)
    verifying = [verify(key, V15, figure="verify"), verify_in_flash(key, "key", V15, figure="verify in flash")]
    return [
        Program("sign", "rsa.hpp", [sign(2048, figure="sign")], mcu="atmega1281"),
        Program("verify", "rsa.hpp", verifying, {"key": key.public_der()}),
    ]


def others() -> list[Program]:
    keys = two_keys(1024)
    key, odd, dense = keys[0], seeded_key(1048, 2, 3), seeded_key(1024, 2, 0x1B5)
    salted = [Run(fields(each.private_der(), DIGEST) + bytes([0, 0, 1, i])) for i, each in enumerate(keys)]
    in_flash = [
        verify_in_flash(key, "key", PSS),
        verify_in_flash(odd, "odd", V15),
        verify_in_flash(dense, "dense", V15, tuning("prefer = Prefer::size")),
        verify_in_flash(key, "key", V15, tuning("reduction = Reduction::hybrid_karatsuba")),
        load_from_flash(key),
    ]
    generate = Case("Generate<2048>", [Run(GENERATION_SEED.to_bytes(4, "big"))], is_secret=False, figure="generate")
    constants = {"key": key.public_der(), "odd": odd.public_der(), "dense": dense.public_der()}
    return [
        Program("digests", "rsa.hpp", digests()),
        Program("public_files", "rsa.hpp", key_files(key)),
        Program("private_files", "rsa.hpp", private_files()),
        Program("saving", "rsa.hpp", [saving()]),
        Program("verifiers", "rsa.hpp", [verify(key, PSS), verify(seeded_key(2048), V15, "AnyRsaPublicKey<3072>")]),
        Program("flash", "rsa.hpp", in_flash, constants),
        Program(
            "signers",
            "rsa.hpp",
            [
                sign(1024),
                Case(
                    "Sign<1024, Pss<Sha384, Sha1>>",
                    [Run(fields(each.private_der(), hashlib.sha384(b"").digest()) + SEED) for each in keys],
                ),
            ],
        ),
        Program("blinded", "rsa.hpp", [Case(f"Sign<1024, {PSS}, {tuning()}, true>", salted)]),
        *encryption(keys),
        Program("generate", "rsa.hpp", [generate], by_name=True, patience=10**11),
    ]
