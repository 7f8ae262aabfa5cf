"""OpenSSL accepts the keys that mpkara generates, and would write them the same way."""

import unittest

from harness import SIZES, Case, openssl, output_of


class GeneratedKeys(Case):
    def test_pass_the_check_of_openssl(self) -> None:
        for bits in SIZES:
            key = output_of("rsa", "keygen", "--bits", bits)
            with self.subTest(key=key.decode()):
                report = openssl("pkey", "-check", "-noout", "-text", stdin=key).decode()
                for line in ("Key is valid", f"({bits} bit, 2 primes)", "publicExponent: 65537 "):
                    self.assertIn(line, report)
                self.assertEqual(openssl("pkey", stdin=key), key)


if __name__ == "__main__":
    unittest.main()
