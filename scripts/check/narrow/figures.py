"""The AVR's cycles: their limits, and their tables in the manual."""

import re
from collections.abc import Iterator, Mapping

from check.narrow.build import Outcome
from lib.tooling import ROOT, run
from measure import pages

# A figure, a part of its row's label, the source's cycles, and the most that ours may be.
ROWS = (
    ("unsaved 128", "128", 1_003, 1_003),
    ("unsaved 160", "160", 1_456, 1_456),
    ("unsaved 192", "192", 2_014, 2_014),
    ("sliding 160", "160", 0, 1_675),
    ("mul 384", "384", 11_898, 14_872),
    ("sqr 384", "384", 8_037, 10_046),
    ("reduction 512", "512", 27_407, 30_147),
    ("reduction 1024", "1024", 95_055, 104_560),
    ("montgomery 512", "512", 46_146, 50_760),
    ("montgomery 1024", "1024", 157_972, 173_769),
    ("Nums256", "Nums256", 15_125_232, 18_875_000),
    ("Ted379", "Ted379", 44_245_500, 55_250_000),
    ("Nums384", "Nums384", 46_482_328, 58_102_910),
    ("ntt 256", "256", 209_318, 261_647),
    ("ntt 512", "512", 420_544, 525_680),
    ("verify", "verify", 15_500_000, 11_000_000),
    ("verify in flash", "FlashKey", 15_500_000, 11_000_000),
    ("sign", "sign", 666_000_000, 450_000_000),
)
# A part of a row's label, the method's figure, and its baseline's.
CLAIMS = (
    *((f"{bits} bits", f"sliding {bits}", f"as product {bits}") for bits in (128, 160, 192)),
    *((f"{bits} bits", f"unsaved {bits}", f"lazy doubling {bits}") for bits in (160,)),
    *(
        (f"{bits} bits", f"{name} {bits}", f"separated {bits}")
        for bits in (512, 1024)
        for name in ("hybrid", "hybrid2")
    ),
    *((f"{n}", f"montgomery ntt {n}", f"sams2 ntt {n}") for n in (256, 512)),
)
LAZY_DOUBLING_160 = 1_509  # as the paper on sliding block doubling gives it
SIGNING_RAM, UNO_RAM, UNO_MILLISECONDS = 8192, 2048, 1000
DRIFT = 0.01  # by which a figure may differ from the manual's


def cycles_of(costs: Mapping[str, Outcome]) -> dict[str, int]:
    cycles = {name: each.cycles - costs["nothing"].cycles for name, each in costs.items()}
    for bits in (128, 160, 192):
        cycles[f"unsaved {bits}"] = cycles[f"sliding {bits}"] - costs[f"sliding {bits}"].saving_cycles
    return cycles | {"lazy doubling 160": LAZY_DOUBLING_160}


def uno() -> list[int]:
    """The example's bytes of flash, milliseconds and bytes of RAM."""
    flash, milliseconds, _, ram = map(int, re.findall(r"\b\d+\b", run(ROOT / "examples/uno/run"))[-4:])
    return [flash, milliseconds, ram]


def drifts(table: str, rows: list[list[str]]) -> Iterator[str]:
    for written, (label, *figures) in zip(pages.read(table), rows, strict=True):
        for old, new in zip(written[-len(figures) :], figures, strict=True):
            if new[-1:].isdigit() and abs(pages.number(old or "0") - pages.number(new)) > DRIFT * pages.number(new):
                yield f"{table}, {label}: the manual says {old}, and it is now {new}; run with --update"


def check(costs: Mapping[str, Outcome], *, update: bool) -> Iterator[str]:
    cycles, (flash, milliseconds, ram) = cycles_of(costs), uno()
    limits = [(name, cycles[name], limit) for name, _, _, limit in ROWS]
    limits += [("the RAM of signing", costs["sign"].ram, SIGNING_RAM), ("the Uno's RAM", ram, UNO_RAM)]
    limits += [("the Uno's milliseconds", milliseconds, UNO_MILLISECONDS)]
    for name, figure, limit in limits:
        print(f"{name:24}{figure:13,} of at most {limit:,}")
        if figure > limit:
            yield f"{name} is over its limit"

    def stack(name: str) -> str:
        return f"{costs[name].stack:,}" if name in costs else ""

    def gain(ours: int, baseline: int) -> str:
        return f"{100 * (1 - ours / baseline):.1f}%".replace("-", "\N{MINUS SIGN}")

    tables = {
        "avr cycles": [
            [label, f"{cycles[name]:,}", f"{cycles[name] / source:.2f}" if source else "", stack(name)]
            for name, label, source, _ in ROWS
        ],
        "avr claims": [
            [label, f"{cycles[ours]:,}", f"{cycles[baseline]:,}", gain(cycles[ours], cycles[baseline])]
            for label, ours, baseline in CLAIMS
        ],
        "uno": [["Uno", f"{flash:,}", f"{ram:,}", f"{milliseconds:,}"]],
    }
    for table, rows in tables.items():
        if update:
            pages.fill(table, rows)
        yield from drifts(table, rows)
