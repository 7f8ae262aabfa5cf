"""Builds tests/traces for one target, and runs it under QEMU with the plugin that hashes its addresses."""

import linecache
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from check.traces.cases import KEY_BYTES, Case
from firmware.build import ARM_TOOLS, BOARDS, COMMON_FLAGS, CXX_FLAGS, EXAMPLE, FOLDER, FREESTANDING, Target
from lib.tooling import ROOT, CheckError, run

SOURCES = ROOT / "tests/traces"
WORK = FOLDER.parent / "traces"
PLUGIN = WORK / "plugin.so"

# The triple, the flags and the emulator.
Platform = tuple[str, tuple[str, ...], tuple[str, ...]]
LINUX: dict[str, Platform] = {
    "armv7": ("arm-linux-gnueabihf", ("-mcpu=cortex-a15", "-mfpu=neon"), ("qemu-arm", "-cpu", "cortex-a15")),
    "aarch64": ("aarch64-linux-gnu", (), ("qemu-aarch64", "-cpu", "cortex-a72")),
}

# Likewise for cores with no system and no C library of their own, whose programs qemu-user runs all the same.
SMALL: dict[str, Platform] = {
    "arm9": ("arm-none-eabi", ("-mcpu=arm926ej-s", "-mthumb", "-mfloat-abi=soft"), ("qemu-arm", "-cpu", "arm926")),
    "rv32i": ("riscv64-unknown-elf", ("-march=rv32i", "-mabi=ilp32", "-mno-relax"), ("qemu-riscv32",)),
    "rv32imc": ("riscv64-unknown-elf", ("-march=rv32imc", "-mabi=ilp32", "-mno-relax"), ("qemu-riscv32",)),
    "xtensa": ("xtensa-lx106-elf", ("-mlongcalls", "-mauto-litpools"), ("qemu-xtensa", "-cpu", "lx106")),
}
USER_MODE = LINUX | SMALL

# All that is left out of a trace: R^2 modulo the public n, which is found by division when a key is loaded.
ON_PUBLIC_MODULUS = re.compile("find_r_squared_vartime|shift_modulo_vartime")
DATA_ACCESS = 1 << 63


@dataclass(frozen=True)
class Build:
    cpu: str
    compiler: str
    level: str

    def __str__(self) -> str:
        return f"{self.cpu}-{self.compiler}-{self.level}"

    @property
    def triple(self) -> str:
        return USER_MODE[self.cpu][0] if self.cpu in USER_MODE else "arm-none-eabi"

    @property
    def needs(self) -> list[str]:
        tools = ["xsimd"] if self.cpu in LINUX else [*ARM_TOOLS]
        if self.cpu in USER_MODE:
            tools += [f"{self.triple}-g++", USER_MODE[self.cpu][2][0]]
        return ["compiler", "llvm-addr2line-19", "ld.lld-19", *tools, *["clang++-19"] * (self.compiler == "clang")]


@dataclass(frozen=True)
class Outcome:
    """What one case did."""

    error: int
    output: bytes
    stack: bytes
    events: int
    trace: int
    trace_to_last_read: int  # of the output, or 0 if it was never read


@dataclass(frozen=True)
class Source:
    function: str
    line: str  # its text, or nothing outside this project
    chain: str  # the function and line number, and then those that it was inlined into


def build_plugin() -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    run("cc", "-std=c11", "-O2", *COMMON_FLAGS, "-shared", "-fPIC", SOURCES / "plugin.c", "-o", PLUGIN)


def macro(name: str, tunings: Sequence[str]) -> str:
    return f"-D{name}=" + ",".join(f"Tuning{{{fields}}}" for fields in tunings)


class Program:
    def __init__(
        self, build: Build, rsa: Sequence[str], arithmetic: Sequence[str], cases: Sequence[tuple[int, Case]]
    ) -> None:
        """The tunings are lists of designated initialisers, and each case comes with its tuning's index."""
        self.build, self.case_count, self.folder = build, len(cases), WORK / str(build)
        self.image = self.folder / "program"
        self.folder.mkdir(exist_ok=True)
        (script := self.folder / "script").write_bytes(
            b"".join(
                case.operation.encode() + bytes([0, tuning]) + len(case.input).to_bytes(2, "little") + case.input
                for tuning, case in cases
            )
        )
        driver = self.compile(SOURCES / "driver.c", "-O2", f'-DSCRIPT="{script}"')
        tunings = macro("RSA_TUNINGS", rsa), macro("ARITHMETIC_TUNINGS", arithmetic)
        whole = ["-DWHOLE"] * any(case.operation == "shared_secret" for _, case in cases)
        self.link([driver, self.compile(SOURCES / "operations.cpp", "-g1", *tunings, *whole)])

    def compile(self, source: Path, *flags: str) -> Path:
        build = self.build
        if build.cpu not in USER_MODE:
            return Target(build.compiler, build.cpu, build.level).compile(source, self.folder, *flags)
        output = self.folder / f"{source.stem}.o"
        compiler = [f"{build.triple}-gcc"] if build.compiler == "gcc" else ["clang-19", f"--target={build.triple}"]
        language = CXX_FLAGS if source.suffix == ".cpp" else ("-std=c11",)
        machine = USER_MODE[build.cpu][1]
        if build.cpu in SMALL:
            compiler += ["-nostdinc++"] * (source.suffix == ".cpp")
            compiler += ["-ffreestanding", FREESTANDING, f"-I{EXAMPLE}", *["-fshort-enums"] * (build.cpu == "arm9")]
        run(*compiler, *machine, f"-{build.level}", *COMMON_FLAGS, *language, *flags, "-c", source, "-o", output)
        return output

    def link(self, objects: list[Path]) -> None:
        build = self.build
        if build.cpu in LINUX:
            run(f"{build.triple}-g++", "-static", "-Wl,--gc-sections", *objects, "-o", self.image)
        elif build.cpu in SMALL:
            runtime = SOURCES / "user_mode.c", ROOT / "tests/firmware/bare_runtime.c"
            objects += [self.compile(source, "-O2", "-fno-builtin") for source in runtime]
            libgcc = run(f"{build.triple}-gcc", *SMALL[build.cpu][1], "-print-libgcc-file-name").strip()
            # Debian's GNU linker crashes on what Clang 19 writes for RISC-V.
            linker = "ld.lld-19" if build.cpu.startswith("rv") else f"{build.triple}-ld"
            run(linker, "--entry=start", "--gc-sections", "-z", "noexecstack", *objects, libgcc, "-o", self.image)
        else:
            objects += [self.compile(EXAMPLE / name, "-O2") for name in ("startup.c", "board.c")]
            Target(build.compiler, build.cpu, build.level).link(objects, self.image, BOARDS[build.cpu])

    def tool(self, name: str, *arguments: str) -> str:
        return run(f"{self.build.triple}-{name}", *arguments, self.image)

    def emulate(self, log: Path, *more: str) -> str:
        is_thumb = self.build.triple.startswith("arm")  # whose functions have odd addresses
        rows = (line.split() for line in self.tool("nm", "--defined-only").splitlines())
        symbols = {row[2]: int(row[0], 16) & ~is_thumb for row in rows if len(row) == 3}
        arguments = [f"{PLUGIN},log={log},watch={symbols['trace_output']:x},size={KEY_BYTES:x}", *more]
        arguments += [f"{marker}={symbols[f'trace_{marker}']:x}" for marker in ("begin", "end")]
        arguments += [f"skip={address:x}" for name, address in symbols.items() if ON_PUBLIC_MODULUS.search(name)]
        if self.build.cpu in USER_MODE:
            return run(*USER_MODE[self.build.cpu][2], "-plugin", ",".join(arguments), self.image, timeout=900)
        machine = "-M", BOARDS[self.build.cpu].name, "-display", "none", "-monitor", "none", "-serial", "none"
        options = "-semihosting-config", "enable=on,target=native", "-plugin", ",".join(arguments)
        return run("qemu-system-arm", *machine, *options, "-kernel", self.image, timeout=900)

    def run_cases(self) -> tuple[list[Outcome], dict[int, int]]:
        """Also returns, for each code address that ran in a case, the index of the first such case."""
        lines = self.emulate(log := self.folder / "log").splitlines()
        regions: list[list[int]] = []
        executed: dict[int, int] = {}
        for kind, *fields in map(str.split, log.read_text().splitlines()):
            numbers = [int(field, 16) for field in fields]
            if kind == "region":
                regions.append(numbers)
            else:
                for address in range(numbers[0], numbers[1]):
                    executed.setdefault(address, numbers[2])
        if not len(lines) == len(regions) == self.case_count:
            raise CheckError(f"of {self.case_count} cases, {len(lines)} ran and {len(regions)} were traced")
        reports = (map(bytes.fromhex, line.split(",")) for line in lines)
        pairs = zip(reports, regions, strict=True)
        return [Outcome(error[0], output, stack, *region) for (error, output, stack), region in pairs], executed

    def events_of(self, index: int) -> memoryview:
        self.emulate(dump := self.folder / "dump", f"dump={index:x}")
        events = memoryview(dump.read_bytes()).cast("Q")
        dump.unlink()
        return events

    def first_difference(self, first: int, second: int) -> str:
        """Runs two cases again, and says where their traces part."""
        a, b = self.events_of(first), self.events_of(second)
        at = next(i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y)
        block = next(a[i] for i in reversed(range(at)) if a[i] < DATA_ACCESS)
        one, other = (f"{'data' if x >= DATA_ACCESS else 'code'} at {x % DATA_ACCESS:#x}" for x in (a[at], b[at]))
        return f"{one} against {other}, after the block at {block:#x} in {self.source_of(block).chain}"

    def source_of(self, address: int) -> Source:
        options = "--functions", "--inlines", "--demangle", f"--exe={self.image}"
        lines = run("llvm-addr2line-19", *options, f"{address:#x}").splitlines()
        places = [place.split()[0].rpartition(":") for place in lines[1::2]]
        names = (plain_name(name) for name in lines[::2])
        chain = (f"{name} ({Path(file).name}:{line})" for name, (file, _, line) in zip(names, places, strict=True))
        return Source(lines[0], linecache.getline(places[0][0], int(places[0][2])), " in ".join(chain))

    def instructions(self, pattern: str) -> Iterator[tuple[int, str]]:
        """Those whose disassembly starts with the pattern."""
        listing = self.tool("objdump", "--disassemble", "--no-show-raw-insn")
        for match in re.finditer(rf"^ *([0-9a-f]+):\t((?:{pattern}).*)", listing, re.MULTILINE):
            yield int(match[1], 16), " ".join(match[2].split())


def plain_name(symbol: str) -> str:
    """A demangled name without its arguments, namespaces and return type."""
    while (shorter := re.sub(r"<[^<>]*>|\([^()]*\)|\[[^][]*]| const\b", "", symbol)) != symbol:
        symbol = shorter
    return re.sub(r"^.* |mpkara::(detail::\w+::)?", "", symbol.strip()).lstrip(":")
