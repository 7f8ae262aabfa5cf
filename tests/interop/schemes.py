"""Every scheme and hash agrees with the OpenSSL command line in both directions, at each size."""

import random
import unittest

from driver import Driver, RefusalError
from harness import DIGEST_SIZES, SIZES, Case, each, openssl, openssl_key, write

OTHER_MGF_HASH = {"sha1": "sha384", "sha224": "sha512", "sha256": "sha1", "sha384": "sha224", "sha512": "sha256"}
HASH_PAIRS = [*((name, name) for name in DIGEST_SIZES), *OTHER_MGF_HASH.items()]


class Schemes(Case):
    bits: int

    def setUp(self) -> None:
        super().setUp()
        self.random = random.Random(self.bits)
        self.key = openssl_key(self.bits)
        self.driver = Driver(self.bits, self.key)
        self.addCleanup(self.driver.__exit__)

    def cross_sign(self, scheme: tuple[str, str, str, str], *options: str) -> tuple[bytes, bytes, bytes]:
        """Each side verifies the other's signature. Returns the message, our signature and theirs."""
        message = self.random.randbytes(self.random.randrange(400))
        dgst = ["dgst", f"-{scheme[1]}", *each("-sigopt", *options)]
        ours = self.driver.ask("sign", *scheme, message)
        openssl(*dgst, "-prverify", self.key, "-signature", write("ours", ours), stdin=message)
        theirs = openssl(*dgst, "-sign", self.key, stdin=message)
        self.driver.ask("verify", *scheme, message, theirs)
        with self.assertRaisesRegex(RefusalError, "not valid"):
            self.driver.ask("verify", *scheme, message + b"!", theirs)
        return message, ours, theirs

    def cross_encrypt(self, scheme: tuple[str, str, str, str | bytes], length: int, *options: str) -> bytes:
        """Each side decrypts the other's ciphertext. Returns theirs."""
        message = self.random.randbytes(length)
        settings = ["-inkey", str(self.key), *each("-pkeyopt", *options)]
        ours = self.driver.ask("encrypt", *scheme, message)
        self.assertEqual(openssl("pkeyutl", "-decrypt", *settings, stdin=ours), message)
        theirs = openssl("pkeyutl", "-encrypt", *settings, stdin=message)
        self.assertEqual(self.driver.ask("decrypt", *scheme, theirs), message)
        return theirs

    def test_pkcs1v15_signatures_are_identical(self) -> None:
        for name in DIGEST_SIZES:
            with self.subTest(name):
                _, ours, theirs = self.cross_sign(("pkcs1v15", name, "-", "-"))
                self.assertEqual(ours, theirs)

    def test_pss_agrees_under_every_salt_rule(self) -> None:
        for name, mgf in HASH_PAIRS:
            longest = self.bits // 8 - DIGEST_SIZES[name] - 2
            for rule, length in {"0": 0, "17": 17, "digest": DIGEST_SIZES[name], "max": longest}.items():
                with self.subTest(hash=name, mgf=mgf, salt=rule):
                    # OpenSSL gets the number, since some versions verify a salt of any length under "max".
                    options = ["rsa_padding_mode:pss", f"rsa_mgf1_md:{mgf}", f"rsa_pss_saltlen:{length}"]
                    message, _, theirs = self.cross_sign(("pss", name, mgf, rule), *options)
                    self.driver.ask("verify", "pss", name, mgf, "auto", message, theirs)
                    with self.assertRaisesRegex(RefusalError, "not valid"):
                        self.driver.ask("verify", "pss", name, mgf, "16", message, theirs)

    def test_oaep_agrees_with_and_without_a_label(self) -> None:
        for name, mgf in HASH_PAIRS:
            longest = self.bits // 8 - 2 * DIGEST_SIZES[name] - 2
            options = ["rsa_padding_mode:oaep", f"rsa_oaep_md:{name}", f"rsa_mgf1_md:{mgf}"]
            label = self.random.randbytes(self.random.randrange(1, 200))
            with self.subTest(hash=name, mgf=mgf):
                self.cross_encrypt(("oaep", name, mgf, b""), 0 if name == mgf else 32, *options)
                theirs = self.cross_encrypt(
                    ("oaep", name, mgf, label), longest, *options, f"rsa_oaep_label:{label.hex()}"
                )
                with self.assertRaisesRegex(RefusalError, "Decryption failed"):
                    self.driver.ask("decrypt", "oaep", name, mgf, b"", theirs)

    def test_pkcs1v15_encryption_agrees(self) -> None:
        for length in (0, 1, 48, self.bits // 8 - 11):
            with self.subTest(length):
                self.cross_encrypt(("legacy", "-", "-", "-"), length, "rsa_padding_mode:pkcs1")


def load_tests(loader: unittest.TestLoader, *_: object) -> unittest.TestSuite:
    cases = (type(f"Schemes{bits}", (Schemes,), {"bits": bits}) for bits in SIZES)
    return unittest.TestSuite(loader.loadTestsFromTestCase(case) for case in cases)


if __name__ == "__main__":
    unittest.main()
