"""A v1.5 ciphertext with bad padding decrypts to the same bytes as in OpenSSL 3.2 and later."""

import random
import re
import sys
import unittest
from collections.abc import Iterator

from driver import Driver
from harness import SIZES, Case, openssl, openssl_key


def invalid_ciphertexts(n: int, size: int) -> Iterator[int]:
    source = random.Random(size)
    filler = bytes(source.randrange(1, 256) for _ in range(size))
    blocks = [b"\1\2" + filler[:20] + b"\0", b"\0\1" + filler[:20] + b"\0", b"\0\0" + filler[:20] + b"\0"]
    blocks += [b"\0\2"]  # no zero ends the padding
    blocks += [b"\0\2" + filler[:length] + b"\0" for length in range(8)]  # the padding is too short
    for start in blocks:
        yield pow(int.from_bytes((start + filler)[:size], "big"), 65537, n)
    yield from (0, 1, 2, n - 1)
    yield from (source.randrange(256 ** (size - zeros)) for zeros in (1, 2, 8, 100))
    yield from (source.randrange(n) for _ in range(30))


class ImplicitRejection(Case):
    def test_gives_the_bytes_of_openssl(self) -> None:
        for bits in SIZES:
            key = openssl_key(bits)
            n = int(openssl("rsa", "-in", key, "-noout", "-modulus").split(b"=")[1], 16)
            lengths = set()
            with Driver(bits, key) as driver:
                for number in invalid_ciphertexts(n, bits // 8):
                    ciphertext = number.to_bytes(bits // 8, "big")
                    theirs = openssl("pkeyutl", "-decrypt", "-inkey", key, stdin=ciphertext)
                    ours = driver.ask("decrypt", "legacy", "-", "-", "-", ciphertext)
                    self.assertEqual(ours, theirs, f"{key} on {ciphertext.hex()}")
                    lengths.add(len(theirs))
            self.assertGreater(len(lengths), 20, "the substitute messages should be of many lengths")


if __name__ == "__main__":
    version = openssl("version").decode().strip()
    numbers = re.match(r"OpenSSL (\d+)\.(\d+)", version)
    if not numbers or (int(numbers[1]), int(numbers[2])) < (3, 2):
        print(f"SKIPPED: set MPKARA_OPENSSL_3_2 to OpenSSL 3.2 or later; this is {version}")
        sys.exit()
    unittest.main()
