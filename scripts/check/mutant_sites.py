"""Finds each carry, mask and final subtraction in the arithmetic, and the edit that drops it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

HEADERS = (
    "base/word.hpp",
    "limbs/carry_chain.hpp",
    "limbs/add.hpp",
    "limbs/compare.hpp",
    "limbs/modular.hpp",
    "limbs/copy.hpp",
    "limbs/cortex_m4.hpp",
    "limbs/table.hpp",
    "kernel/*.hpp",
    "method/*.hpp",
    "ring/*.hpp",
    "pow/*.hpp",
    "number/*.hpp",
    "backend/*/*.hpp",
)

TEMPLATE = r"(?:<[^<>()]*>)?"
TAKES_CARRY = r"\b(?:multiply_add|add_with_carry|subtract_with_borrow)\("
GIVES_CARRY = (
    r"(?<![\w.])(?:\w+::(?:template )?|strip\.)?"
    r"(?:add|subtract|add_row|add_square_row|add_square|add_product|add_to|reduce|finish|clear_half|subtract_times_bit"
    r"|ripple|\w+_strips?)"
    rf"{TEMPLATE}\("
)
MAKES_MASK = r"\b(?:Mask<\w*>::(?:from_bit|from_top_bit|equal|is_zero|less)|Lanes::(?:ones_if_\w+|greater|equal))\("
IS_STEP = (
    r"\b(?:reduce_once|subtract_overflow|subtract_times_bit|bring_below_r|carry_once|cascade|split|split_middle"
    r"|pass_carries|negate_if|copy_if|swap_if)"
    rf"{TEMPLATE}\("
)
IS_CARRY = r"words\(own\)|(?<=vsraq_n_u64\(x, )y|a_carry & b_carry|\w+\[P \+ N\]|(?<= \+ )carry(?=;)"
IS_SHIFTED_IN_PLACE = r"\w+ >>= 32U"
SHIFTED_CARRY = r">> (?:32U?|top|[Ww]idth|Bits|(?:lane_)?digit_bits|limb_bits|word_bits<Word>|\(digit_bits - 1\))(?!\w)"
DIGIT_MASK = r"(?<= & )(?=(?:lane_digit_)?mask\b|limit\b|own\b|Lanes::splat\(|Batch\(|\(~)"

# What goes in the place of an instruction, so that it sees no carry, or keeps no mask.
WITHOUT_OVERFLOW_FLAG = "lea -128(%%rsp), %%rsp; pushf; andw $0xF7FF, (%%rsp); popf; lea 128(%%rsp), %%rsp; adox"
INSTRUCTIONS = {
    r"adc(s?)": r"add\1",
    r"sbc(s?)": r"sub\1",
    r"sbb": "sub",
    r"(adcx|setc)": r"clc; \1",
    r"adox": WITHOUT_OVERFLOW_FLAG,
    r"and( r\d+,| lr,)": r"orr\1",
    r"sel": "orr",
    r"sltu( \S+,) \S+": r"and\1 zero,",
    r"vpand": "vpor",
    r"vpcmpeqq": "vpxor",
    r"cset": "cmn xzr, xzr; cset",
    r"umaal( \S+, )([^,]+),": r"mov \2, #0; umaal\1\2,",
    r"(vand|vsra\.u64)": r"@ \1",
}

Edit = tuple[int, int, str]  # the text from one offset to another, and its replacement with {} for the mutant's number


@dataclass(frozen=True)
class Site:
    header: str
    line: int
    text: str  # of the line
    kind: str  # and which one of that kind in the line
    edits: tuple[Edit, ...]

    @property
    def is_assembly(self) -> bool:
        return self.kind.startswith("instruction")

    def __str__(self) -> str:
        return f"{self.header}:{self.line}: {self.kind}: {self.text}"


def call_at(code: str, opening: int) -> tuple[list[int], int]:
    """Where each argument starts, and where the closing parenthesis stands."""
    starts, depth = [opening], 1
    for at in range(opening, len(code)):
        depth += (code[at] in "([{") - (code[at] in ")]}")
        if depth == 0:
            return starts, at
        if depth == 1 and code[at] == ",":
            starts.append(at + 1)
    raise ValueError("a parenthesis is not closed")


def calls(code: str, pattern: str) -> Iterator[tuple[int, list[int], int, bool]]:
    """Each call's start, its arguments, its end, and whether it is a statement. Declarations are left out."""
    for match in re.finditer(pattern, code):
        before = code[: match.start()].rstrip()
        if not re.search(r"(\w|::)$", before) or before.endswith("return"):
            yield match.start(), *call_at(code, match.end()), before.endswith((";", "{", "}", ")"))


def around(start: int, end: int, function: str) -> tuple[Edit, ...]:
    return (start, start, f"::mutant::{function}({{}}, "), (end, end, ")")


def in_cpp(code: str) -> Iterator[tuple[str, tuple[Edit, ...]]]:
    for _, arguments, end, _ in calls(code, TAKES_CARRY):
        if re.fullmatch(r"\s*(\w*carry|borrow|overflow|t[01])", code[arguments[-1] : end]):
            yield "no carry in", around(arguments[-1], end, "cleared")
    for pattern, function in (IS_CARRY, "zero"), (IS_SHIFTED_IN_PLACE, "cleared"):
        for match in re.finditer(pattern, code):
            yield "no carry", around(*match.span(), function)
    for start, _, end, is_statement in calls(code, GIVES_CARRY):
        if not is_statement:
            yield "no carry out", around(start, end + 1, "zero")
    for start, _, end, _ in calls(code, MAKES_MASK):
        yield "mask clear", around(start, end + 1, "zero")
        yield "mask set", around(start, end + 1, "ones")
    for start, _, _, is_statement in calls(code, IS_STEP):
        if is_statement:
            yield "no step", ((start, start, "if (!::mutant::on({})) "),)
    for match in re.finditer(SHIFTED_CARRY, code):
        yield "no shifted carry", ((match.end(), match.end(), " >> ::mutant::Zero{{{}}}"),)
    for match in re.finditer(DIGIT_MASK, code):
        yield "no digit mask", ((match.end(), match.end(), "::mutant::Ones{{{}}} * "),)


def in_assembly(code: str) -> Iterator[tuple[str, tuple[Edit, ...]]]:
    for literal in re.finditer(r'"[^"\n]*"', code):
        for pattern, replacement in INSTRUCTIONS.items():
            for match in re.compile(rf'(?:(?<=[" ])|(?<=\\n)){pattern}(?=[ "])').finditer(code, *literal.span()):
                yield "instruction", ((*match.span(), match.expand(replacement)),)


def find_sites(detail: Path) -> list[Site]:
    sites = []
    for path in (path for pattern in HEADERS for path in sorted(detail.glob(pattern))):
        source = path.read_text()
        code = re.sub(r"//.*", lambda comment: " " * len(comment[0]), source)
        seen: Counter[tuple[int, str]] = Counter()
        for kind, edits in sorted([*in_cpp(code), *in_assembly(code)], key=lambda found: found[1]):
            line = source.count("\n", 0, edits[0][0])
            text = code.split("\n")[line].strip()
            seen[line, kind] += 1
            sites.append(Site(str(path.relative_to(detail)), line + 1, text, f"{kind} {seen[line, kind]}", edits))
    return sites


def edited(source: str, numbered: Iterable[tuple[int, Site]]) -> str:
    edits = [(start, end, text.format(number)) for number, site in numbered for start, end, text in site.edits]
    for start, end, text in sorted(edits, reverse=True):
        source = source[:start] + text + source[end:]
    return source
