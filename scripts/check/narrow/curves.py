"""Cases for the curves. Python gives the Edwards curves' results, and the host those of the others."""

import random
import re
from dataclasses import dataclass

from check.narrow.case import SUCCESS, Case, Program, Run, big_endian, field_of, numbers, operands, tuning
from lib.tooling import ROOT

Point = tuple[int, int]
LADDER = tuning("prefer = Prefer::size")


@dataclass(frozen=True)
class Edwards:
    name: str
    bits: int
    c: int
    a: int
    d: int
    cofactor: int

    @property
    def p(self) -> int:
        return (1 << self.bits) - self.c

    @property
    def generator(self) -> Point:
        text = (ROOT / "include/mpkara/detail/curve/edwards/curves.hpp").read_text()
        x, y = re.findall(r'generator_.\s*=\s*"(\w+)"', text.partition(f"struct {self.name}Parameters")[2])[:2]
        return int(x, 16), int(y, 16)

    def add(self, first: Point, second: Point) -> Point:
        (x1, y1), (x2, y2), p = first, second, self.p
        t = self.d * x1 * x2 * y1 * y2
        return (x1 * y2 + y1 * x2) * pow(1 + t, -1, p) % p, (y1 * y2 - self.a * x1 * x2) * pow(1 - t, -1, p) % p

    def times(self, k: int, point: Point) -> Point:
        total = (0, 1)
        for bit in f"{k:b}":
            total = self.add(total, total)
            total = self.add(total, point) if bit == "1" else total
        return total

    def shared_secret(self, choice: str = tuning(), figure: str = "") -> Case:
        peer, runs = self.times(5, self.generator), []
        point = b"\4" + b"".join(big_endian(coordinate, self.bits) for coordinate in peer)
        for k in (random.Random(self.bits).getrandbits(self.bits - 4) | 1, 2):
            secret = big_endian(self.times(self.cofactor * k, peer)[0], self.bits)
            runs.append(Run(numbers(self.bits, k) + field_of(point), SUCCESS + secret))
        return Case(f"SharedSecret<{self.name}, {choice}>", runs, figure=figure)


CURVES = (
    Edwards("Nums256", 256, 189, 1, -15342, 4),
    Edwards("Ted379", 379, 19, -1, 143305, 8),
    Edwards("Nums384", 384, 317, 1, -11556, 4),
)


def field_steps(bits: int, c: int, first: int, second: int) -> Case:
    width, p = -(-bits // 32) * 32, (1 << bits) - c
    largest = min(bits + 1, width)
    edges = [(1 << largest) - 1, 0, 1, p, p - 1]
    pairs = [(a, b) for a in edges for b in edges] + list(
        zip(operands(largest, 30), operands(largest, 30, 1), strict=True)
    )
    runs = [Run(numbers(width, a, b), big_endian(((first * a + second * b) * a + b * b) % p, width)) for a, b in pairs]
    return Case(f"FieldSteps<{bits}, {c}, {first}, {second}>", runs, is_wiped=False)


def new_pair(name: str, choice: str = tuning(), figure: str = "") -> Case:
    """The cycles show how many draws were out of range. These seeds have none."""
    return Case(f"NewPair<{name}, {choice}>", [Run(bytes([0, 0, 0, seed])) for seed in (8, 9)], figure=figure)


def measured() -> list[Program]:
    return [Program("curves", "curves.hpp", [each.shared_secret(figure=each.name) for each in CURVES])]


def others() -> list[Program]:
    fields = [
        field_steps(each.bits, each.c, *weights)
        for each in CURVES
        for weights in ((1, -1), (-1, -1), (0, -1), (1, -2), (1, each.d), (each.a - each.d, 0))
    ]
    return [
        *(Program(f"field{i}", "curves.hpp", fields[6 * i : 6 * i + 6]) for i in range(3)),
        Program("field521", "curves.hpp", [field_steps(521, 1, *weights) for weights in ((1, -1), (4, -8), (3, 0))]),
        *(
            Program(f"ladder{each.bits}", "curves.hpp", [each.shared_secret(LADDER), new_pair(each.name, LADDER)])
            for each in CURVES
        ),
        Program("p521", "curves.hpp", [new_pair("P521", LADDER)]),
        Program("k571", "curves.hpp", [new_pair("K571", LADDER, "K571")], by_name=True, patience=10**10),
    ]
