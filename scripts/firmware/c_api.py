"""Builds C programs on the C API, by default with keys of up to 2048 bits."""

import threading
from functools import cache
from pathlib import Path

from firmware import build, inputs
from firmware.build import Target
from firmware.rsa import seeded_key
from lib.tooling import ROOT

PORT, STAND_INS = ROOT / "ports/mcuboot", ROOT / "tests/mcuboot"
ONE_AT_A_TIME = threading.Lock()


def flags_for(bits: int) -> tuple[str, str]:
    return f"-I{ROOT}/include", f"-DMPKARA_C_MAX_BITS={bits}"


FLAGS = flags_for(2048)


@cache
def compile_library(target: Target, name: str) -> Path:
    return target.compile(ROOT / "ports/c/mpkara.cpp", build.work_folder(f"{name}-{target}"), *FLAGS)


def library(target: Target, name: str) -> Path:
    with ONE_AT_A_TIME:
        return compile_library(target, name)


def write_inputs(folder: Path, bits: int = 2048) -> None:
    """Write inputs.h, with an array for each input of bytes."""
    key = seeded_key(bits)
    values = inputs.device_inputs(bits) | {
        "minimal_der": key.private_der(crt=False),
        "wrapped_key": key.encrypt_oaep(inputs.AES_KEY, inputs.DIGEST),
    }
    arrays = ((name, ",".join(map(str, value))) for name, value in values.items() if isinstance(value, bytes))
    lines = (f"static const uint8_t {name}[] = {{{content}}};\n" for name, content in arrays)
    (folder / "inputs.h").write_text("#include <stdint.h>\n" + "".join(lines))


def mcuboot_loader(target: Target, name: str, *flags: str) -> Path:
    """The port, in the stand-in for MCUboot."""
    write_inputs(folder := build.work_folder(f"{name}-{target}" + "".join(flags)))
    options = (*FLAGS, f"-I{PORT}/include", f"-I{STAND_INS}", *flags)
    objects = [target.compile(source, folder, *options) for source in (STAND_INS / "loader.c", PORT / "image_rsa.c")]
    objects += [library(target, name), *target.support(folder)]
    return target.link(objects, folder / "loader.elf", build.BOARDS[target.core], "-Wl,-u,boot")
