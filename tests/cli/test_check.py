"""check: launches in source files, with answers from hand arithmetic."""

import json
import os
import re
import shutil
import subprocess
from typing import Any

from harness import DATA, Case, parse_table

KERNEL = "__global__ void k(float *p) {}\n"
BAD = KERNEL + "void f(float *p) {\n    k<<<1, 2048>>>(p);\n}\n"


class Check(Case):
    def launches(self, code: str, options: str = "") -> Any:
        return self.json(f"check {options}", self.write("a.cu", code), status=None)["launches"]

    def assert_expected(self, launch: Any, expectation: str) -> None:
        word, *rest = expectation.split()
        findings = {each["rule"]: each["severity"] for each in launch["findings"]}
        conditions = [(each["rule"], each["breaks_at"]) for each in launch["conditions"]]
        if word == "not":
            self.assertNotEqual(launch["status"], rest[0])
        elif word == "never":
            self.assertNotIn(rest[0], [*findings, *dict(conditions)])
        elif word == "warns":
            self.assertEqual(findings.get(rest[0]), "warning")
        elif word == "breaks":
            point = {name: int(value) for name, value in (each.split("=") for each in rest[1:])}
            self.assertIn((rest[0], point), conditions)
        else:
            self.assertEqual(launch["status"], word)
            self.assertEqual([findings.get(rule) for rule in rest], ["error"] * len(rest))


class KnownAnswers(Check):
    def test_every_expectation(self) -> None:
        for path in sorted((DATA / "source").glob("*.cu")):
            found = {each["line"]: each for each in self.json("check", path, status=1)["launches"]}
            lines = enumerate(path.read_text().splitlines(), 1)
            expected = {n: line.split("expect: ")[1] for n, line in lines if "expect: " in line}
            self.assertEqual(list(found), list(expected), path.name)
            for number, expectations in expected.items():
                for expectation in expectations.split("; "):
                    with self.subTest(f"{path.name}:{number}", found=found[number]):
                        self.assert_expected(found[number], expectation)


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
        self.assert_expected(self.launches(code, f"{options} -d t4")[0], "invalid no-kernel-image")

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

    def test_sarif(self) -> None:
        self.write("a b.cu", BAD)
        text = self.out("check 'a b.cu' missing.cu --format sarif", DATA / "source", status=2)
        result = next(
            each for each in json.loads(text)["runs"][0]["results"] if "a%20b.cu" in str(each)
        )
        self.assert_holds(result, {"ruleId": "block-threads", "level": "error"})
        self.assertEqual(result["locations"][0]["physicalLocation"]["region"]["startLine"], 3)
        schema = os.environ.get("CUDACFG_SARIF_SCHEMA")
        if not schema or not shutil.which("jsonschema"):
            self.skipTest("the schema or its validator is not installed; see .ci/run")
        subprocess.run(["jsonschema", "-i", self.write("log.sarif", text), schema], check=True)


class Files(Check):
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
