"""Builds AWS-LC as a peer that can share a program with OpenSSL."""

from collections.abc import Sequence
from pathlib import Path

from lib.tooling import output_of

OPTIONS = ("BUILD_TESTING=OFF", "BUILD_LIBSSL=OFF", "BUILD_TOOL=OFF", "DISABLE_GO=ON", "DISABLE_PERL=ON")


def build(source: Path, folder: Path, triple: str, settings: Sequence[str]) -> Path:
    """Return a static library in which each of AWS-LC's symbols starts with aws_lc_. It is built once."""
    if not (renamed := folder / "libaws_lc.a").exists():
        options = [f"-D{each}" for each in (*OPTIONS, "CMAKE_BUILD_TYPE=Release", *settings)]
        output_of("cmake", "-S", source, "-B", folder, "-GNinja", *options)
        output_of("cmake", "--build", folder, "--target", "crypto")
        library, tool = folder / "crypto/libcrypto.a", f"{triple}-" * bool(triple)
        listing = output_of(f"{tool}nm", "--defined-only", "--extern-only", library)
        symbols = {row[2] for row in map(str.split, listing.splitlines()) if len(row) == 3 and row[2][:2] != "__"}
        (names := folder / "names.txt").write_text("".join(f"{name} aws_lc_{name}\n" for name in sorted(symbols)))
        output_of(f"{tool}objcopy", f"--redefine-syms={names}", library, renamed)
    return renamed
