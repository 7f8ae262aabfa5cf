"""The Python side of driver.cpp."""

import subprocess
from pathlib import Path

from harness import command


class RefusalError(Exception):
    """Holds the sentence that describes the library's error."""


class Driver:
    def __init__(self, bits: int, key: Path) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command("driver", bits, key), stdin=pipe, stdout=pipe, text=True)

    def __enter__(self) -> "Driver":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate()
        assert self.process.returncode == 0, f"the driver gave status {self.process.returncode}"

    def ask(self, *words: str | bytes) -> bytes:
        assert self.process.stdin and self.process.stdout
        print(*(w if isinstance(w, str) else "x" + w.hex() for w in words), file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        if not answer.startswith("x"):
            raise RefusalError(answer)
        return bytes.fromhex(answer[1:])
