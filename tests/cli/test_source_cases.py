"""check, against the `expect:` comments of the files in tests/data/source. Its README has the form."""

import os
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
        [entry for each in launches for entry in each[key] if rest and entry["rule"] == rest[0]]
        for key in ("findings", "conditions")
    )
    severities = {each["severity"] for each in findings}
    if word == "not":
        return bool(status != rest[0])
    if word == "breaks":
        return any(has_point(each, rest[1:]) for each in conditions)
    if word in ("warns", "never"):
        return bool(findings or conditions) == (word == "warns")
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

    def check_file(self, path: Path) -> None:
        lines = path.read_text().splitlines()
        report = self.json("check --all", path, *self.options(lines), status=None)
        expected = {
            number: line.split("// expect: ")[1].split("; ")
            for number, line in enumerate(lines, 1)
            if "// expect: " in line
        }
        found = defaultdict(list)
        for launch in report["launches"]:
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
        paths = sorted((DATA / "source").glob("*/*.cu"))
        self.assertTrue(paths)
        for path in paths:
            with self.subTest(f"{path.parent.name}/{path.name}"):
                self.check_file(path)
