"""The MSP430's programs. It multiplies by shifts and its simulator is slow, so they are few and small."""

from dataclasses import replace

from check.narrow import arithmetic, curves, lattices, rsa
from check.narrow.case import Program
from firmware.rsa import seeded_key


def programs() -> list[Program]:
    verify = rsa.verify(seeded_key(1024, 2, 3), rsa.PSS)
    integers = [
        *arithmetic.controls()[1:],
        arithmetic.product(160, count=4),
        arithmetic.square(160, count=4),
        arithmetic.operators(200),
        arithmetic.modular_product(200),
        arithmetic.power(96),
    ]
    groups = [
        ("integers", "arithmetic.hpp", integers),
        ("digests", "rsa.hpp", rsa.digests()),
        ("verify", "rsa.hpp", [replace(verify, runs=verify.runs[:2])]),
        ("sign", "rsa.hpp", [rsa.sign(1024)]),
        ("curve", "curves.hpp", [curves.CURVES[0].shared_secret()]),
        ("lwe", "lattices.hpp", lattices.scheme(*lattices.RINGS[0])),
    ]
    slow = ("sign", "curve")
    return [
        Program(f"msp430_{name}", header, cases, cpu="msp430", by_name=name in slow) for name, header, cases in groups
    ]
