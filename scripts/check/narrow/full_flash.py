"""Programs with more than 64 KiB of other data in flash. They must find the library's tables, or stop."""

from dataclasses import replace

from check.narrow import lattices, rsa
from check.narrow.case import Case, Program, Run
from firmware.rsa import seeded_key


def programs() -> list[Program]:
    key = seeded_key(1024)
    hashes = [case for case in rsa.digests() if case.is_secret and case.operation[-4:-1] in ("256", "512")]
    with_key = [rsa.verify_in_flash(key, "key", rsa.V15), rsa.load_from_flash(key)]
    keys = Program("full_flash_rsa", "rsa.hpp", hashes + with_key, {"key": key.public_der()}, filler=".progmem.data")
    n, q = lattices.RINGS[0]
    on_rings = [lattices.transform(f"Transform<{n}, {q}>", n, q, ""), lattices.scheme(n, q)[0]]
    rings = Program("full_flash_rings", "lattices.hpp", on_rings, filler=".progmem.data")
    sieve = Program("full_flash_sieve", "rsa.hpp", [Case("Generate<2048>", [Run(rsa.SEED)])], patience=10**8)
    too_full = (replace(each, name=f"too_{each.name}", filler=".progmem.gcc_filler") for each in (keys, rings, sieve))
    return [keys, rings, *too_full]
