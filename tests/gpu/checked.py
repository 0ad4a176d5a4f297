#!/usr/bin/env python3
"""checked.py PROGRAM SOURCE: each launch of the source must run if and only if check says valid."""

import json
import os
import subprocess
import sys

SKIPPED = 77
NO_GPU = 2


def main(program: str, source: str) -> int:
    if subprocess.run([program, "0"], check=False).returncode == NO_GPU:
        print("there is no GPU")
        return 1 if os.environ.get("CUDACFG_REQUIRE_GPU") == "1" else SKIPPED
    command = [os.environ["CUDACFG"], "check", source, "-d", "0", "--json"]
    launches = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    statuses = []
    for which, launch in enumerate(launches["launches"]):
        runs = subprocess.run([program, str(which)], check=False).returncode == 0
        assert launch["status"] == ("valid" if runs else "invalid"), launch
        statuses.append(launch["status"])
    assert set(statuses) == {"valid", "invalid"}, statuses
    print(f"{len(statuses)} launches agree with the GPU")
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
