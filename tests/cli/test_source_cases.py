"""check, against the `expect:` comments in tests/data/source and projects. The first has a README."""

import os
import re
import shlex
import shutil
from collections import defaultdict
from pathlib import Path
from typing import Any

from harness import DATA, Case

WORST_FIRST = ["invalid", "unknown", "conditional", "valid"]


def has_point(condition: Any, wanted: list[str]) -> bool:
    """An empty name stands for any."""
    point = condition["breaks_at"]
    return all(
        any(name in ("", key) and int(at) == int(value) for key, at in point.items())
        for name, value in (each.rsplit("=", 1) for each in wanted)
    )


def holds(claim: str, launches: list[Any]) -> bool:
    word, *rest = claim.split()
    status = min((each["status"] for each in launches), key=WORST_FIRST.index)
    findings, conditions = (
        [
            entry
            for each in launches
            for entry in each[key]
            if rest and entry["rule"] in rest[0].split("|")
        ]
        for key in ("findings", "conditions")
    )
    severities = {each["severity"] for each in findings}
    if word == "not":
        return bool(status != rest[0])
    if word == "breaks":
        return any(has_point(each, rest[1:]) for each in conditions)
    if word in ("warns", "never"):
        return bool(findings or conditions) == (word == "warns")
    if word in ("shown", "hidden"):
        return bool(conditions) and any(each["shown"] for each in conditions) == (word == "shown")
    if word == "met":
        return bool(conditions) and all(each["met_by_callers"] for each in conditions)
    if word == "says":
        shown = [one["text"] for each in launches for one in each["conditions"] if one["shown"]]
        return shown == [" ".join(rest)]
    if word == "warning":
        return "warning" in severities
    if word == "unchecked":
        return any(rest[0] in each["unchecked"] for each in launches)
    if word == "because":
        return any(" ".join(rest) in (each["reason"] or "") for each in launches)
    return status == word and (not rest or "error" in severities)


class SourceCases(Case):
    def options(self, lines: list[str]) -> list[str]:
        given = [line.removeprefix("// args:") for line in lines if line.startswith("// args:")]
        nvcc = shutil.which("nvcc")
        toolkit = Path(nvcc).resolve().parents[1] / "include" if nvcc else self.folder
        text = given[0] if given else "-d h100"
        return [word.replace("$CUDA_INCLUDE", os.fspath(toolkit)) for word in shlex.split(text)]

    def check_file(self, path: Path, report: Any) -> None:
        lines = path.read_text().splitlines()
        expected = {
            number: comment[1].split("; ")
            for number, line in enumerate(lines, 1)
            if (comment := re.search(r"(?://|#) expect: (.*)", line))
        }
        found = defaultdict(list)
        for launch in report["launches"]:
            if launch["file"] == str(path):
                found[launch["line"]].append(launch)
        skipped = [number for number, claims in expected.items() if claims == ["skipped"]]
        self.assertEqual([each["line"] for each in report["skipped"]], skipped)
        self.assertEqual(sorted([*found, *skipped]), list(expected))
        for number, launches in found.items():
            claims = expected[number]
            if claims[-1] == "or unknown":
                claims = ["unknown"] if holds("unknown", launches) else claims[:-1]
            for claim in claims:
                self.assertTrue(holds(claim, launches), f"line {number}: {claim}: {launches}")

    def test_every_expectation(self) -> None:
        paths = sorted([*DATA.glob("source/*/*.cu"), *DATA.glob("source/*/*.py")])
        self.assertTrue(paths)
        for path in paths:
            with self.subTest(f"{path.parent.name}/{path.name}"):
                options = self.options(path.read_text().splitlines())
                self.check_file(path, self.json("check --all", path, *options, status=None))

    def test_every_project(self) -> None:
        folders = sorted((DATA / "projects").iterdir())
        self.assertTrue(folders)
        for folder in folders:
            report = self.json("check --all -d h100", folder, status=None)
            for path in sorted(folder.rglob("*.*")):
                with self.subTest(str(path.relative_to(DATA))):
                    self.check_file(path, report)
