"""Each way to get the library, with the commands and CMake code that docs/getting-started.md gives for it."""

import json
import re
import shlex
import shutil

from manual import InScratchFolder, code_under
from tooling import ROOT, WARNINGS

VERSION = ".".join(re.findall(r"MPKARA_VERSION_\w+ (\d+)", (ROOT / "include/mpkara/version.hpp").read_text()))
VERIFIED = f"verified with mpkara {VERSION}\n"
PROJECT = "cmake_minimum_required(VERSION 3.21)\nproject(app CXX)\nadd_executable(app main.cpp)\n"
NO_PACKAGES = "-DCMAKE_FIND_ROOT_PATH=empty -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY"
I686 = f"-DCMAKE_CXX_COMPILER=i686-linux-gnu-g++ -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY {NO_PACKAGES}"


class Routes(InScratchFolder):
    def setUp(self) -> None:
        super().setUp()
        self.environment |= {"PREFIX": str(self.folder / "prefix"), "CONAN_HOME": str(self.folder / "conan")}
        listing = "git ls-files -z --cached --others --exclude-standard"
        self.shell(f"mkdir mpkara; (cd '{ROOT}'; {listing} | tar -c --null --ignore-failed-read -T -) | tar -xC mpkara")
        shutil.copy(ROOT / "tests/package/consumer/main.cpp", self.folder)

    def configure(self, cmake_code: str, options: str = "", succeeds: bool = True) -> str:
        (self.folder / "CMakeLists.txt").write_text(PROJECT + cmake_code)
        return self.shell(f"cmake --fresh -B out -DCMAKE_EXPORT_COMPILE_COMMANDS=ON {options}", succeeds)

    def flags(self) -> list[str]:
        """Those of main.cpp, which must be all that is compiled."""
        (entry,) = json.loads((self.folder / "out/compile_commands.json").read_text())
        return [word for word in shlex.split(entry["command"]) if word[0] == "-" and word not in ("-o", "-c")]

    def check_project(self, headers: str) -> None:
        self.assertEqual([flag for flag in self.flags() if not flag.startswith(("-I", "-isystem"))], ["-std=gnu++20"])
        self.assertTrue(self.shell("cmake --build out && out/app").endswith(VERIFIED))
        self.assertIn(f"{self.folder}/{headers}/mpkara/rsa.hpp", self.shell("ninja -C out -t deps"))

    def install_and_move(self) -> None:
        self.shell(code_under("Installing", "sh") + 'mv "$PREFIX" moved; rm -r mpkara')
        self.environment["PREFIX"] = str(self.folder / "moved")

    def test_a_bare_include_path(self) -> None:
        self.assertEqual(self.shell(code_under("The include path", "sh")), VERIFIED)

    def test_add_subdirectory(self) -> None:
        self.configure(code_under("add_subdirectory", "cmake"))
        self.check_project("mpkara/include")
        self.shell('cmake --install out --prefix "$PREFIX"; [[ ! -e $PREFIX && ! -e out/CPackConfig.cmake ]]')

    def test_fetch_content(self) -> None:
        commit = "git -c user.name=test -c user.email=test@example.org -c commit.gpgsign=false commit -qm test"
        self.shell(f"cd mpkara; git init -qb main; git add .; {commit}")
        self.configure(code_under("FetchContent", "cmake"), f"-DMPKARA_URL=file://{self.folder}/mpkara")
        self.check_project("out/_deps/mpkara-src/include")

    def test_find_package_in_a_prefix_that_was_moved(self) -> None:
        self.install_and_move()
        self.configure(code_under("find_package", "cmake") * 2, '-DCMAKE_PREFIX_PATH="$PREFIX"')
        self.check_project("moved/include")
        refusal = self.configure("find_package(mpkara 99 REQUIRED)", '-DCMAKE_PREFIX_PATH="$PREFIX"', succeeds=False)
        self.assertIn(f"version: {VERSION}", refusal)

    def test_pkg_config_in_a_prefix_that_was_moved(self) -> None:
        self.install_and_move()
        commands = code_under("pkg-config", "sh") + "pkg-config --modversion mpkara"
        self.assertEqual(self.shell(commands), f"{VERIFIED}{VERSION}\n")

    def test_the_cpack_archive(self) -> None:
        self.shell(code_under("An archive", "sh") + f"tar -xf mpkara-{VERSION}.tar.gz; rm -r mpkara")
        self.configure(code_under("find_package", "cmake"), f"-DCMAKE_PREFIX_PATH={self.folder}/mpkara-{VERSION}")
        self.check_project(f"mpkara-{VERSION}/include")

    def test_conan(self) -> None:
        self.shell("conan profile detect; conan remote disable '*'")
        output = self.shell(code_under("Conan", "sh"))
        self.assertIn(f"mpkara/{VERSION}", output)
        self.assertIn(VERIFIED, output)
        self.assertIn("cppstd", self.shell("conan create mpkara -s compiler.cppstd=17", succeeds=False))

    def test_single_headers(self) -> None:
        self.shell(code_under("Single headers", "sh") + "rm -r mpkara")
        source = self.folder / "main.cpp"
        includes = "#include <mpkara_verify.hpp>\n#include <mpkara.hpp>\n"
        source.write_text(includes + re.sub(r"#include <mpkara/.*", "", source.read_text()))
        self.assertEqual(self.shell(f"c++ -std=c++20 {WARNINGS} -Ivendor main.cpp -o app; ./app"), VERIFIED)
        bare_metal = f"arm-none-eabi-g++ -std=c++20 -mcpu=cortex-m4 {WARNINGS}"
        self.shell(f"{bare_metal} -fsyntax-only vendor/mpkara.hpp")

    def test_the_verify_only_header(self) -> None:
        self.shell(code_under("Single headers", "sh") + "rm -r mpkara")
        self.assertNotIn("PrivateKeyData<Bits>&", (self.folder / "vendor/mpkara_verify.hpp").read_text())
        key = ROOT / "examples/demo_key.pem"
        pem = self.shell(f"openssl pkey -in '{key}' -pubout")
        signature = self.shell(f"printf hello | openssl dgst -sha256 -sign '{key}' -hex").split()[-1]
        (self.folder / "main.cpp").write_text(f"""
            #include <mpkara_verify.hpp>
            using namespace mpkara;
            constexpr auto root_key = RsaPublicKey<2048>::from_pem(R"({pem})").value();
            int main(int, char** argv) {{
              const auto signature = Uint<2048>::from_hex("{signature}")->to_bytes();
              return !root_key.verify(Pkcs1v15<Sha256>{{}}, std::string_view(argv[1]), signature);
            }}""")
        self.shell(f"c++ -std=c++20 {WARNINGS} -Ivendor main.cpp -o app; ./app hello")
        self.shell("./app other", succeeds=False)

    def test_with_its_programs_off_it_needs_and_fetches_nothing(self) -> None:
        self.shell(f"cmake -S mpkara -B top --preset package {NO_PACKAGES} -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY")
        self.configure(code_under("add_subdirectory", "cmake"), NO_PACKAGES)
        self.shell("[[ ! -e top/_deps && ! -e out/_deps ]]")
        self.assertNotRegex(self.shell("cat top/CMakeCache.txt out/CMakeCache.txt"), "Catch2|BOOST|benchmark_DIR|GMP")

    def both_kinds_of_project(self) -> list[tuple[str, str]]:
        self.shell(code_under("Installing", "sh"))
        installed = code_under("find_package", "cmake"), '-Dmpkara_DIR="$PREFIX/share/cmake/mpkara"'
        return [(code_under("add_subdirectory", "cmake"), ""), installed]

    def test_xsimd_is_used_where_it_is_found(self) -> None:
        self.shell("mkdir -p lanes/include/xsimd; touch lanes/include/xsimd/xsimd.hpp")
        own_target = "add_library(xsimd INTERFACE)\ntarget_compile_definitions(xsimd INTERFACE OWN_XSIMD)\n"
        for code, options in self.both_kinds_of_project():
            with self.subTest(code):
                self.configure(code, f"{options} -DCMAKE_PREFIX_PATH={self.folder}/lanes")
                self.assertIn(f"{self.folder}/lanes/include", (self.folder / "out/compile_commands.json").read_text())
                self.configure(own_target + code, f"{options} -DMPKARA_INSTALL=ON")
                self.assertIn("-DOWN_XSIMD", self.flags())
                self.configure(code, f"{options} -DMPKARA_NO_XSIMD=ON")
                self.assertIn("-DMPKARA_NO_XSIMD", self.flags())

    def test_a_32_bit_simd_target_without_xsimd_says_so(self) -> None:
        """-nostdinc hides the host's xsimd from the compiler."""
        for code, options in self.both_kinds_of_project():
            for flags, further, warns in (
                ("-msse2", "", True),
                ("-mno-sse2", "", False),
                ("-msse2", "-DMPKARA_NO_XSIMD=ON", False),
            ):
                with self.subTest(code, flags=flags, further=further):
                    output = self.configure(
                        code, f"{options} {I686} '-DCMAKE_CXX_FLAGS=-nostdinc -I. {flags}' {further}"
                    )
                    self.assertEqual("xsimd was not found" in " ".join(output.split()), warns, output)
