"""check, against generated programs that really run, with a recorder in place of each launch.

SOUNDNESS_COUNT     how many programs
SOUNDNESS_SEED      which ones
SOUNDNESS_FAILURES  a folder that gets each failing program; a tally is then printed too
SOUNDNESS_TIMEOUT   seconds until check is taken to hang on a file; a quarter for one program
"""

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from contradictions import contradictions, points_to_run
from generated_programs import HEAD, Program, generate
from harness import PROGRAM, Case
from real_runs import real_runs, source

COUNT = int(os.environ.get("SOUNDNESS_COUNT", 300))
SEED = int(os.environ.get("SOUNDNESS_SEED", 1))
FAILURES = os.environ.get("SOUNDNESS_FAILURES")
TIMEOUT = float(os.environ.get("SOUNDNESS_TIMEOUT", 60))
PROGRAMS_IN_A_FILE = 100
NO_ANSWER = "no answer"

# The least share of launches with each status. Without them, "unknown" for all would pass.
FLOORS = {"valid": 0.40, "conditional": 0.25, "invalid": 0.14}


class NoAnswer(Exception):
    pass


@dataclass
class Failure:
    program: Program
    claims: list[tuple[str, str]]  # The kind of contradiction, and its line and evidence.
    needs_neighbours: bool = False

    def __str__(self) -> str:
        """A file to give to check. The notes come last, so that its lines are as they say."""
        notes = [f"{kind}: {evidence}" for kind, evidence in self.claims]
        if self.needs_neighbours:
            notes.append("This happens only in one file with the programs around it.")
        if self.program.hidden:
            notes += ["The real run also has:", *self.program.hidden.splitlines()]
        notes.append(f"SOUNDNESS_SEED={SEED}")
        return source([self.program]) + "".join(f"// {note}\n" for note in notes)


@dataclass
class Outcome:
    statuses: Counter[str] = field(default_factory=Counter)
    failures: list[Failure] = field(default_factory=list)


class Soundness(Case):
    def reports(self, folder: Path, programs: list[Program]) -> dict[int, list[Any]]:
        """check's launches, by line."""
        (folder / "programs.cu").write_text(source(programs))
        try:
            done = subprocess.run(
                [PROGRAM, "check", "programs.cu", "--json"],
                env=self.env,
                cwd=folder,
                capture_output=True,
                text=True,
                timeout=TIMEOUT if len(programs) > 1 else TIMEOUT / 4,
                check=False,
            )
            if done.returncode not in (0, 1):
                raise NoAnswer(f"exit {done.returncode}: {done.stderr[:2000]!r}")
            launches = json.loads(done.stdout)["launches"]
        except (subprocess.TimeoutExpired, json.JSONDecodeError) as error:
            raise NoAnswer(str(error)) from error
        by_line = defaultdict(list)
        for launch in launches:
            by_line[launch["line"]].append(launch)
        return by_line

    def compare(self, folder: Path, programs: list[Program]) -> Outcome:
        reports = self.reports(folder, programs)
        starts = [HEAD.count("\n")]
        for program in programs:
            starts.append(starts[-1] + program.text.count("\n"))
        points = [
            {
                point
                for line in program.sites
                for report in reports[start + line]
                for point in points_to_run(report)
            }
            for program, start in zip(programs, starts)
        ]
        runs = real_runs(folder, programs, points)
        outcome = Outcome(Counter(each["status"] for line in reports.values() for each in line))
        for program, start in zip(programs, starts):
            claims = [
                (kind, f"line {starts[0] + line}: {evidence}")
                for line, site in program.sites.items()
                for kind, evidence in contradictions(
                    program, site, reports[start + line], runs[start + line]
                )
            ]
            if claims:
                outcome.failures.append(Failure(program, claims))
        return outcome

    def outcomes(self, programs: list[Program]) -> list[Outcome]:
        """If a file gets no answer, its programs are tried one by one, to find those to blame."""
        with tempfile.TemporaryDirectory(dir=self.folder) as name:
            try:
                return [self.compare(Path(name), programs)]
            except NoAnswer as error:
                together = Failure(programs[0], [(NO_ANSWER, str(error))], needs_neighbours=True)
            rest, failures = [], []
            for program in programs:
                try:
                    self.reports(Path(name), [program])
                    rest.append(program)
                except NoAnswer as error:
                    failures.append(Failure(program, [(NO_ANSWER, str(error))]))
        if not failures:
            return [Outcome(failures=[together])]
        return [Outcome(failures=failures), *(self.outcomes(rest) if rest else [])]

    def outcomes_from(self, first: int) -> list[Outcome]:
        indexes = range(first, min(first + PROGRAMS_IN_A_FILE, COUNT))
        return self.outcomes([generate(SEED, index) for index in indexes])

    def example(self, failures: list[Failure]) -> Failure:
        """A short program that fails in a file of its own, if there is one."""
        shortest = sorted(failures, key=lambda failure: len(failure.program.text))
        for failure in shortest[:5]:
            if any(outcome.failures for outcome in self.outcomes([failure.program])):
                return failure
            failure.needs_neighbours = True
        return shortest[0]

    def test_no_run_contradicts_a_verdict(self) -> None:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            files = pool.map(self.outcomes_from, range(0, COUNT, PROGRAMS_IN_A_FILE))
            outcomes = [outcome for file in files for outcome in file]
        statuses = sum((outcome.statuses for outcome in outcomes), Counter[str]())
        failures = [failure for outcome in outcomes for failure in outcome.failures]
        tally = (
            f"{len(failures)} of {COUNT} programs contradict check: {dict(kinds(outcomes))}\n"
            f"launches: {dict(statuses)}"
        )
        example = self.example(failures) if failures else None
        if FAILURES:
            print(tally, file=sys.stderr)
            Path(FAILURES).mkdir(parents=True, exist_ok=True)
            for failure in failures:
                (Path(FAILURES) / f"{failure.program.name}.cu").write_text(str(failure))
        if example:
            self.fail(f"{tally}\n\n{example}")
        for status, floor in FLOORS.items():
            self.assertGreaterEqual(
                statuses[status] / statuses.total(), floor, f"{status}\n{tally}"
            )


def kinds(outcomes: list[Outcome]) -> Counter[str]:
    return Counter(
        kind for outcome in outcomes for failure in outcome.failures for kind, _ in failure.claims
    )
