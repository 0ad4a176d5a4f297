"""check's SARIF, as code-scanning services read it."""

import json
import os
import shutil
import subprocess
from typing import Any

from harness import DATA, Case

KERNEL = "__global__ void k(float *p) {}\n"
BAD = KERNEL + "void f(float *p) {\n    k<<<1, 2048>>>(p);\n}\n"


def place_of(result: Any) -> Any:
    return result["locations"][0]["physicalLocation"]


class Sarif(Case):
    def run_of(self, options: str, status: int = 1) -> Any:
        log = self.out(f"check {options} --format sarif", status=status)
        return json.loads(log)["runs"][0]

    def test_schema(self) -> None:
        schema = os.environ.get("CUDACFG_SARIF_SCHEMA")
        if not schema or not shutil.which("jsonschema"):
            self.skipTest("the schema or its validator is not installed; see .ci/run")
        self.write("a b.cu", BAD)
        folders = DATA / "source" / "forms", DATA / "baselines"
        log = self.out("check 'a b.cu' missing.cu --all --format sarif", *folders, status=2)
        subprocess.run(["jsonschema", "-i", self.write("log.sarif", log), schema], check=True)

    def test_rules_and_levels(self) -> None:
        for options, mild in ("", "note"), ("--strict", "warning"):
            run = self.run_of(f"{DATA}/baselines/sample.cu {options}")
            self.assertEqual(
                [(result["ruleId"], result["level"]) for result in run["results"]],
                [
                    ("block-threads", "error"),
                    ("comma-operator", "warning"),
                    ("grid-dimension", mild),
                    ("zero-dimension", mild),
                    ("unknown-launch", mild),
                    ("skipped-launch", mild),
                ],
            )
        rules = run["tool"]["driver"]["rules"]
        for result in run["results"]:
            self.assertEqual(rules[result["ruleIndex"]]["id"], result["ruleId"])
            self.assertRegex(result["partialFingerprints"]["cudacfg/v1"], "^[0-9a-f]{16}$")
        for rule in rules:
            self.assertTrue(rule["shortDescription"]["text"])
            self.assertIn(rule["fullDescription"]["text"], rule["help"]["text"])
            self.assertIn(rule["help"]["markdown"].count("```\n"), (2, 4))
        threads = rules[run["results"][0]["ruleIndex"]]
        self.assertEqual(threads["defaultConfiguration"], {"level": "error"})

    def test_paths(self) -> None:
        (self.folder / "src").mkdir()
        self.write("src/a b:é.cu", BAD)
        for path in "src", "./src/../src//", f"{self.folder}/src", f"../{self.folder.name}":
            run = self.run_of(path)
            self.assertEqual(
                place_of(run["results"][0])["artifactLocation"],
                {"uri": "src/a%20b%3A%C3%A9.cu", "uriBaseId": "%SRCROOT%"},
            )
        base = self.folder.resolve().as_uri() + "/"
        self.assertEqual(run["originalUriBaseIds"], {"%SRCROOT%": {"uri": base}})
        outside = self.run_of(f"{DATA}/source/../baselines")["results"][0]
        self.assertEqual(
            place_of(outside)["artifactLocation"], {"uri": (DATA / "baselines/sample.cu").as_uri()}
        )

    def test_a_file_that_cannot_be_read(self) -> None:
        (invocation,) = self.run_of("no/../such/./file.cu", 2)["invocations"]
        self.assertFalse(invocation["executionSuccessful"])
        (notice,) = invocation["toolExecutionNotifications"]
        self.assertEqual(place_of(notice)["artifactLocation"]["uri"], "such/file.cu")

    def test_columns(self) -> None:
        # Before k stand 10 units, a tab, and 2 + 1 + 1 + 2 + 2 of the comment.
        line = "void f() {\t/*é漢😀*/k<<<1, 2048>>>(); }"
        for content, number, column in [
            (line.encode(), 1, 20),
            (line.encode("utf-8-sig"), 1, 20),
            (("\r\n\r" + line).encode("utf-16"), 3, 20),
            (line.encode("latin-1", "ignore"), 1, 17),
        ]:
            self.write("a.cu", content)
            run = self.run_of("a.cu")
            self.assertEqual(run["columnKind"], "utf16CodeUnits")
            self.assertEqual(
                place_of(run["results"][0])["region"], {"startLine": number, "startColumn": column}
            )

    def test_no_result_is_repeated(self) -> None:
        macro = "#define BOTH if (n) k<<<1, 2048>>>(p); else k<<<1, 2048>>>(p + 1);\n"
        self.write("a.cu", KERNEL + macro + "void f(float *p, bool n) { BOTH }\n")
        self.assertEqual(len(self.json("check a.cu", status=1)["launches"]), 2)
        self.assertEqual(len(self.run_of("a.cu ./a.cu .")["results"]), 1)
