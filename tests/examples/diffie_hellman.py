"""mpkara_diffie_hellman against Python's pow, in the group that OpenSSL calls ffdhe2048."""

import hashlib
import random
import subprocess
import unittest

from harness import Case, command, openssl, output_of, run

PARAMETERS = openssl("genpkey", "-genparam", "-algorithm", "DH", "-pkeyopt", "group:ffdhe2048")
P, G = (int(line.split(b":")[-1], 16) for line in openssl("asn1parse", stdin=PARAMETERS).splitlines()[1:3])


def key_from(secret: int) -> bytes:
    return hashlib.sha256(secret.to_bytes(256, "big")).hexdigest().encode()


class Exchange(Case):
    def test_both_sides_reach_one_key_and_each_run_is_fresh(self) -> None:
        source = random.Random(1)
        seen = set()
        for exponent in (1, source.getrandbits(256), source.randrange(P)):
            public, key = output_of("diffie_hellman", stdin=b"%X\r\n" % pow(G, exponent, P)).split()
            self.assertEqual(key, key_from(pow(int(public, 16), exponent, P)))
            seen.add(public)
        self.assertEqual(len(seen), 3)

    def test_a_secret_keeps_its_leading_zero_byte(self) -> None:
        with subprocess.Popen(command("diffie_hellman"), stdin=subprocess.PIPE, stdout=subprocess.PIPE) as peer:
            assert peer.stdout
            public = int(peer.stdout.readline(), 16)
            exponent = next(e for e in range(1, 100_000) if pow(public, e, P) < 256**255)
            key = peer.communicate(b"%x\n" % pow(G, exponent, P))[0]
        self.assertEqual(key.strip(), key_from(pow(public, exponent, P)))

    def test_a_bad_value_from_the_peer_gives_no_key(self) -> None:
        outside = next(x for x in range(2, 100) if pow(x, P // 2, P) != 1)
        lines = {b"%x\n" % value: "not in the group" for value in (0, 1, outside, P - 2, P - 1, P, P + 1, P + 4)}
        lines |= {b"%x\n" % (2**2048 + 4): "too large", b"hello\n": "hexadecimal", b"": "did not arrive"}
        lines[b"0" * 1022 + b"41\n"] = "too long"
        for line, cause in lines.items():
            with self.subTest(line):
                outcome = run("diffie_hellman", stdin=line)
                self.assertIn(cause, outcome.stderr.decode())
                self.assertEqual((outcome.returncode, len(outcome.stdout.split())), (1, 1))


if __name__ == "__main__":
    unittest.main()
