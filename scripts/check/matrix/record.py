"""Remembers which builds have passed, so that a run of some hours can be resumed."""

import hashlib
import re
from collections.abc import Sequence

from check.matrix.builds import Build
from check.matrix.run import FOLDER, SOURCES, compile_command
from lib import compilers
from lib.tooling import ROOT, CheckError, run

PASSED = FOLDER / "passed"

# What links, runs and judges the programs. It is read once, as Python reads its own part of it.
HARNESS = [
    path.read_text()
    for pattern in (
        "scripts/matrix",
        "scripts/check/matrix/*.py",
        "scripts/lib/compilers.py",
        "tests/matrix/hooks.c",
        "tests/firmware/bare_runtime.c",
        "tests/wasi/run.mjs",
    )
    for path in sorted(ROOT.glob(pattern))
]


def fingerprint(build: Build, programs: Sequence[str]) -> str | None:
    """Of the programs as their compiler sees them, so that comments and the code of other CPUs do not count."""
    try:
        command = compile_command(build)
        texts = [run(*command, "-w", "-E", "-P", SOURCES / f"{name}.cpp") for name in programs]
        texts += [run(command[0], "--version"), *command, str(build), *HARNESS]
    except (CheckError, compilers.Unavailable):
        return None  # the build itself will say why
    return hashlib.sha256(re.sub(r"\n\s*", "\n", "\n".join(texts)).replace(str(ROOT), "").encode()).hexdigest()


def has_passed(mark: str | None) -> bool:
    return mark is not None and (PASSED / mark).exists()


def note_passed(build: Build, programs: Sequence[str], mark: str | None) -> None:
    """Unless the sources were edited while it was being built."""
    if mark is not None and mark == fingerprint(build, programs):
        PASSED.mkdir(parents=True, exist_ok=True)
        (PASSED / mark).write_text(f"{build}\n")
