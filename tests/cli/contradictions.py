"""Where what check says of a launch cannot be true, given the runs that were made.

No generated program wraps at the inputs that are run, so a host-overflow condition excuses nothing.
"""

from collections.abc import Iterator
from typing import Any

from generated_programs import LARGEST_INPUT, Program, Site
from real_runs import RULES, Point, Run

Claim = tuple[str, str]  # The kind of contradiction, and the evidence.


def threshold_points(condition: Any) -> list[Point]:
    """Where the condition says that the launch breaks; none if a run cannot be steered there."""
    at = condition["breaks_at"]
    if condition["rule"] not in RULES or not at or not set(at) <= {"n", "m"}:
        return []
    if not all(1 <= size <= LARGEST_INPUT for size in at.values()):
        return []
    # An input that is left out may still decide which call or iteration is reached.
    others = [*range(1, 13), *range(252, 258), *range(1025, 1031)]
    return sorted({(at.get("n", other), at.get("m", other)) for other in others})


def one_below(point: Point) -> set[Point]:
    n, m = point
    return {(max(n - 1, 1), m), (n, max(m - 1, 1))}


def points_to_run(launch: Any) -> set[Point]:
    """Each threshold, and one below."""
    points = set()
    for condition in launch["conditions"]:
        if at := threshold_points(condition):
            points |= {*at, *one_below(at[0])}
    return points


def breaks(run: Run, rule: str) -> bool:
    """Where two rules describe one fault, check may name either."""
    also = {"shared-memory-opt-in": "shared-memory", "block-dimension": "block-threads"}
    return rule in run.broken or also.get(rule) in run.broken


def missed_faults(reports: list[Any], runs: list[Run]) -> Iterator[Claim]:
    statuses = {report["status"] for report in reports}
    if not statuses <= {"valid", "conditional"}:
        return
    told = {each["rule"] for report in reports for each in report["conditions"]}
    kind = "missing condition" if "conditional" in statuses else "false valid"
    for run in runs:
        if untold := run.broken - told:
            yield kind, f"{run}, which breaks {', '.join(sorted(untold))}"
            return


def false_errors(program: Program, site: Site, report: Any, runs: list[Run]) -> Iterator[Claim]:
    saw_all = program.every_path_runs and not site.alone
    if not runs:
        if saw_all:
            yield "invalid but never reached", "no n and m lead to it"
    elif saw_all or not site.repeats:
        for rule in (each["rule"] for each in report["findings"] if each["severity"] == "error"):
            if not any(breaks(run, rule) for run in runs):
                yield "false invalid", f"no run breaks {rule}; {runs[0]}"


def false_thresholds(program: Program, site: Site, report: Any, runs: list[Run]) -> Iterator[Claim]:
    if site.repeats and not program.every_path_runs:
        return
    for condition in report["conditions"]:
        points = set(threshold_points(condition))
        there = [run for run in runs if run.point in points]
        if there and not any(breaks(run, condition["rule"]) for run in there):
            said = f"{condition['rule']} is said to break at {condition['breaks_at']}"
            yield "false threshold", f"{said}, but {there[0]}"


def late_thresholds(reports: list[Any], runs: list[Run]) -> Iterator[Claim]:
    """A launch that already breaks one below its threshold, where no other condition says so."""
    if any(report["status"] != "conditional" for report in reports):
        return
    conditions = [each for report in reports for each in report["conditions"]]
    for rule in RULES:
        points = [threshold_points(each) for each in conditions if each["rule"] == rule]
        if not all(points):
            continue
        thresholds = [each[0] for each in points]
        below = {point for threshold in thresholds for point in one_below(threshold)}
        for run in runs:
            if run.point in below and rule in run.broken:
                if not any(n <= run.point[0] and m <= run.point[1] for n, m in thresholds):
                    yield "late threshold", f"{rule} is said to start at {thresholds}, but {run}"
                    return


def contradictions(
    program: Program, site: Site, reports: list[Any], runs: list[Run]
) -> Iterator[Claim]:
    """`reports` are check's launches at one line: a template may have one for each instance."""
    if not reports:
        yield "missing launch", "the report does not have it"
        return
    yield from missed_faults(reports, runs)
    yield from late_thresholds(reports, runs)
    for report in reports:
        if report["status"] == "invalid":
            yield from false_errors(program, site, report, runs)
        elif report["status"] == "conditional":
            yield from false_thresholds(program, site, report, runs)
