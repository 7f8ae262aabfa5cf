"""The claims about the rings on digits, for each width that has a layout of its own."""

import re
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from check.proofs.build import FOLDER, Claim, Target
from check.proofs.shared import FORMS, LANES, RSA_BITS, rsa_limbs
from check.proofs.targets import AARCH64, I686, X86_64
from lib.tooling import ROOT, run

WIDEST, WIDEST_MODULUS, WIDEST_PRIME = 16384, 8192, 4096


@dataclass(frozen=True)
class Layout:
    name: str  # with {} for the limbs
    target: Target
    least_bits: int
    most_bits: int
    slack: int = 0  # how far a digit may exceed the radix
    selects: bool = True  # whether it reads its own tables

    def widest_of_each_shape(self) -> list[int]:
        """Widths that have the same digits and the same R multiply by the same code, and the widest bounds them all."""
        sizes = range(self.least_bits // self.target.limb_bits, self.most_bits // self.target.limb_bits + 1)
        shapes = ", ".join(f"shape<{self.name.format(size)}>" for size in sizes)
        with tempfile.TemporaryDirectory(dir=FOLDER) as folder:
            (source := Path(folder) / "shapes.cpp").write_text(
                '#include "digit_rings.hpp"\nusing namespace proof;\n'
                "template <class L> constexpr unsigned shape = (L::r_bits << 16) + (L::digits << 6) + L::width;\n"
                f"unsigned shapes[] = {{{shapes}}};\n"
            )
            code = run(*self.target.command(ROOT / "include"), "-w", "-DPROOF_ON_IR", "-S", "-emit-llvm", source, "-o-")
        found = re.findall(r"i32 (\d+)", re.findall(r"@shapes = .*\[i32 .*\]", code)[0])
        return sorted(dict(zip(found, sizes, strict=True)).values())

    def claims(self, sizes: Iterable[int]) -> Iterator[Claim]:
        for size in sorted(set(sizes)):
            bits = size * self.target.limb_bits
            # What does not depend on the width is left to RSA's narrowest.
            products = (f"multiplies<{form}>" for form in (FORMS if bits == RSA_BITS[0] else FORMS[:2]))
            for name in *products, "converts", *["selects"] * (self.selects and bits in RSA_BITS):
                call = f"DigitClaims<{self.name.format(size)}, {size}, {self.slack}>::{name}"
                yield Claim("digit rings", self.target, "digit_rings.hpp", call, bits, bits == 1024)


LAZY = 2047  # reduced_digit_bound
ONE_NUMBER, TWO_NUMBERS = (f"ReducedLayout<PlainDigitLanes, {numbers}, {{}}>" for numbers in (1, 2))
# The reduced radix is swept on 32-bit limbs, whose widths include those of 64-bit limbs.
LAYOUTS = (
    Layout(ONE_NUMBER, I686, 64, WIDEST, LAZY),
    Layout(TWO_NUMBERS, I686, 64, WIDEST_PRIME, LAZY),
    Layout("PairLayout<Avx2Lanes, {}>", X86_64, 512, WIDEST_PRIME),
    Layout("WidePairLayout<Avx512Lanes, {}>", X86_64, 512, 2048, 64),
    Layout("LaneLayout<Avx2Lanes, {}>", X86_64, 192, WIDEST_MODULUS),
    Layout("LaneLayout<Avx512Lanes, {}>", X86_64, 192, 6208),
    Layout("WideLayout<RipplingLanes, 1, {}>", X86_64, 64, WIDEST),
    Layout("WideLayout<RipplingLanes, 2, {}>", X86_64, 64, WIDEST_PRIME),
    Layout("BatchLayout<Lanes52, {}>", X86_64, 64, WIDEST_MODULUS),
)


def digit_rings(*, sweeps: bool) -> Iterator[Claim]:
    on_other_lanes = [replace(each, target=target) for each in LAYOUTS[:2] for target in LANES if target is not I686]
    for layout in *LAYOUTS, *on_other_lanes:
        sizes = [size for size in rsa_limbs(layout.target) if size * layout.target.limb_bits <= layout.most_bits]
        yield from layout.claims([*sizes, *(layout.widest_of_each_shape() if sweeps and layout in LAYOUTS else [])])
    for size in 16, 24, 32:
        for call in f"multiplies_side_by_side<{size}, {LAZY}>", f"squares_in_steps<{size}>":
            yield Claim("digit rings", AARCH64, "digit_rings.hpp", call, 128 * size, size == 16)
    rows = Layout("RowLayout<Avx2Lanes, PortableRows>", X86_64, 1024, 1024, 64, selects=False)
    yield from rows.claims([16])
    yield Claim("digit rings", X86_64, "digit_rings.hpp", "selects_beside_avx2", 1024, False)
    for form in FORMS:
        yield Claim("digit rings", X86_64, "digit_rings.hpp", f"multiplies_beside_avx2<{form}>", 2048, form == FORMS[1])
    # Five vectors serve RSA-2048, and eight have a carry between two masks. Z3's time grows too fast to go further.
    for numbers, sizes in (1, [1, 2, 3, 4, 5]), (2, [1, 2, 3, 4, 5, 8]):
        for vectors in sizes:
            call = f"normalises<{numbers}, {vectors}>"
            yield Claim("digit rings", X86_64, "digit_rings.hpp", call, 1200 * vectors, (numbers, vectors) == (2, 3))
