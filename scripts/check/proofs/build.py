"""Builds the prover, compiles claims for a target, and runs the prover on them."""

import hashlib
import re
import subprocess
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from lib import compilers
from lib.tooling import BUILD_ROOT, JOBS, ROOT, WARNINGS, CheckError, require, run

FOLDER = BUILD_ROOT / "proofs"
SOURCES = ROOT / "tests/proofs"
CLAIMS = SOURCES / "claims"
PROVER = FOLDER / "prover"
LLVM = "/usr/lib/llvm-19"
PROVER_FLAGS = ("-std=c++20", f"-isystem{LLVM}/include")
PROVER_NEEDS = ("clang++-19", "ld.lld-19", "llvm-objdump-19", "llvm-headers", "arb", "z3-headers", "unicorn", "simavr")
LIBRARIES = ("-lflint-arb", "-lflint", "-lgmp", "-lz3", f"-L{LLVM}/lib", "-lLLVM", "-lunicorn", "-lsimavr")


@dataclass(frozen=True)
class Target:
    """A target whose `level` is None is proved on LLVM IR, and any other on the machine code of that level."""

    name: str
    triple: str
    flags: tuple[str, ...] = ()
    limb_bits: int = 64
    cpu: str = ""  # for machine code, which of the prover's files gives the instructions' meanings
    compiler: str = "clang-19"
    level: str | None = None

    def __str__(self) -> str:
        return self.name if self.level is None else f"{self.name}-{self.compiler.partition('-')[0]}-{self.level}"

    def command(self, include: Path) -> list[str]:
        if self.triple in {"avr", compilers.BARE_METAL} and compilers.is_clang(self.compiler):
            without_library = "-nostdinc++", f"-I{ROOT}/ports/freestanding"
            c_library = ["avr-gcc", "avr-libc"] * (self.triple == "avr")  # or Clang would read the host's stdint.h
            start = [compilers.installed("clang++-19", *c_library), f"--target={self.triple}", *without_library]
        else:
            start = compilers.command(self.compiler, self.triple)
        xsimd = compilers.xsimd_for_wasm() if self.triple == compilers.WASI else compilers.xsimd_alone()
        language = "-std=c++20", "-fno-exceptions", "-fno-rtti", "-fno-stack-protector", "-DNDEBUG", "-Wno-psabi"
        return [*start, *self.flags, *language, xsimd, f"-I{include}", f"-I{CLAIMS}"]


@dataclass(frozen=True)
class Claim:
    topic: str
    target: Target
    header: str  # under tests/proofs/claims
    call: str
    bits: int = 0  # of its numbers, which decides how long it takes
    is_quick: bool = False

    def __str__(self) -> str:
        return f"{self.topic}: {self.target}: {self.call}"


@dataclass(frozen=True)
class Verdict:
    reason: str = ""  # why the claim is unproved, if it is
    mutants_met: tuple[int, ...] = ()


def build_prover() -> None:
    require(*PROVER_NEEDS)
    sources = sorted((SOURCES / "prover").glob("*.cpp"))
    headers = b"".join(path.read_bytes() for path in sorted((SOURCES / "prover").glob("*.hpp")))
    (objects := FOLDER / "objects").mkdir(parents=True, exist_ok=True)

    def compile_one(source: Path) -> Path:
        output = objects / f"{source.stem}-{hashlib.sha256(headers + source.read_bytes()).hexdigest()[:16]}.o"
        if not output.exists():
            run("clang++-19", *PROVER_FLAGS, "-O1", *WARNINGS.split(), "-c", source, "-o", output)
        return output

    with ThreadPoolExecutor(JOBS) as pool:
        run("clang++-19", "-fuse-ld=lld-19", *pool.map(compile_one, sources), *LIBRARIES, "-o", PROVER)


def source_of(claims: Sequence[Claim]) -> str:
    lines = [f'#include "{header}"' for header in sorted({claim.header for claim in claims})]
    lines += ["namespace proof {"]
    lines += [f'extern "C" void claim_{number}() {{ {claim.call}(); }}' for number, claim in enumerate(claims)]
    return "\n".join([*lines, "}\n"])


def compile_claims(claims: Sequence[Claim], folder: Path, include: Path = ROOT / "include") -> list[str | Path]:
    """The claims have one target. Returns the prover's command for them, less their names."""
    target, source, output = claims[0].target, folder / "claims.cpp", folder / "claims"
    source.write_text(source_of(claims))
    command = [*target.command(include), "-w", "-c"]
    if target.level is None:
        as_written = "-O1", "-Xclang", "-disable-llvm-passes", "-emit-llvm", "-gline-tables-only", "-DPROOF_ON_IR"
        run(*command, *as_written, source, "-o", output)
        run(PROVER, "prepare", output)
        return [PROVER, "ir", output]

    # Vectors of the compiler's own would need the meanings of many more instructions.
    scalar = "-fno-slp-vectorize" if compilers.is_clang(target.compiler) else "-fno-if-conversion2"
    command += ["-DMPKARA_NO_XSIMD"] * (target.cpu != "arm")  # It only slows the build.
    command += [f"-{target.level}", "-fno-tree-vectorize", scalar, "-fno-pie"]
    run(*command, source, "-o", folder / "claims.o")
    run(
        *(flag for flag in command if "++20" not in flag),
        "-fno-builtin",
        "-xc",
        CLAIMS / "runtime.c",
        "-O2",
        "-o",
        folder / "runtime.o",
    )
    run("ld.lld-19", "-T", CLAIMS / "image.ld", "-e", "claim_0", *folder.glob("*.o"), "-o", output)
    syntax = {"x86-64": ["-Mintel"], "avr": ["--mcpu=atmega1284p"]}.get(target.cpu, [])
    listing = run("llvm-objdump-19", "--disassemble", "--demangle", "--no-show-raw-insn", *syntax, output)
    output.with_suffix(".listing").write_text(listing)
    run("llvm-objcopy-19", "-Obinary", output, output.with_suffix(".bytes"))
    return [PROVER, target.cpu, output]


def run_prover(command: Sequence[str | Path], names: Sequence[str]) -> list[Verdict]:
    """A name is a claim's index in its compilation, perhaps with a colon and the number of a mutant."""
    done = subprocess.run([*command, *(f"claim_{name}" for name in names)], capture_output=True, text=True, check=False)
    lines = re.findall(r"^(proved|unproved) claim_\S+ (.*(?:\n .*)*)", done.stdout, re.MULTILINE)
    if len(lines) != len(names) or done.returncode not in {0, 1}:
        raise CheckError(f"the prover stopped after {len(lines)} claims of {command[1:]}: {done.stderr}")
    return [Verdict(rest) if word == "unproved" else Verdict("", tuple(map(int, rest.split()))) for word, rest in lines]


def prove(claims: Sequence[Claim], include: Path = ROOT / "include") -> list[Verdict]:
    """The claims have one target. The folder has the library's headers."""
    with tempfile.TemporaryDirectory(dir=FOLDER) as folder:
        command = compile_claims(claims, Path(folder), include)
        return run_prover(command, [str(index) for index in range(len(claims))])
