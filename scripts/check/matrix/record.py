"""Remembers which builds have passed, so that a run of some hours can be resumed."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from check.matrix.builds import Build
from check.matrix.run import FOLDER, SOURCES, compile_command
from lib import compilers
from lib.tooling import ROOT, CheckError, run

PASSED = FOLDER / "passed"


def fingerprint(build: Build, programs: Sequence[str]) -> str | None:
    """Of the programs as their compiler sees them, so that comments and the code of other CPUs do not count."""
    try:
        command = compile_command(build)
        texts = [run(*command, "-w", "-E", "-P", SOURCES / f"{name}.cpp") for name in programs]
        texts += [run(command[0], "--version"), *command, str(build)]
    except (CheckError, compilers.Unavailable):
        return None  # the build itself will say why
    texts += [path.read_text() for path in (SOURCES / "hooks.c", *sorted(Path(__file__).parent.glob("*.py")))]
    return hashlib.sha256(" ".join(" ".join(texts).replace(str(ROOT), "").split()).encode()).hexdigest()


def has_passed(mark: str | None) -> bool:
    return mark is not None and (PASSED / mark).exists()


def note_passed(build: Build, mark: str | None) -> None:
    if mark is not None:
        PASSED.mkdir(parents=True, exist_ok=True)
        (PASSED / mark).write_text(f"{build}\n")
