"""check -p, with answers from hand arithmetic and from what `nvcc --dryrun` prints."""

import json
import re
import shlex
from typing import Any

from harness import DATA
from projects import KERNEL, Project, launch


class Database(Project):
    def entry(self, options: str = "", file: str = "src/a.cu", compiler: str = "nvcc") -> Any:
        command = f"{compiler} {options} -c ../{file} -o a.o"
        return {"directory": str(self.folder / "build"), "file": f"../{file}", "command": command}

    def save(self, *entries: Any) -> None:
        self.write("build/compile_commands.json", json.dumps(entries, indent=2))

    def built_threads(self, options: str, compiler: str = "nvcc") -> Any:
        """Both forms of an entry must give the same."""
        entry = self.entry(options, compiler=compiler)
        self.save(entry)
        threads = self.threads("-p", "build")
        entry["arguments"] = shlex.split(entry.pop("command"))
        self.save(entry)
        self.assertEqual(self.threads("-p", "build"), threads, options)
        return threads


class Flags(Database):
    def test_real_databases(self) -> None:
        self.write("src/a.cu", launch("THREADS + A + B", '#include "a.h"\n#include "b.h"'))
        self.write("src/m.cpp", "int main() {}")
        self.write("my inc/a.h", "#define A 128")
        self.write("sys/b.h", "#define B 256")

        def copy(name: str, to: str) -> None:
            text = (DATA / "databases" / name).read_text(encoding="utf-8")
            self.write(to, text.replace("@ROOT@", str(self.folder)))

        copy("includes_CUDA.rsp", "build/CMakeFiles/p.dir/includes_CUDA.rsp")
        for name in ("cmake", "meson", "torch", "bear"):
            if name == "bear":
                self.write("src/a.cu", launch("THREADS + 384"))
            copy(f"{name}.json", "build/compile_commands.json")
            (only,) = self.launches("-p", "build")
            self.assertEqual((only["file"], only["block"][0]), ("src/a.cu", 448), name)

    def test_macros(self) -> None:
        self.write("src/a.cu", launch("N", "#ifndef N\n#define N 7\n#endif"))
        for options, threads in [
            ("-DN", 1),
            ("-D N=2", 2),
            ("-D=N=3", 3),
            ("--define-macro N=4", 4),
            ("--define-macro=M=5,N=M", 5),
            ("-DN=2 -UN", 7),
            ("-UN -DN=2", 2),
            ("-DN=2 --undefine-macro M,N -DM", 7),
            ("-DN=2 -DN=3", 3),
            ("'-DN=(2 + 3)'", 5),
            ('"-DN=2 "\\*\\ 3', 6),
            ("'-DF(a\\,b)=a*b' '-DN=F(2\\,4)'", 8),
            ("-Xcompiler -fPIC,-DN=2", 2),
            ("--compiler-options='-O2 -D N=3'", 3),
            ("-DN=2 -Xcompiler=-DN=3", 2),
            ("-Xptxas -DN=2 -Xlinker -U", 7),
        ]:
            self.assertEqual(self.built_threads(options, "ccache /opt/bin/nvcc"), threads, options)
        for options, threads in [("'-DF(a,b)=a*b' '-DN=F(2,4)'", 8), ("-Wp,-DN=2 -DN=3", 2)]:
            self.assertEqual(self.built_threads(options, "clang++"), threads, options)

    def test_folders(self) -> None:
        self.write("src/a.cu", launch("N", '#include "n.h"'))
        for number in (1, 2):
            self.write(f"i{number}/n.h", f"#define N {number}")
        for options in [
            "-I../i1 -I../i2",
            "-I ../none,../i1,../i2",
            f"--include-path={self.folder}/i1,../i2",
            "-isystem ../i2 -I=../i1",
            "-isystem=../i1 -isystem ../i2",
            "--system-include ../i1",
            "-I../i2 -Xcompiler -I../i1",
        ]:
            self.assertEqual(self.built_threads(options), 1, options)
        for options in ("-I../i2 -iquote ../i1", "-idirafter ../i2 -isystem../i1"):
            self.assertEqual(self.built_threads(options, "clang++"), 1, options)
        self.assertEqual(self.built_threads("-idirafter../i2", "clang++"), 2)

    def test_forced_includes(self) -> None:
        self.write("src/a.cu", launch("N"))
        self.write("build/n.h", "#define N 1")
        self.write("inc/n.h", "#define N 2")
        self.write("inc/twice.h", "#undef N\n#define N 4")
        for options, threads in [
            ("-I../inc -include n.h", 1),
            ("--pre-include=../inc/n.h", 2),
            ("--pre-include n.h,twice.h -I../inc", 4),
            ("-Xclang -include-pch -Xclang n.pch -Xclang -include -Xclang n.h", 1),
        ]:
            self.assertEqual(self.built_threads(options), threads, options)

    def test_standards(self) -> None:
        self.write("src/a.cu", launch("__cplusplus / 100 - 2000"))
        for options, year in [
            ("", 17),
            ("-std=c++14", 14),
            ("--std c++11 -std c++20", 20),
            ("-std=gnu++2a", 20),
        ]:
            self.assertEqual(self.built_threads(options), year, options)

    def test_languages(self) -> None:
        code = launch("N", "#ifdef __CUDACC__\n#define N 2\n#else\n#define N 1\n#endif")
        for file, compiler, threads in [
            ("a.cpp", "g++", 1),
            ("a.cpp", "nvcc -arch=sm_80", 1),
            ("a.cpp", "nvcc -x cu", 2),
            ("a.cpp", "clang++ -xcuda", 2),
            ("a.cpp", "nvcc_wrapper -arch=sm_80", 2),
            ("a.kernel", "nvcc --x=cu", 2),
        ]:
            self.write(file, code)
            self.save(self.entry("", file, compiler))
            self.assertEqual(self.threads("-p", "build"), threads, compiler)
        self.assertEqual(self.files("-p", "build", ".", "--exclude=*.cpp"), ["a.kernel"])

    def test_response_files(self) -> None:
        self.write("src/a.cu", launch("A + B"))
        self.write("build/a.rsp", '"-DA=1 + 1"\r\n@sub/b.rsp'.encode("utf-16"))
        self.write("build/sub/b.rsp", "-DB=4\n")
        for options in ("@a.rsp @a.o.modmap", "--options-file a.rsp", "-optf=sub/b.rsp,a.rsp"):
            self.assertEqual(self.built_threads(options), 6, options)
        self.write("build/sub/b.rsp", "@a.rsp @a.rsp")
        self.assertIn("name itself", self.fails("check -p build"))


class Targets(Database):
    def setUp(self) -> None:
        super().setUp()
        self.write(
            "src/a.cu",
            KERNEL + "void f() {\n"
            "cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, 300000);\n"
            "k<<<1, 32, 300000>>>(0); }",
        )

    def judged(self, *words: str) -> Any:
        (only,) = self.launches(*words)
        return only["findings"]

    def test_spellings(self) -> None:
        for options, targets in [
            ("", "portable"),
            ("-arch=native", "portable"),
            ("-arch sm_80", "sm_80"),
            ("-arch=sm_75 --gpu-architecture=compute_86", "sm_86"),
            ("-arch=sm_90a", "sm_90"),
            ("-arch=sm_100f", "sm_100"),
            ("-arch=lto_89", "sm_89"),
            ("-arch=compute_75 -code=sm_80,sm_90", "sm_80,sm_90"),
            ("--gpu-architecture compute_75 --gpu-code '\"sm_80\"'", "sm_80"),
            ("-gencode arch=compute_75,code=sm_80 -arch=sm_90", "sm_80,sm_90"),
            ("-gencode=code=sm_90,arch=compute_75", "sm_90"),
            ("--generate-code=arch=compute_80,code=[compute_80,sm_90]", "sm_80,sm_90"),
            ('-gencode arch=compute_75,code=\\"sm_80,lto_90\\"', "sm_80,sm_90"),
            ("-arch=all-major", "sm_75,sm_80,sm_90,sm_100,sm_110,sm_120"),
            ("--cuda-gpu-arch=sm_80 --offload-arch=gfx90a,sm_90", "sm_80,sm_90"),
            ("--offload-arch=sm_75,sm_80 --no-offload-arch=sm_75 -arch arm64", "sm_80"),
            ("-Xptxas -arch=sm_75 -arch=sm_80", "sm_80"),
        ]:
            self.save(self.entry(options))
            with self.subTest(options):
                self.assertEqual(self.judged("-p", "build"), self.judged("src", "-d", targets))

    def test_turing_only_if_it_is_built_for(self) -> None:
        self.write("src/a.cu", (self.folder / "src/a.cu").read_text().replace("300000", "90000"))
        for options, status in [("-arch=sm_80", 0), ("-arch=sm_75", 1), ("-arch=all", 1)]:
            self.save(self.entry(options))
            self.out("check -p build", status=status)
        self.out("check -p build -d a100")

    def test_an_unknown_architecture(self) -> None:
        self.save(self.entry("-arch=sm_990"))
        self.assertRegex(self.fails("check -p build"), "entry 1.*'sm_990'.*-d")
        self.out("check -p build -d h100", status=1)


class Files(Database):
    def setUp(self) -> None:
        super().setUp()
        for name in ("src/a.cu", "src/unbuilt.cu", "lib/b.cu"):
            self.write(name, launch("N", "#ifndef N\n#define N 32\n#endif"))
        self.save(self.entry("-DN=64"), self.entry("-DN=96", "lib/b.cu"))

    def test_its_files_or_those_under_the_paths(self) -> None:
        for database in ("build", "build/", f"{self.folder}/build/compile_commands.json"):
            self.assertEqual(self.files("-p", database), ["lib/b.cu", "src/a.cu"])
        found = {x["file"]: x["block"][0] for x in self.launches("-p", "build", "src")}
        self.assertEqual(found, {"src/a.cu": 64, "src/unbuilt.cu": 32})
        self.assertEqual(self.threads("-p", "build", self.folder / "src/../lib/b.cu"), 96)
        self.assertEqual(self.files("-p", "build", "--exclude", "/lib"), ["src/a.cu"])
        outside = str(self.folder / "lib/b.cu")
        self.assertEqual(self.files("-p", "../build", within="src"), [outside, "a.cu"])
        self.assertEqual(self.files("-p", ".", "--exclude", "src", within="build"), [outside])

    def test_through_a_link(self) -> None:
        (self.folder / "lib/link").symlink_to(self.folder / "src")
        self.save({**self.entry("-DN=64"), "file": str(self.folder / "lib/link/a.cu")})
        self.assertEqual(self.threads("-p", "build", "src/a.cu"), 64)
        self.assertEqual(self.files("-p", "../build", within="src"), ["a.cu"])

    def test_a_file_that_is_built_in_several_ways(self) -> None:
        for sizes in ((64, 64, 2048), (2048, 64)):
            self.save(*(self.entry(f"-DN={size}") for size in sizes))
            self.assertEqual([x["status"] for x in self.launches("-p", "build")], ["invalid"])

    def test_other_entries_are_passed_over(self) -> None:
        self.save(
            self.entry("@gone", "a.f90", "gfortran"),
            self.entry("@gone", "a.o", "c++"),
            self.entry("-x assembler-with-cpp", "start.c", "cc"),
            {**self.entry("", "phony.cu"), "command": ""},
            self.entry("@gone", "lib/b.cu"),
            self.entry(),
        )
        self.assertEqual(self.files("-p", "build", "--exclude", "lib"), ["src/a.cu"])

    def test_a_missing_file(self) -> None:
        self.save(self.entry("", "src/gone.cu"), self.entry())
        done = self.call("check -p build", status=2)
        self.assertIn("src/gone.cu: No such file", done.stderr)
        self.assertIn("1 launch:", done.stdout)

    def test_as_windows_saves_it(self) -> None:
        text = json.dumps([self.entry("-DN=64")], indent=1).replace("\n", "\r\n")
        for encoding in ("utf-8-sig", "utf-16"):
            self.write("build/compile_commands.json", text.encode(encoding))
            self.assertEqual(self.threads("-p", "build"), 64)

    def test_damage_is_told_with_its_place(self) -> None:
        good = self.entry()
        for entry, cause in [
            (7, "it is not an object"),
            ({"file": "a.cu", "command": "nvcc"}, '"directory" is missing'),
            ({**good, "file": None}, '"file" is not a string'),
            ({"directory": ".", "file": "a.cu"}, 'neither "command" nor "arguments"'),
            ({**good, "command": ["nvcc"]}, '"command" is not a string'),
            ({**good, "command": "nvcc '-DN"}, '"command": a quote'),
            ({**good, "arguments": "nvcc"}, '"arguments" is not an array'),
            ({**good, "arguments": ["nvcc", 3]}, 'item 2 of "arguments"'),
            ({**good, "command": "nvcc -I"}, "-I has no value"),
            (self.entry("-DN=1,2"), "-D '2': expected the name of a macro"),
            (self.entry("@gone.rsp"), "gone.rsp': No such file"),
        ]:
            self.save(good, entry)
            pattern = rf"build/compile_commands.json: entry 2\b.*{re.escape(cause)}"
            self.assertRegex(self.fails("check -p build"), pattern)
        for text, cause in [
            ('[\n{"file" 1}]', "db.json:2:9: not valid JSON"),
            ("", "db.json:1:0: not valid JSON"),
            ("{}", "expected an array"),
            ("[]", "lists no C, C++ or CUDA file"),
        ]:
            self.write("db.json", text)
            self.assertIn(cause, self.fails("check -p db.json"))
        self.assertIn("src/compile_commands.json: No such file", self.fails("check -p src"))
        self.assertIn("twice", self.fails("check -p build -p build"))
