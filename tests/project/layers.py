"""Check that the library's includes run one way, and that instruction sets stay in their folders."""

import posixpath
import re
import unittest
from collections.abc import Iterator
from pathlib import Path

LIBRARY = Path(__file__).resolve().parents[2] / "include/mpkara"

ARITHMETIC = ["base", "limbs", "kernel", "karatsuba", "ring", "pow", "number"]
FORMATS = ["hash", "codec"]
SCHEMES = ["rsa", "curve", "lattice"]
# A folder under detail/ -> the other folders that it may include.
BELOW = (
    {folder: ARITHMETIC[:position] for position, folder in enumerate(ARITHMETIC)}
    | {folder: ["base"] for folder in FORMATS}
    | dict.fromkeys(SCHEMES, ARITHMETIC + FORMATS)
)
# Public headers that sit just above base/, so that every other folder may include them.
VOCABULARY = {"result.hpp", "tuning.hpp"}
KNOW_INSTRUCTION_SETS = {"base", "kernel", "hash"}

INCLUDE = re.compile(r'^\s*#\s*include\s*(?:"(.+?)"|<mpkara/(.+?)>)', re.MULTILINE)
CONDITION = re.compile(r"^\s*#\s*(?:el)?if(?:.*\\\n)*.*", re.MULTILINE)
INSTRUCTION_SET = re.compile(r"\b(?:__(?:S?SSE|AVX|BMI|ADX|SHA|ARM|arm|aarch64|thumb|x86|amd64|i[3-6]86|riscv)|_M_)\w*")


def folder_of(path: str) -> str | None:
    """Return the folder under detail/, or None for a public header."""
    return path.split("/")[1] if path.startswith("detail/") else None


def may_include(path: str, target: str) -> bool:
    folder, target_folder = folder_of(path), folder_of(target)
    if "version.hpp" in (path, target):  # it lies below everything
        return path != "version.hpp"
    if folder is None:
        return path not in VOCABULARY or target_folder == "base"
    if target_folder is None:
        return target in VOCABULARY and folder != "base"
    return target_folder in [folder, *BELOW[folder]]


def violations(path: str, text: str) -> Iterator[str]:
    folder = folder_of(path)
    if folder is not None and folder not in BELOW:
        yield f"{path} is in no known layer"
        return
    for relative, absolute in INCLUDE.findall(text):
        target = absolute or posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))
        if not may_include(path, target):
            yield f"{path} may not include {target}"
    if folder not in KNOW_INSTRUCTION_SETS:
        for macro in INSTRUCTION_SET.findall("\n".join(CONDITION.findall(text))):
            yield f"{path} may not test {macro}"


class Layers(unittest.TestCase):
    maxDiff = None

    def test_the_library_keeps_to_its_layers(self) -> None:
        headers = {path.relative_to(LIBRARY).as_posix(): path.read_text("utf-8") for path in LIBRARY.rglob("*.hpp")}
        self.assertIn("detail/base/config.hpp", headers)
        self.assertEqual([found for path, text in sorted(headers.items()) for found in violations(path, text)], [])

    def test_each_kind_of_violation_is_found(self) -> None:
        for path, text in [
            ("detail/limbs/a.hpp", '#include "../kernel/b.hpp"'),
            ("detail/ring/a.hpp", "#include <mpkara/detail/pow/b.hpp>"),
            ("detail/hash/a.hpp", '#include "../limbs/b.hpp"'),
            ("detail/rsa/a.hpp", '#include "../curve/b.hpp"'),
            ("detail/base/a.hpp", '#include "../../result.hpp"'),
            ("detail/pow/a.hpp", '#include "../../uint.hpp"'),
            ("tuning.hpp", '#include "detail/kernel/b.hpp"'),
            ("version.hpp", '#include "detail/base/b.hpp"'),
            ("detail/other/a.hpp", ""),
            ("detail/ring/a.hpp", "#ifdef __SSE2__"),
            ("rsa.hpp", "#elif A && \\\n    defined(__ARM_NEON)"),
        ]:
            with self.subTest(path=path, text=text):
                self.assertEqual(len(list(violations(path, text))), 1)


if __name__ == "__main__":
    unittest.main()
