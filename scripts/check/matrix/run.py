"""Compiles, links and runs the programs of tests/matrix."""

import os
import re
import shutil
import signal
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from check.matrix import icelake
from check.matrix.answers import LEFT_A_SECRET, UNAVAILABLE, answers_folder
from check.matrix.builds import ON_AVX512, TARGETS, Build, bare_command, flags_of, machine_flags
from lib import compilers
from lib.compilers import BARE_METAL, BARE_RISCV, HOST, WASI, WINDOWS, is_clang
from lib.tooling import BUILD_ROOT, ROOT, CheckError, run

SOURCES = ROOT / "tests/matrix"
FOLDER = BUILD_ROOT / "matrix"
PROGRAMS = ("rsa", "key_file", "montgomery", "products", "integer", "curve", "polynomial")


@dataclass(frozen=True)
class Outcome:
    verdict: str  # passed, FAILED or SKIPPED
    text: str = ""


def judge(program: Path, status: int, output: str) -> Outcome:
    if status == UNAVAILABLE:
        return Outcome("SKIPPED", f"{program.stem} was built, but this CPU lacks the back end")
    if status == LEFT_A_SECRET:
        remedy = "-DMPKARA_LARGE_FRAMES wipes deeper"
        return Outcome("FAILED", f"{program.stem} gave right results, but left a secret on the stack; {remedy}")
    cause = f"signal {signal.Signals(-status).name}" if status < 0 else f"status {status}"
    if status == 0 and "runtime error:" not in output:
        return Outcome("passed", output)
    return Outcome("FAILED", f"{program.stem} ended with {cause}\n{output[:2000]}")


def execute(program: Path, runner: Sequence[str]) -> Outcome:
    """In the program's own folder, where profiles may land."""
    environment = os.environ | {
        "WINEPREFIX": str(FOLDER / "wine"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "winedbg.exe=d",
    }
    with program.with_suffix(".log").open("w+", errors="replace") as log:
        try:
            done = subprocess.run(
                [*runner, program],
                cwd=program.parent,
                env=environment,
                stdout=log,
                stderr=log,
                timeout=600,
                check=False,
            )
        except subprocess.TimeoutExpired:
            return Outcome("FAILED", f"{program.stem} did not end")
        log.seek(0)
        return judge(program, done.returncode, log.read())


def source_flags(width: int, curve: str) -> list[str]:
    return ["-std=c++20", f"-I{ROOT}/include", f"-I{answers_folder(width, curve)}"]


def linker(build: Build, folder: Path) -> list[str]:
    """Without a runtime, no flag may ask for one. GCC instruments at link time, and Clang before."""
    flags = flags_of(build)
    if not build.has_runtime:
        kept = ("-O", "-flto", "-fstack-protector", "-pg") if is_clang(build.compiler) else ("-",)
        flags = [flag for flag in flags if flag.startswith(kept) and flag != "--coverage"]
        flags += ["-static"] * (" -L " not in TARGETS[build.target].runner)
    if build.triple == WASI:  # the check of the wiping paints 160 KiB
        return [*bare_command(build), *flags, "-Wl,-z,stack-size=1048576,--stack-first"]
    if build.triple == BARE_RISCV:
        libgcc = run(f"{BARE_RISCV}-g++", *machine_flags(build), "-print-libgcc-file-name").strip()
        runtime = folder / "runtime.o"
        source = ROOT / "tests/firmware/bare_runtime.c"
        run(f"{BARE_RISCV}-gcc", *machine_flags(build), "-O2", "-ffreestanding", "-c", source, "-o", runtime)
        lld = [f"--ld-path={compilers.lld_of(build.compiler)}"] if is_clang(build.compiler) else []
        whole_libgcc = "-Wl,--whole-archive", libgcc, "-Wl,--no-whole-archive,--gc-sections,-z,muldefs"
        return [*bare_command(build), *flags, *lld, "-nostdlib", str(runtime), *whole_libgcc]
    if build.triple != BARE_METAL:
        uses_lld = is_clang(build.compiler) and build.lto == "lto"
        return [*bare_command(build), *flags, *([f"--ld-path={compilers.lld_of(build.compiler)}"] if uses_lld else [])]
    # GCC's driver knows newlib, and under Clang it calls that one's LLD.
    command = [f"{BARE_METAL}-g++", *machine_flags(build), "-nostartfiles", "--specs=nosys.specs", "-Wl,--gc-sections"]
    if not is_clang(build.compiler):
        return [*command, *flags]
    (folder / "ld").symlink_to(compilers.lld_of(build.compiler))
    return [*command, "-fno-use-linker-plugin", f"-B{folder}", "-Wl,--defsym=end=0"]


def remedy_for(build: Build, program: str) -> list[str]:
    """As docs/builds.md tells users to, where MinGW's GCC crashes without it."""
    may_crash = build.triple == WINDOWS and (build.level, build.lto) == ("Os", "lto") and not is_clang(build.compiler)
    return ["-fno-declone-ctor-dtor"] * (may_crash and (program == "key_file" or build.instrument != "none"))


def compile_command(build: Build) -> list[str]:
    return [*bare_command(build), *source_flags(int(build.width), build.curve), *flags_of(build)]


def compile_programs(build: Build, programs: Sequence[str]) -> list[Path]:
    shutil.rmtree(folder := FOLDER / str(build).replace(",", "-"), ignore_errors=True)
    folder.mkdir(parents=True)
    runtime = ["-DNO_RUNTIME"] * (not build.has_runtime)
    for_c = (word for word in bare_command(build) if word != "-nostdinc++")
    run(*for_c, "-O2", *runtime, "-xc", "-c", SOURCES / "hooks.c", "-o", hooks := folder / "hooks.o")
    command, link, images = compile_command(build), linker(build, folder), []
    for name in programs:
        run(
            *command,
            *remedy_for(build, name),
            "-c",
            SOURCES / f"{name}.cpp",
            "-o",
            code := folder / f"{name}.o",
            timeout=1200,
        )
        images.append(folder / (name + ".exe" * (build.triple == WINDOWS)))
        run(*link, code, hooks, "-o", images[-1], timeout=1200)
    return images


def runner_of(build: Build) -> list[str]:
    if runner := TARGETS[build.target].runner.split():
        compilers.installed(runner[0])
    # The sanitizers of older compilers fail now and then where addresses are as random as a new kernel makes them.
    return ["setarch", "-R"] if build.triple == HOST else runner


def cannot_run_on_host(build: Build) -> bool:
    return build.triple == HOST and not icelake.is_host() and (build.machine == "new" or build.backend in ON_AVX512)


def needs_emulated_icelake(build: Build) -> bool:
    """The automatic back end runs on both, since it takes other paths there."""
    return cannot_run_on_host(build) or (
        build.triple == HOST and not icelake.is_host() and build.backend == "automatic"
    )


def check(build: Build, programs: Sequence[str] = PROGRAMS) -> tuple[list[Outcome], list[Path]]:
    """Also returns the programs that are still to run on an emulated Ice Lake."""
    try:
        images = compile_programs(build, programs)
    except compilers.Unavailable as error:
        return [Outcome("SKIPPED", str(error))], []
    except CheckError as error:
        return [Outcome("FAILED", str(error))], []
    outcomes = [] if cannot_run_on_host(build) else [execute(image, runner_of(build)) for image in images]
    return outcomes, images * needs_emulated_icelake(build)


def judge_emulated(image: Path, status: int, output: str) -> Outcome:
    """Bochs 3.0 takes a gather for an illegal instruction if its index is in one of the upper sixteen registers."""
    if status == 128 + signal.SIGILL and re.search(
        r"gather.*,%[xyz]mm(1[6-9]|[23]\d),\d\)", run("objdump", "-d", image)
    ):
        return Outcome("SKIPPED", f"{image.stem} has a gather that Bochs cannot run")
    return judge(image, status, output)


def check_on_icelake(images: Sequence[Path]) -> list[Outcome]:
    try:
        return [judge_emulated(image, *ending) for image, ending in zip(images, icelake.run_all(images), strict=True)]
    except CheckError as error:
        return [Outcome("FAILED", str(error))] * len(images)
