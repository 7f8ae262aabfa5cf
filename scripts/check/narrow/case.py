"""What scripts/narrow runs: programs, made of cases, each of which is one operation on several inputs."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

SUCCESS = b"\0"


@dataclass(frozen=True)
class Run:
    input: bytes
    output: bytes | None = None  # if there is none, it must be what the host gives


@dataclass(frozen=True)
class Case:
    operation: str  # a type in tests/narrow
    runs: Sequence[Run]
    is_secret: bool = True  # whether all its runs must take the same cycles
    is_wiped: bool = True  # whether they must then leave the same stack, too
    figure: str = ""  # the name under which its costs are reported
    leak: str = ""  # for a control: the finding that it must give


@dataclass(frozen=True)
class Program:
    name: str
    header: str
    cases: Sequence[Case]
    constants: Mapping[str, bytes] = field(default_factory=dict)
    mcu: str = "atmega1284p"
    cpu: str = "avr"
    by_name: bool = False  # whether it takes minutes, and so runs only when it is named
    patience: int = 10**9  # the cycles after which an operation is taken to hang
    filler: str = ""  # a section whose data fill the first 64 KiB of flash, unless the library's go before them


def field_of(content: bytes) -> bytes:
    return len(content).to_bytes(2, "big") + content


def big_endian(number: int, bits: int) -> bytes:
    return number.to_bytes((bits + 7) // 8, "big")


def numbers(bits: int, *values: int) -> bytes:
    return b"".join(field_of(big_endian(value, bits)) for value in values)


def tuning(*fields: str) -> str:
    return f"Tuning{{{', '.join(f'.{each}' for each in fields)}}}"


def operands(bits: int, count: int, seed: int = 0) -> list[int]:
    """All ones, zero, and then numbers whose bytes or halves drive carries and borrows, between plain random ones."""
    source, ones = random.Random(f"{bits} {seed}"), (1 << bits) - 1

    def in_pieces(width: int) -> int:
        full = (1 << width) - 1
        pieces = (0, 1, full, full, full - 1, 1 << width - 1, source.getrandbits(width))
        return sum(source.choice(pieces) << shift for shift in range(0, bits, width)) & ones

    widths = (8, bits, 32, max(bits // 4, 8), bits // 2, 64)
    heavy = (source.getrandbits(bits) if (w := widths[i % 6]) == bits else in_pieces(w) for i in range(count))
    return [ones, 0, *heavy][:count]
