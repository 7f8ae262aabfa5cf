"""Cases for polynomials and Ring-LWE. Python gives the polynomials' results, and the host those of the scheme."""

import random
from collections.abc import Sequence

from check.narrow.case import Case, Program, Run, field_of

RINGS = ((256, 7681), (512, 12289))


def encoded(coefficients: Sequence[int]) -> bytes:
    return b"".join(each.to_bytes(4, "big") for each in coefficients)


def times(a: Sequence[int], b: Sequence[int], q: int) -> list[int]:
    return [sum(x * b[k - i] * (1 if i <= k else -1) for i, x in enumerate(a)) % q for k in range(len(a))]


def polynomials(n: int, q: int) -> list[list[int]]:
    source = random.Random(q)
    return [[source.getrandbits(32) for _ in range(n)], [0] * n, [0xFFFFFFFF] * n, [q - 1] * n]


def transform(operation: str, n: int, q: int, figure: str) -> Case:
    runs = [Run(encoded(a), encoded(times(a, a, q))) for a in polynomials(n, q)]
    return Case(operation, runs, is_wiped=operation.startswith("Transform"), figure=figure)


def product(n: int, q: int) -> Case:
    runs = []
    for a, b in zip(polynomials(n, q), polynomials(n, q)[-1:] + polynomials(n, q), strict=False):
        result = [(ab - x + y) % q for ab, x, y in zip(times(a, b, q), a, b, strict=True)]
        runs.append(Run(encoded(a) + encoded(b), encoded(result)))
    return Case(f"PolynomialProduct<{n}, {q}>", runs, is_wiped=False)


def scheme(n: int, q: int) -> list[Case]:
    """Any coefficients serve as a key or a ciphertext, since the host says what they give."""
    source, width = random.Random(n), q.bit_length()

    def encoding(kind: int, count: int) -> bytes:
        packed = sum(source.randrange(q) << width * i for i in range(count * n))
        return field_of(bytes([0x4C, 1, kind, n.bit_length() - 1]) + packed.to_bytes(count * n * width // 8, "little"))

    name, public_key, ciphertext = f"RingLwe{n}", encoding(1, 2), encoding(3, 2)
    seeds = [b"\0\0\0\1", b"\5\4\3\2"]
    return [
        Case(f"LweGenerate<{name}>", [Run(seeds[0])], is_secret=False),
        Case(f"LweEncrypt<{name}>", [Run(public_key + field_of(source.randbytes(n // 8)) + seed) for seed in seeds]),
        Case(f"LweDecrypt<{name}>", [Run(encoding(2, 1) + ciphertext) for _ in seeds]),
    ]


def measured() -> list[Program]:
    cases = [transform(f"Transform<{n}, {q}>", n, q, f"ntt {n}") for n, q in RINGS]
    for n, q in RINGS:
        cases.append(transform(f"BareTransform<{n}, ByMontgomery<{q}>>", n, q, f"montgomery ntt {n}"))
        cases.append(transform(f"BareTransform<{n}, BySams2<{q}>>", n, q, f"sams2 ntt {n}"))
    return [Program("transforms", "lattices.hpp", cases)]


def others() -> list[Program]:
    return [
        Program("polynomials", "lattices.hpp", [product(2, 5), product(256, 7681), product(64, 8380417)]),
        *(Program(f"lwe{n}", "lattices.hpp", scheme(n, q)) for n, q in RINGS),
    ]
