"""Builds the programs of tests/narrow for an AVR, an MSP430 or the host, and runs them."""

import os
import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from check.narrow.case import Program
from firmware.build import COMMON_FLAGS, CXX_FLAGS, FREESTANDING
from lib.tooling import BUILD_ROOT, ROOT, WARNINGS, CheckError, run

SOURCES = ROOT / "tests/narrow"
WORK = BUILD_ROOT / "narrow"
SIMULATOR = WORK / "simulator"
HOST_CXX = os.environ.get("CXX", "c++")


@dataclass(frozen=True)
class Outcome:
    cycles: int
    saving_cycles: int  # those of PUSH and POP
    ram: int  # the variables and the stack together
    stack: int
    leftovers: int  # a hash of what stayed on the stack
    output: bytes


class StoppedError(CheckError):
    def __init__(self, finished_runs: int, cause: str) -> None:
        super().__init__(cause)
        self.finished_runs = finished_runs


@dataclass(frozen=True)
class Build:
    cpu: str  # avr, msp430 or host
    compiler: str
    flags: tuple[str, ...]

    def __str__(self) -> str:
        return "-".join([self.cpu, Path(self.compiler).name.replace("++-", ""), *(flag[1:] for flag in self.flags)])

    @property
    def needs(self) -> list[str]:
        tools = ["avr-gcc", "avr-libc", "simavr"] if self.cpu == "avr" else ["ld.lld-19", "llvm-nm-19", "mspdebug"]
        return ["compiler", *tools, *[self.compiler] * self.compiler.startswith("clang++-")]

    def misses_tables(self, program: Program) -> bool:
        """Whether the filler pushes the library's tables out of reach. Only Clang puts them before ordinary data."""
        return bool(program.filler) and (program.filler.startswith(".progmem.gcc") or "clang" not in self.compiler)

    def compile(self, folder: Path, mcu: str) -> Path:
        """The folder holds program.hpp and inputs.hpp."""
        image = folder / f"{self}.elf"
        command = [self.compiler, *self.flags, *COMMON_FLAGS, *WARNINGS.split(), *CXX_FLAGS]
        command += [f"-I{folder}", f"-I{SOURCES}", str(SOURCES / "main.cpp")]
        if self.cpu == "host":
            run(*command, "-DMPKARA_NO_XSIMD", "-o", image)
        elif self.cpu == "avr":
            # Clang 19 lets the linker shorten calls, but gives it no means to mend the branches over them.
            target = ["--target=avr", "-mno-relax"] * ("clang" in self.compiler)
            run(*command, *target, f"-mmcu={mcu}", FREESTANDING, "-Wl,--gc-sections,-u,filler", "-o", image)
        else:
            target = ["--target=msp430", "-ffreestanding", "-c"]
            run(*command, *target, FREESTANDING, "-o", main := image.with_suffix(".o"))
            objects = [main]
            for source in (SOURCES / "msp430_runtime.c", ROOT / "tests/firmware/bare_runtime.c"):
                objects.append(folder / f"{self}-{source.stem}.o")
                run(self.compiler, "-xc", "-O1", *COMMON_FLAGS, *target, source, "-o", objects[-1])
            run("ld.lld-19", "--gc-sections", "-T", SOURCES / "msp430.ld", *objects, "-o", image)
        return image

    def run(self, image: Path, program: Program, requests: Sequence[bytes], *trace: Path) -> list[Outcome]:
        """The AVR's simulator writes the address of each measured instruction to the trace."""
        if self.cpu == "msp430":
            return [run_on_msp430(image, request, index) for index, request in enumerate(requests)]
        simulated: list[str | Path] = [SIMULATOR, program.mcu, image, str(program.patience), *trace]
        command = [image] if self.cpu == "host" else simulated
        done = subprocess.run(command, input=b"".join(requests), capture_output=True, check=False)
        if done.returncode != 0:
            raise StoppedError(done.stdout.count(b"\n"), done.stderr.decode().strip() or f"status {done.returncode}")
        rows = (line.split(" ") for line in done.stdout.decode().splitlines() if line[:1].isdigit())
        return [Outcome(int(a), int(b), int(c), int(d), int(e), bytes.fromhex(text)) for a, b, c, d, e, text in rows]


def run_on_msp430(image: Path, request: bytes, index: int) -> Outcome:
    symbols = {row[2]: int(row[0], 16) for row in map(str.split, run("llvm-nm-19", image).splitlines())}
    given, stack, memory = (image.with_suffix(f".{name}") for name in ("request", "stack", "memory"))
    given.write_bytes(request)
    memory.unlink(missing_ok=True)
    first, bottom = symbols["transfer"], symbols["variables_end"]
    room = symbols["work_top"] - bottom
    stops = [f"setbreak {symbols[name]} 0" for name in ("region_begins", "region_ends", "line_ends")]
    commands = [f"prog {image}", f"load_raw {given} {first}", f"setbreak {symbols['abort']} 1"]
    commands += [stops[0], "run", f"fill {bottom} {room} 0xA5", "simio add tracer clock"]
    commands += [stops[1], "run", "simio info clock", f"save_raw {bottom} {room} {stack}"]
    commands += [stops[2], "run", f"save_raw {first} {bottom - first} {memory}"]
    log = run("mspdebug", "-n", "-q", "sim", *commands, timeout=7200)
    if not memory.exists():
        raise StoppedError(index, log)
    left, content = stack.read_bytes(), memory.read_bytes()
    if left[0] != 0xA5 or f"PC: {symbols['abort']:05x}" in log:
        raise StoppedError(index, "the program has trapped, or its stack has run into the variables")
    size = int.from_bytes(content[symbols["transferred"] - first :][:2], "little")
    cycles = int(re.findall(r"MCLK: *(\d+)", log)[0])
    return Outcome(cycles, 0, 0, len(left.lstrip(b"\xa5")), hash(left), content[:size])


def build_simulator() -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    run("cc", "-std=c11", "-O2", "-Wall", "-Wextra", "-Werror", SOURCES / "simulator.c", "-lsimavr", "-o", SIMULATOR)
