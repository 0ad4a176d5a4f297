"""check: launches in source files, with answers from hand arithmetic."""

import os
import re
from typing import Any

from harness import DATA, Case, parse_table

KERNEL = "__global__ void k(float *p) {}\n"
BAD = KERNEL + "void f(float *p) {\n    k<<<1, 2048>>>(p);\n}\n"


class Check(Case):
    def launches(self, code: str, options: str = "") -> Any:
        return self.json(f"check {options}", self.write("a.cu", code), status=None)["launches"]


class Options(Check):
    BATCHED = (
        KERNEL + "void f(float *p, int batch, int heads) {\nk<<<dim3(1, batch * heads), T>>>(p);}"
    )

    def test_text(self) -> None:
        self.write("a.cu", self.BATCHED)
        text = self.out("check a.cu -D T=64")
        self.assertIn("a.cu:3:1: valid while batch * heads <= 65535 (grid.y)\n", text)
        self.assertIn("1 launch: 0 valid, 1 conditional, 0 invalid, 0 unknown", text)
        self.assertNotIn("host-overflow", text)
        self.assertIn("host-overflow", self.out("check a.cu -D T=64 --all"))
        self.out("check a.cu -D T=64 --strict", status=1)

    def test_definitions(self) -> None:
        for options, status in [
            ("-D batch=1..255 -D heads=1..257", "valid"),
            ("-D batch=1..256 -D heads=1..256", "invalid"),
            ("-D batch=1..70000", "invalid"),
            ("-D batch=8", "conditional"),
        ]:
            self.assertEqual(self.launches(self.BATCHED, f"-D T=64 {options}")[0]["status"], status)
        code = KERNEL + "void f() {\n#ifdef WIDE\nk<<<1, 200 * sizeof(REAL)>>>(0);\n#endif\n}"
        self.assertEqual(self.launches(code), [])
        self.assertEqual(self.launches(code, "-D WIDE -D REAL=double")[0]["block"], [1600, 1, 1])
        self.assertIn("empty", self.fails("check a.cu -D n=9..1"))

    def test_targets(self) -> None:
        code = KERNEL + (
            "void f() { cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, 150000);"
            "k<<<1, 32, 150000>>>(0); }"
        )
        self.assertEqual(self.launches(code, "-d a100,h100")[0]["status"], "valid")
        self.assertIn("T4", self.launches(code, "-d a100,t4")[0]["findings"][0]["message"])

    def test_a_compiled_file_adds_its_kernels(self) -> None:
        code = "void f() { first<<<1, 32>>>(0); }"
        options = f"--binary {DATA / 'compiled' / 'concat.fatbin'}"
        self.assertEqual(self.launches(code, f"{options} -d h100")[0]["status"], "valid")
        (launch,) = self.launches(code, f"{options} -d t4")
        self.assertEqual([each["rule"] for each in launch["findings"]], ["no-kernel-image"])
        self.assertNotIn("registers", launch["unchecked"])

    def test_waivers(self) -> None:
        waived = self.BATCHED.replace("\nk<<<", "\n// cudacfg: ignore grid-dimension\nk<<<")
        self.out("check --strict -D T=64", self.write("a.cu", waived))
        self.write("a.cu", BAD.replace("(p);", "(p); // cudacfg: ignore block-threads"))
        self.out("check a.cu", status=1)
        self.write("a.cu", BAD.replace("(p);", "(p); // cudacfg: ignore coverge"))
        self.assertIn("coverage", self.call("check a.cu", status=2).stderr)

    def test_tables(self) -> None:
        for name, delimiter in ("csv", ","), ("tsv", "\t"):
            text = self.out(f"check --format {name}", self.write("a.cu", BAD), status=1)
            (row,) = parse_table(text, delimiter)
            self.assert_holds(row, {"line": "3", "status": "invalid", "findings": "block-threads"})


class Names(Check):
    def test_a_launch_names_its_kernel_as_the_source_does(self) -> None:
        launches = self.launches(
            "template <int A, int B> __global__ void tile() {}\n"
            "void wrap(void (*any)()) { any<<<1, 32>>>(); }\n"
            "void f(cudaLaunchConfig_t config) {\n"
            "auto kept = tile<1, 2>; kept<<<1, 32>>>();\n"
            "cudaLaunchKernel((void *)kept, 1, 32, 0);\n"
            "wrap(tile<3, 4>);\n"
            "if (false) cudaLaunchKernel((void *)&tile<5, 6>, 1, 32, 0);\n"
            "if (false) cudaLaunchKernelEx(&config, tile<7, 8>);\n"
            "}"
        )
        self.assertEqual(
            [each["kernel"] for each in launches],
            ["any", "tile<1, 2>", "tile<1, 2>", "tile<5, 6>", "tile<7, 8>"],
        )


class Omissions(Check):
    FLAGGED = KERNEL + "void f() {\n#ifdef USE_CUDA\nk<<<1, 2048>>>(0);\n#endif\n}"

    def test_a_skipped_launch_is_named_until_an_option_settles_it(self) -> None:
        self.write("a.cu", self.FLAGGED)
        skipped = self.json("check a.cu")["skipped"]
        self.assertEqual(skipped, [{"file": "a.cu", "line": 4, "macro": "USE_CUDA"}])
        self.assertRegex(self.out("check a.cu"), "USE_CUDA.*a.cu:4.*-D, -U or -p")
        self.assertIn("skipped-launch", self.out("check a.cu --format sarif").split("results")[1])
        self.out("check a.cu --strict", status=1)
        self.out("check a.cu -D USE_CUDA", status=1)
        for options in "-U USE_CUDA", "-D USE_CUDA -U USE_CUDA":
            self.assertEqual(self.json(f"check a.cu --strict {options}")["skipped"], [])
        self.assertIn("-U", self.fails("check a.cu -U 'A B'"))

    def test_what_one_unit_reads_is_not_skipped(self) -> None:
        self.write("k.cuh", self.FLAGGED)
        self.write("a.cu", '#include "k.cuh"\n')
        self.write("b.cu", '#define USE_CUDA\n#include "k.cuh"\n')
        self.assertEqual(self.json("check .", status=1)["skipped"], [])

    def test_a_skipped_include_names_its_launches(self) -> None:
        self.write("inner.cuh", "void f() { k<<<1, 2048>>>(0); }\n")
        self.write("outer.cuh", '#include "outer.cuh"\n#include "inner.cuh"\n')
        self.write("a.cu", '#ifdef USE_CUDA\n#include "outer.cuh"\n#endif\n')
        skipped = self.json("check a.cu")["skipped"]
        self.assertEqual(skipped, [{"file": "inner.cuh", "line": 1, "macro": "USE_CUDA"}])

    def test_missing_headers(self) -> None:
        includes = ['"b.h"', '"cuda_runtime.h"', "<c.h>", '"a/a.h"', '"b.h"']
        self.write("a.cu", "".join(f"#include {name}\n" for name in includes))
        self.assertEqual(self.json("check a.cu")["missing_headers"], ["a/a.h", "b.h"])
        self.assertRegex(self.out("check a.cu"), "a/a.h, b.h.*-I")

    def test_empty_sizes(self) -> None:
        code = KERNEL + "void f(int n) { k<<<n, 32>>>(0); }"
        self.assertEqual(self.launches(code)[0]["status"], "valid")
        self.assertEqual(self.out("check a.cu").count("sizes start at 1"), 1)
        self.assertEqual(self.launches(code, "--empty")[0]["conditions"][0]["breaks_at"], {"n": 0})
        self.assertNotIn("sizes start at 1", self.out("check a.cu --empty"))

    def test_ignore_drops_a_condition_and_no_refusal(self) -> None:
        code = KERNEL + "void f(int n) { k<<<1, n>>>(0); k<<<1, 2048>>>(0); }"
        launches = self.launches(code, "--ignore block-threads")
        self.assertEqual([each["status"] for each in launches], ["valid", "invalid"])

    def test_what_is_not_closed(self) -> None:
        for start in "/* open\n", "#if 1\n":
            self.write("a.cu", "\n" + start + BAD)
            done = self.call("check a.cu", self.write("b.cu", BAD), status=2)
            self.assertIn("a.cu:2", done.stderr)
            self.assertIn("block-threads", done.stdout)


class Files(Check):
    def test_suffixes(self) -> None:
        for suffix in "C", "c++", "tcc", "cuinl":
            self.write(f"a.{suffix}", BAD)
        self.assertEqual(len(self.json("check .", status=1)["launches"]), 4)

    def test_a_header_is_reported_once(self) -> None:
        (self.folder / "src").mkdir()
        (self.folder / "inc").mkdir()
        self.write("inc/size.h", "#define THREADS 2048\n")
        self.write("src/k.cuh", KERNEL + "inline void f() { k<<<1, THREADS>>>(0); }\n")
        for name in "ab":
            self.write(
                f"src/{name}.cu", '#include "size.h"\n#include "absent.h"\n#include "k.cuh"\n'
            )
        os.symlink("..", self.folder / "src" / "loop")
        (launch,) = self.json("check src -I inc", status=1)["launches"]
        self.assert_holds(launch, {"line": 2, "block": [2048, 1, 1]})

    def test_as_people_save_them(self) -> None:
        code = "// 启动内核\n" + BAD
        for content in [
            code.replace("\n", "\r\n").encode(),
            code.encode("utf-8-sig"),
            code.encode("gbk"),
            code.encode("utf-16"),
        ]:
            (launch,) = self.json("check", self.write("a.cu", content), status=1)["launches"]
            self.assert_holds(launch, {"line": 4, "status": "invalid"})

    def test_the_rest_go_on(self) -> None:
        done = self.call("check missing.cu", self.write("a.cu", BAD), status=2)
        self.assertIn("missing.cu", done.stderr)
        self.assertIn("block-threads", done.stdout)
        self.assertIn("no launch", self.out("check", self.write("a.cu", KERNEL)))

    def test_limits(self) -> None:
        doubling = "".join(f"#define M{i + 1} M{i} M{i}\n" for i in range(60))
        for code in ['#include "a.cu"\n', f"#define M0 x\n{doubling}M60", "(" * 100000]:
            message = self.call("check", self.write("a.cu", code), status=2).stderr
            self.assertTrue(re.search(r"a\.cu.*\d", message), message)
            self.assertEqual(message.count("a.cu"), 1, message)
