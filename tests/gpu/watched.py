#!/usr/bin/env python3
"""watched.py BAD_LAUNCHES: run must name each of that program's faults, with its line and rule."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

SKIPPED = 77


def main(program: str) -> int:
    alone = subprocess.run([program], capture_output=True, text=True, check=False)
    if alone.returncode == SKIPPED:
        print("there is no GPU")
        return 1 if os.environ.get("CUDACFG_REQUIRE_GPU") == "1" else SKIPPED
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "report.json"
        command = [os.environ["CUDACFG"], "run", "--json", "-o", str(report), "--", program]
        watched = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
        launches = json.loads(report.read_text())["launches"]
    assert (watched.stdout, watched.returncode) == (alone.stdout, 1), watched
    made = [line.split() for line in alone.stdout.splitlines()]
    assert sum(each["count"] for each in launches) == len(made), launches
    for (line, rule, result), launch in zip(made, launches, strict=True):
        assert (rule == "-") == (result == "cudaSuccess") == launch["valid"], (line, result, launch)
        assert launch["result"] == result, (line, result, launch)
        if rule != "-":
            assert rule in [each["rule"] for each in launch["findings"]], (line, launch)
            assert launch["origin"]["line"] == int(line), (line, launch["origin"])
            assert launch["origin"]["file"].endswith("bad_launches.cu"), launch["origin"]
    print(f"{len(made)} launches agree with CUDA")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
