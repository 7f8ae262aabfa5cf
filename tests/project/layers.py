"""Check that the library's includes run one way, and that instruction sets and compiler extensions stay in place."""

import posixpath
import re
import unittest
from collections.abc import Iterator
from pathlib import Path

LIBRARY = Path(__file__).resolve().parents[2] / "include/mpkara"

ARITHMETIC = ["base", "limbs", "kernel", "method", "ring", "pow", "backend", "plan", "number"]
FORMATS = ["hash", "codec"]
SCHEMES = ["rsa", "curve", "lattice"]
# A folder under detail/ -> the other folders that it may include.
BELOW = (
    {folder: ARITHMETIC[:position] for position, folder in enumerate(ARITHMETIC)}
    | {folder: ["base"] for folder in FORMATS}
    | {"key_file": ["base", *FORMATS]}
    | dict.fromkeys(SCHEMES, ARITHMETIC + FORMATS)
)
# The public headers that detail/ needs too -> the highest folder that each may include. Folders above that may use it.
VOCABULARY = {
    "backend.hpp": "base",
    "concepts.hpp": "base",
    "error.hpp": "base",
    "result.hpp": "base",
    "rsa_schemes.hpp": "hash",
    "tuning.hpp": "backend",
}
# These include nothing but the version and the guards against other libraries' macros, so even base/ may use them.
LOWEST = {"version.hpp", "concepts.hpp"}
KNOW_INSTRUCTION_SETS = re.compile(
    r"detail/((base|hash|backend|lattice/lanes)/|limbs/carry_chain|kernel/row_cortex_m|method/sliding_block"
    r"|curve/(p521/lanes|k571/carryless))"
)
COMPILER_HEADER = "detail/base/compiler_gnu.hpp"

INCLUDE = re.compile(r'^\s*#\s*include\s*(?:"(.+?)"|<mpkara/(.+?)>)', re.MULTILINE)
CONDITION = re.compile(r"^\s*#\s*(?:el)?if(?:.*\\\n)*.*", re.MULTILINE)
INSTRUCTION_SET = re.compile(
    r"\b(?:__(?:S?SSE|AVX|BMI|ADX|SHA|ARM|arm|aarch64|thumb|x86|amd64|i[3-6]86|riscv|AVR)|_M_)\w*"
)
# Not the builtins that stand for one instruction, and not the assembly that holds any.
EXTENSION = re.compile(
    r'__builtin_(?!ia32_)\w+|__attribute__|gnu::\w+|__atomic_\w+|__restrict|_Pragma|GCC unroll|__asm__[ a-z]*\(""'
)
ASKS_THE_CPU = re.compile(r"\bCpu::ask\(")
MAY_ASK_THE_CPU = re.compile(
    r"detail/(plan/choose|backend/list|base/timing_mode|curve/common/exchange|hash/sha2_algorithms)\.hpp"
)


def folder_of(path: str) -> str | None:
    """Return the folder under detail/, or None for a public header."""
    return path.split("/")[1] if path.startswith("detail/") else None


def may_include(path: str, target: str) -> bool:
    folder, target_folder = folder_of(path), folder_of(target)
    if path in LOWEST:
        return target.endswith(("_macros.hpp", "version.hpp"))
    if target in LOWEST:
        return True
    highest = VOCABULARY.get(path) if folder is None else folder
    if highest is None:
        return True
    if target_folder is not None:
        return target_folder in [highest, *BELOW[highest]]
    return VOCABULARY.get(target) in BELOW[highest] or (path, target) == ("result.hpp", "error.hpp")


def violations(path: str, text: str) -> Iterator[str]:
    folder = folder_of(path)
    if folder is not None and folder not in BELOW:
        yield f"{path} is in no known layer"
        return
    for relative, absolute in INCLUDE.findall(text):
        target = absolute or posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))
        if not may_include(path, target):
            yield f"{path} may not include {target}"
    code = re.sub(r"//.*", "", text)
    if path != COMPILER_HEADER:
        for extension in EXTENSION.findall(code):
            yield f"{path} uses {extension}, which belongs in {COMPILER_HEADER}"
    if ASKS_THE_CPU.search(code) and not MAY_ASK_THE_CPU.match(path):
        yield f"{path} asks the CPU, below the top of a call"
    if not KNOW_INSTRUCTION_SETS.match(path):
        for macro in INSTRUCTION_SET.findall("\n".join(CONDITION.findall(text))):
            yield f"{path} may not test {macro}"


class Layers(unittest.TestCase):
    maxDiff = None

    def test_the_library_keeps_to_its_layers(self) -> None:
        headers = {path.relative_to(LIBRARY).as_posix(): path.read_text("utf-8") for path in LIBRARY.rglob("*.hpp")}
        self.assertIn("detail/base/config.hpp", headers)
        self.assertEqual([found for path, text in sorted(headers.items()) for found in violations(path, text)], [])

    def test_each_back_end_has_a_folder_and_is_in_the_list(self) -> None:
        enumerators = re.findall(r"^  (\w+), +///<", (LIBRARY / "backend.hpp").read_text("utf-8"), re.MULTILINE)
        folder = LIBRARY / "detail/backend"
        for found in (
            [path.parent.name for path in folder.glob("*/description.hpp")],
            re.findall(r"^    (\w+)_description,", (folder / "list.hpp").read_text("utf-8"), re.MULTILINE),
            re.findall(r'#include "(\w+)/kernels.hpp"', (folder / "kernels.hpp").read_text("utf-8")),
        ):
            self.assertCountEqual(["automatic", *found], enumerators)

    def test_each_kind_of_violation_is_found(self) -> None:
        for path, text in [
            ("detail/limbs/a.hpp", '#include "../kernel/b.hpp"'),
            ("detail/ring/a.hpp", "#include <mpkara/detail/pow/b.hpp>"),
            ("detail/hash/a.hpp", '#include "../limbs/b.hpp"'),
            ("detail/rsa/a.hpp", '#include "../curve/b.hpp"'),
            ("detail/base/a.hpp", '#include "../../result.hpp"'),
            ("detail/pow/a.hpp", '#include "../../uint.hpp"'),
            ("tuning.hpp", '#include "detail/plan/b.hpp"'),
            ("detail/ring/a.hpp", '#include "../../tuning.hpp"'),
            ("detail/ring/a.hpp", "__builtin_trap();"),
            ("detail/base/a.hpp", '__asm__ volatile("" : "+r"(x));'),
            ("detail/pow/a.hpp", "Cpu::ask()"),
            ("version.hpp", '#include "detail/base/b.hpp"'),
            ("detail/other/a.hpp", ""),
            ("detail/ring/a.hpp", "#ifdef __SSE2__"),
            ("rsa.hpp", "#elif A && \\\n    defined(__ARM_NEON)"),
        ]:
            with self.subTest(path=path, text=text):
                self.assertEqual(len(list(violations(path, text))), 1)


if __name__ == "__main__":
    unittest.main()
