#!/usr/bin/env python3
"""thresholds.py PROGRAM SOURCE: each kernel must fail where check says it does, and not one below."""

import json
import os
import subprocess
import sys

SKIPPED = 77
RIGHT, WRONG, NO_GPU = range(3)


def main(program: str, source: str) -> int:
    def outcome(which: int, size: int) -> int:
        return subprocess.run([program, str(which), str(size)], check=False).returncode

    if outcome(0, 1) == NO_GPU:
        print("there is no GPU with 7 GiB free")
        return 1 if os.environ.get("CUDACFG_REQUIRE_GPU") == "1" else SKIPPED
    command = [os.environ["CUDACFG"], "check", source, "-d", "0", "--json"]
    report = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    faults = 0
    for which, launch in enumerate(report["launches"]):
        size = min(int(each["breaks_at"]["n"]) for each in launch["conditions"] if each["at"])
        outcomes = outcome(which, size - 1), outcome(which, size)
        faults += outcomes != (RIGHT, WRONG)
        print(launch["kernel"], size, *(["right", "wrong", "no GPU"][each] for each in outcomes))
    assert len(report["launches"]) >= 12, report
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
