"""The constants that the firmware programs find in inputs.hpp."""

from firmware_rsa import seeded_bytes, seeded_key, sha256

Inputs = dict[str, int | str | bytes | list[int]]

INVALID_SIGNATURE = 26  # of mpkara::Error
SEED = 1
DIGEST = sha256(b"firmware")


def rsa_inputs(bits: int) -> Inputs:
    """A key, and what it makes of DIGEST when the random source starts from SEED."""
    key, random = seeded_key(bits), seeded_bytes(SEED, 32)
    return {
        "bits": bits,
        "seed": SEED,
        "digest": DIGEST,
        "public_der": key.public_der(),
        "private_der": key.private_der(),
        "pkcs1v15": key.sign_pkcs1v15(DIGEST),
        "pss": key.sign_pss(DIGEST, random),
        "oaep": key.encrypt_oaep(DIGEST, random),
    }
