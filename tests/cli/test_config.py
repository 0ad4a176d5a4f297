"""check's .cudacfg: where it is found, what it may hold, and what overrides it."""

import json
import os

from harness import DATA
from projects import KERNEL, Project, launch

SMEM = KERNEL + (
    "void f() { cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, 150000);"
    "k<<<1, 32, 150000>>>(0); }"
)


class Config(Project):
    def setUp(self) -> None:
        super().setUp()
        self.write("src/a.cu", launch("N"))

    def configure(self, *lines: str) -> None:
        self.write(".cudacfg", "\n".join(lines) + "\n")

    def test_the_samples_of_all_releases(self) -> None:
        self.write(
            "src/a.cu",
            f'#include "x.h"\n#include "y.h"\n{KERNEL}void f(int batch, int heads) {{\n'
            "k<<<dim3(1, batch * heads), X + Y + Z>>>(0);\n"
            "#ifdef LEGACY\nk<<<1, 2048>>>(0);\n#endif\n}",
        )
        self.write("include/x.h", "#define X 1")
        self.write("more headers/y.h", "#define Y 2")
        self.write("src/keep_test.cu", launch(64))
        for name in ("src/third_party/a.cu", "src/a_test.cu", "other.cu"):
            self.write(name, launch(2048))
        entry = {"directory": "..", "file": "src/a.cu", "command": "nvcc -DZ=4 -c src/a.cu"}
        self.write("build/compile_commands.json", json.dumps([entry]))
        for sample in (DATA / "config").iterdir():
            self.write(".cudacfg", sample.read_bytes())
            self.out("check")
            for within in (".", "src", "src/third_party"):
                found = [(x["block"][0], x["status"]) for x in self.launches(within=within)]
                self.assertEqual(sorted(found), [(7, "valid"), (64, "valid")])

    def test_as_editors_save_it(self) -> None:
        lines = ["# größe", "", "  -D 'N = 64' \t", "\t# it's here", "src"]
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"):
            for end in ("\n", "\r\n", "\r"):
                self.write(".cudacfg", end.join(lines).encode(encoding))
                self.assertEqual(self.threads(), 64)
                self.write(".cudacfg", end.join([*lines, "--oops"]).encode(encoding))
                self.assertIn(".cudacfg:6: unknown option", self.fails("check"))

    def test_the_nearest_only(self) -> None:
        self.configure("-D N=64", "--oops")
        self.write("src/.cudacfg", "-DN=96")
        self.assertEqual(self.threads("a.cu", within="src"), 96)
        self.write("src/.cudacfg", "")
        self.assertEqual(self.files("a.cu", within="src"), ["a.cu"])
        self.out("check src --no-config")
        self.out("validate 64")

    def test_paths_start_from_its_folder(self) -> None:
        self.write("gpus/old.json", self.out("device t4 --json"))
        self.write("plain", self.out("device t4 --json"))
        self.write("src/a.cu", SMEM)
        self.write("src/gen/b.cu", launch())
        self.write("src/src/gen/c.cu", launch())
        for target in ("h100, gpus/old.json", "plain"):
            self.configure(f"-d '{target}'", "--exclude src/gen")
            found = [(x["file"], x["status"]) for x in self.launches("a.cu", within="src")]
            self.assertEqual(found, [("a.cu", "invalid")])
        self.assertEqual(self.files("gen", "src", within="src"), ["src/gen/c.cu"])
        self.write("src/a.cu", "void f() { first<<<1, 32>>>(0); }")
        self.write("app", (DATA / "compiled" / "concat.fatbin").read_bytes())
        self.configure("--binary app", "-d t4")
        (only,) = self.launches("a.cu", within="src")
        self.assertEqual(only["findings"][0]["rule"], "no-kernel-image")

    def test_definitions_are_overridden_by_name(self) -> None:
        self.configure("-D M=32", "-D N=2*M", "-D MM=1")
        self.assertEqual(self.threads("src"), 64)
        self.assertEqual(self.threads("src", "-DN=96"), 96)
        self.assertEqual(self.threads("src", "-DM=64"), 128)
        self.configure("-U N")
        self.assertEqual(self.threads("src", "-DN=96"), 96)

    def test_a_profile_in_a_list_with_semicolons(self) -> None:
        self.write("gpus/old.json", self.out("device t4 --json"))
        self.configure("-d 'h100;gpus/old.json'")
        self.assertEqual(self.files("a.cu", within="src"), ["a.cu"])

    def test_targets_and_paths_are_replaced(self) -> None:
        self.write("b.cu", SMEM)
        self.configure("-d t4", "b.cu", "--sms 4")
        self.out("check", status=1)
        self.out("check -d h100")
        self.assertEqual(self.files("src"), ["src/a.cu"])
        self.configure("-p gone", "--binary gone", "--baseline gone")
        entry = {"directory": ".", "file": "src/a.cu", "command": "nvcc"}
        self.write("db.json", json.dumps([entry]))
        binary = DATA / "compiled" / "concat.fatbin"
        done = self.call("check -p db.json -d h100 --write-baseline gone --binary", binary)
        self.assertNotIn("more than once", done.stderr)

    def test_the_form_of_output_is_replaced(self) -> None:
        for line in ("--format sarif", "--json", "-q", "--get launches"):
            self.configure(line, "-DN=64")
            self.assertEqual(self.threads("src"), 64)
            self.assertIn("1 launch:", self.out("check src --format text"))
            self.assertEqual(self.out("check src -q"), "")

    def test_exclusions_add_up(self) -> None:
        self.write("src/b.cu", launch())
        self.write("src/c.cu", launch())
        self.configure("--exclude [ab].cu")
        self.assertEqual(self.files("src", "--exclude=c.cu", "--exclude=!b.cu"), ["src/b.cu"])

    def test_a_fault_names_its_line(self) -> None:
        for line, cause in [
            ("--strikt", "did you mean --strict"),
            ("--grid 4", "check does not take --grid"),
            ("--strict=1", "takes no value"),
            ("-I", "needs a value"),
            ("strict", "'strict' is no option, and no path"),
            ("-D n = 4", "needs quotes"),
            ("--exclude a b", "unexpected 'b'"),
            ("-D 'n=4", "not closed"),
            ("-I src\\include", "write paths with /"),
            ("-I $HOME/include", "not expanded"),
            ("-I ~/include", "not expanded"),
            ("--write-baseline saved", "writes a file"),
            ("--no-config", "only for the command line"),
            ("--help", "only for the command line"),
            ("-d h1000", "unknown target"),
            ("-D n=9..1", "empty"),
            ("-U 9", "name of a macro"),
            ("--ignore coverge", "coverage"),
            ("--sms many", "--sms"),
            ("-j many", "many"),
            ("--format xml", "check prints"),
            ("--exclude ''", "names no file"),
            ("-p gone", "gone: No such file"),
            ("--baseline gone", "No such file"),
            ("--binary gone", "No such file"),
        ]:
            with self.subTest(line):
                self.configure("# sizes", line)
                self.assertRegex(self.fails("check src"), rf"^cudacfg: \.cudacfg:2: .*{cause}")
        self.assertFalse((self.folder / "saved").exists())

    def test_a_file_that_cannot_be_read(self) -> None:
        self.write(".cudacfg", b"--strict\0\0\0")
        self.assertIn(".cudacfg: it has a NUL byte", self.fails("check src"))
        os.remove(self.folder / ".cudacfg")
        (self.folder / ".cudacfg").symlink_to("gone")
        self.assertIn(".cudacfg: No such file", self.fails("check src"))
