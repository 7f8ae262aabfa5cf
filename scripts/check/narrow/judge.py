"""Runs a program in one build, and says what is wrong with its results, its cycles and its stack."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from check.narrow.build import HOST_CXX, WORK, Build, Outcome, StoppedError
from check.narrow.case import SUCCESS, Case, Program
from firmware.build import write_inputs
from lib.tooling import CheckError, run

HOST = Build("host", HOST_CXX, ("-O1",))
TRACED_CYCLES = 60_000_000  # above this a trace is too large to be worth writing


@dataclass
class Verdict:
    findings: list[str] = field(default_factory=list)
    figures: dict[str, Outcome] = field(default_factory=dict)


class Judge:
    """One for each program. It asks the host for its results at most once."""

    def __init__(self, program: Program) -> None:
        self.program, self.folder = program, WORK / program.name
        self.operations = list(dict.fromkeys(case.operation for case in program.cases))
        self.lock, self.on_host = threading.Lock(), list[Outcome]()
        self.folder.mkdir(parents=True, exist_ok=True)
        write_inputs(self.folder, program.constants)
        filler = f'__asm__(".section {program.filler}, \\"a\\"; .global filler; filler: .space 66000; .text");'
        lines = ["#ifdef __AVR__", filler.replace("; ", r"\n"), "#endif"] * bool(program.filler)
        lines += [f'#include "{program.header}"', f"#define OPERATIONS {', '.join(self.operations)}"]
        (self.folder / "program.hpp").write_text("\n".join(lines) + "\n")

    def request(self, case: Case, index: int) -> bytes:
        return bytes([self.operations.index(case.operation)]) + case.runs[index].input

    def outcomes(self, build: Build, image: Path) -> list[Outcome]:
        runs = [(case, i) for case in self.program.cases for i in range(len(case.runs))]
        try:
            outcomes = build.run(image, self.program, [self.request(*each) for each in runs])
        except StoppedError as error:
            case, index = runs[min(error.finished_runs, len(runs) - 1)]
            raise CheckError(f"{case.operation}, run {index}: {error}") from None
        if len(outcomes) != len(runs):
            raise CheckError(f"only {len(outcomes)} of {len(runs)} runs ended")
        return outcomes

    def expected(self) -> list[bytes]:
        outputs = [each.output for case in self.program.cases for each in case.runs]
        with self.lock:
            if None in outputs and not self.on_host:
                self.on_host = self.outcomes(HOST, HOST.compile(self.folder, ""))
        if any(output is None and self.on_host[i].output[:1] != SUCCESS for i, output in enumerate(outputs)):
            raise CheckError("an operation fails on the host")
        return [self.on_host[i].output if output is None else output for i, output in enumerate(outputs)]

    def judge(self, build: Build) -> Verdict:
        image, verdict = build.compile(self.folder, self.program.mcu), Verdict()
        if build.misses_tables(self.program):
            goes_on = (case for case in self.program.cases if not self.stops(build, image, case))
            return Verdict([f"{case.operation}: it should stop, since its table is out of reach" for case in goes_on])
        results = zip(self.outcomes(build, image), self.expected(), strict=True)
        for case in self.program.cases:
            outcomes, outputs = zip(*(next(results) for _ in case.runs), strict=True)
            findings = list(self.findings(build, image, case, outcomes, outputs))
            if case.leak:
                noticed = len(findings) == 1 and case.leak in findings[0]
                findings = [] if noticed else [f"this control should give only '{case.leak}', and gave {findings}"]
            verdict.findings += (f"{case.operation}: {finding}" for finding in findings)
            if case.figure:
                verdict.figures[case.figure] = outcomes[0]
        return verdict

    def stops(self, build: Build, image: Path, case: Case) -> bool:
        try:
            build.run(image, self.program, [self.request(case, 0)])
        except StoppedError as error:
            return "the program has stopped" in str(error)
        return False

    def findings(
        self, build: Build, image: Path, case: Case, outcomes: Sequence[Outcome], outputs: Sequence[bytes]
    ) -> Iterator[str]:
        def first(failures: Iterator[bool]) -> int | None:
            return next((i for i, fails in enumerate(failures) if fails), None)

        if (i := first(a.output != b for a, b in zip(outcomes, outputs, strict=True))) is not None:
            yield f"run {i} gave {outcomes[i].output.hex()[:140]} for {outputs[i].hex()[:140]}"
        if not case.is_secret:
            return
        if (i := first(each.cycles != outcomes[0].cycles for each in outcomes)) is not None:
            place = (
                self.parting(build, image, case, i) if build.cpu == "avr" and outcomes[0].cycles < TRACED_CYCLES else ""
            )
            yield f"the cycles differ, {outcomes[0].cycles} in run 0 and {outcomes[i].cycles} in run {i}{place}"
        if case.is_wiped and (i := first(each.leftovers != outcomes[0].leftovers for each in outcomes)) is not None:
            yield f"a secret is left on the stack in run 0 or {i}"

    def parting(self, build: Build, image: Path, case: Case, other: int) -> str:
        """Runs two inputs again, and says where their instructions first differ."""
        traces = []
        for index in (0, other):
            build.run(image, self.program, [self.request(case, index)], trace := image.with_suffix(".trace"))
            traces.append(memoryview(trace.read_bytes()).cast("I"))
            trace.unlink()
        at = next((i for i, (a, b) in enumerate(zip(*traces, strict=False)) if a != b), 1)
        function = run("avr-addr2line", "--functions", f"--exe={image}", hex(address := traces[0][at - 1])).split()[0]
        return f", from {address:#x} in {run('c++filt', '-p', function).strip()[:300]}"
