"""The headers among other libraries' macros, and under compilers and flags that cannot build them."""

import re
from concurrent.futures import ThreadPoolExecutor

from manual import PUBLIC_HEADERS, InScratchFolder

from lib.compilers import xsimd_alone
from lib.tooling import JOBS, ROOT

FLAGS = f"-std=c++20 '-I{ROOT}/include'"
FOREIGN = f"-include termios.h -include complex.h -include '{ROOT}/tests/package/foreign_macros.h'"
PRODUCT = """#include <mpkara/uint.hpp>
using namespace mpkara;
Uint<4096> product(const Uint<2048>& a) { return mul(a, a + a); }
"""
# The way round Unreal's macro, as docs/builds.md gives it.
VERIFIER = """#include <mpkara/rsa_verify.hpp>
using namespace mpkara;
bool is_signed(const RsaPublicKey<2048>& key, std::string_view message, std::string_view signature) {
  return bool((key.verify)(Pss<Sha256>{}, message, signature));
}
"""
WIDE_VECTORS = """#include <mpkara/p521.hpp>
#include <mpkara/ring_lwe.hpp>
#include <mpkara/rsa_verify.hpp>
using namespace mpkara;
void use(RsaPublicKey<2048>& key, std::span<std::string_view> all, Uint<2048>& a, Polynomial<256, 7681>& f) {
  (void)key.verify_digests(Pss<Sha256>{}, all, all), (void)mul(a, a), (void)P521::public_key(all[0]), f = f * f;
}
"""


class Macros(InScratchFolder):
    def macros_after(self, compiler: str, headers: str) -> set[str]:
        return set(self.shell(f"{compiler} {FLAGS} {FOREIGN} {headers} -dM -E -xc++ /dev/null").splitlines())

    def test_the_headers_compile_after_other_libraries_macros(self) -> None:
        (self.folder / "main.cpp").write_text("".join(f'#include "{header}"\n' for header in PUBLIC_HEADERS) + VERIFIER)
        compilers = (
            "g++ -std=gnu++20",
            "clang++-19 -stdlib=libc++",
            "aarch64-linux-gnu-g++",
            "arm-none-eabi-g++ -mcpu=cortex-m4",
        )
        # Newlib has no <termios.h>, and is the C library that __packed comes from.
        own = {"arm": f"-include sys/cdefs.h {FOREIGN.removeprefix('-include termios.h')} -w"}
        with ThreadPoolExecutor(JOBS) as pool:
            list(
                pool.map(
                    self.shell,
                    (f"{each} {FLAGS} {own.get(each[:3], FOREIGN)} -fsyntax-only main.cpp" for each in compilers),
                )
            )

    def test_each_header_leaves_those_macros_as_they_were(self) -> None:
        before = {line for line in self.macros_after("g++", "") if re.search(r"clash|#define (I|B0) ", line)}
        self.assertGreater(len(before), 30)
        for header in PUBLIC_HEADERS:
            with self.subTest(header=header.name):
                self.assertLessEqual(before, self.macros_after("g++", f"-include '{header}'"))
                if header.name != "version.hpp":
                    includes = re.findall(r"^#include (.*)", header.read_text("utf-8"), re.MULTILINE)
                    guards = ['"detail/base/hide_macros.hpp"', '"detail/base/restore_macros.hpp"']
                    self.assertEqual([includes[0], includes[-1]], guards)


class Refusals(InScratchFolder):
    def assert_one_error(self, command: str, text: str) -> None:
        (self.folder / "main.cpp").write_text(PRODUCT)
        output = self.shell(f"LC_ALL=C {command} '-I{ROOT}/include' -c main.cpp", succeeds=False)
        errors = re.findall(r"\b[Ee]rror: .*", output)
        self.assertEqual(len(errors), 1, output[:3000])
        self.assertIn(text, errors[0])

    def test_an_old_standard_gives_one_error(self) -> None:
        for compiler in "g++", "clang++-19":
            for year in 98, 11, 17:
                self.assert_one_error(f"{compiler} -std=c++{year}", "mpkara needs C++20")

    def test_an_old_compiler_gives_one_error(self) -> None:
        self.assert_one_error("g++ -std=c++20 -U__GNUC__ -D__GNUC__=10", "mpkara needs GCC 11")
        self.assert_one_error("clang++-19 -std=c++20 -U__clang_major__ -D__clang_major__=13", "mpkara needs Clang 14")

    def test_a_clang_that_cannot_build_for_the_avr_gives_one_error(self) -> None:
        clang = (
            f"clang++-19 --target=avr -mmcu=atmega328p -nostdlib -ffreestanding -std=c++20 -I{ROOT}/ports/freestanding"
        )
        self.assert_one_error(f"{clang} -Os -U__clang_major__ -D__clang_major__=18", "mpkara needs Clang 19")
        self.assert_one_error(f"{clang} -O0", "mpkara needs -Og or higher")

    def test_intel_syntax_gives_one_error(self) -> None:
        for compiler in "g++ -DMPKARA_NO_XSIMD", "clang++-19 -DMPKARA_NO_XSIMD", "i686-linux-gnu-g++ -msse2":
            self.assert_one_error(f"{compiler} -std=c++20 -masm=intel", "mpkara needs -masm=att")

    def test_all_x86_assembly_with_operands_is_guarded_against_intel_syntax(self) -> None:
        source = "".join(header.read_text("utf-8") for header in (ROOT / "include").rglob("*.hpp"))
        x86 = r'"[^"\n]*\b(?:mulx|mulq|imul|v?pmuludq|v?pclmulqdq|kmov\w|vzeroall|adc [%$]\S*, %\S*\\n mov|xor %k)'
        statements = [text for text in re.findall(r"__asm__[^;]*;", source) if re.search(x86, text)]
        self.assertGreater(len(statements), 10)
        self.assertEqual([text for text in statements if "MPKARA_ATT(" not in text], [])

    def test_packing_that_would_misalign_a_load_gives_one_error(self) -> None:
        (self.folder / "open.h").write_text("#pragma pack(push, 1)\n")
        for compiler in "arm-none-eabi-g++ -mcpu=cortex-m4 -mthumb -fpack-struct=2", "clang++-19 -include open.h":
            self.assert_one_error(f"{compiler} -std=c++20 -DMPKARA_NO_XSIMD", "mpkara needs unpacked structs")
        self.shell(f"arm-none-eabi-g++ -mcpu=cortex-m4 -mthumb -fpack-struct=4 {FLAGS} -fsyntax-only main.cpp")

    def test_an_unknown_multiplier_gives_one_error(self) -> None:
        self.assert_one_error("g++ -std=c++20 -DMPKARA_MULTIPLIER=fast", "must be full, low or none")


class Windows(InScratchFolder):
    def test_gcc_passes_no_wide_vector_by_value(self) -> None:
        """Debian's MinGW survives that, and others do not. Without optimisation, only forced inlining prevents it."""
        (self.folder / "main.cpp").write_text(WIDE_VECTORS)
        self.shell(f"x86_64-w64-mingw32-g++ {FLAGS} '{xsimd_alone()}' -mavx2 -fdump-tree-optimized=dump -S main.cpp")
        signatures = re.findall(r"^(\S.* \(.*\))\n\{", (self.folder / "dump").read_text(), re.MULTILINE)
        self.assertTrue(any("Fold52" in signature for signature in signatures))
        by_value = r"^(Vector|__m512i) .*(52|Ifma)|(52|Ifma).*[(,] ?(Vector|__m512i) \w|xsimd::avx2"
        self.assertEqual([signature for signature in signatures if re.search(by_value, signature)], [])
