"""Launches with known answers, from the tables in tests/data."""

import json
import os
from pathlib import Path

from harness import DATA, Case, read_table


class KnownAnswers(Case):
    def check(self, row: dict[str, str]) -> None:
        status = int(row["exit"])
        if status == 2:
            self.fails(row["args"])
            return
        self.assertNotEqual(self.out(row["args"], status=status), "")
        answer = self.json(row["args"], status=status)
        if row["rule"] != "-":
            found = row["rule"].lstrip("!") in [finding["rule"] for finding in answer["findings"]]
            self.assertEqual(found, not row["rule"].startswith("!"))
        if row["json"] != "-":
            self.assert_holds(answer, json.loads(row["json"]))
        if answer.get("fix"):
            self.out("validate", *answer["fix"]["args"], "-d", answer["device"]["name"])

    def test_cases(self) -> None:
        for name in "basics", "reported", "rules", "verdicts", "pasted":
            for row in read_table(DATA / "cases" / f"{name}.tsv"):
                with self.subTest(row["args"]):
                    self.check(row)

    def test_errors(self) -> None:
        for row in read_table(DATA / "cases" / "errors.tsv"):
            with self.subTest(row["args"]):
                self.assertIn(row["message"], self.fails(row["args"], status=int(row["exit"])))

    def test_advice(self) -> None:
        for line, advice in {
            "validate 32x32x2": "2048 threads; the limit is 1024",
            "validate 512 --regs 162": "-maxrregcount=128",
            "validate 32 --smem 60000": "cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000);",
            "validate 32 --smem 110592 --smem-opt-in -d rtx3090": "would fit a30, a100",
            "grid 2^31+1 -b 256 --index-type int32": "(int64_t)blockIdx.x * blockDim.x",
            "grid 4x1e8 -b 32x32": "x = i % 4, y = i / 4;",
            "validate -g 2^32+5 -b 32": "sees 5",
        }.items():
            with self.subTest(line):
                self.assertIn(advice, self.out(line, status=1))

    def test_recorded_launches(self) -> None:
        """CUDACFG_LAUNCHES names another recording of an H200."""
        table = Path(os.environ.get("CUDACFG_LAUNCHES", DATA / "h200-launches.tsv"))
        answers = [
            json.loads(line)
            for line in self.out("batch -d h200 --json", table, status=1).splitlines()
        ]
        recorded = read_table(table)
        self.assertGreaterEqual(len(recorded), 4000)
        for row, answer in zip(recorded, answers, strict=True):
            self.assertEqual(answer["valid"], row["runtime_result"] == "cudaSuccess", row)
            self.assertEqual(answer["runtime_error"] or "cudaSuccess", row["runtime_result"], row)
            if row["runtime_blocks_per_sm"] != "-":
                self.assertEqual(answer["blocks_per_sm"], int(row["runtime_blocks_per_sm"]), row)
