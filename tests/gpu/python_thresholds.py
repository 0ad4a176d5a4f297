#!/usr/bin/env python3
"""python_thresholds.py SOURCE: Triton and CuPy must fail where check says, and not one below."""

import ast
import importlib
import json
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

SKIPPED = 77


def succeeds(action: Callable[[], object]) -> bool:
    """In a process of its own, as a bad access spoils its CUDA context."""
    child = os.fork()
    if not child:
        try:
            os._exit(0 if action() else 1)
        except Exception as error:
            print(f"    {type(error).__name__}: {str(error).strip().splitlines()[-1]}", flush=True)
            os._exit(1)
    return os.waitpid(child, 0)[1] == 0


def load(source: Path) -> ModuleType | None:
    sys.path.insert(0, str(source.parent))
    sys.dont_write_bytecode = True
    try:
        cases = importlib.import_module(source.stem)
    except (ImportError, RuntimeError):
        return None
    return cases if succeeds(lambda: cases.torch.cuda.mem_get_info()[0] > 5 << 30) else None


def main(source: Path) -> int:
    cases = load(source)
    if not cases:
        print("it needs PyTorch, Triton, CuPy and a GPU with 5 GiB free")
        return 1 if os.environ.get("CUDACFG_REQUIRE_GPU") == "1" else SKIPPED
    command = [os.environ["CUDACFG"], "check", str(source), "-d", "0", "--all", "--json"]
    report = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    functions = [
        each for each in ast.parse(source.read_text()).body if isinstance(each, ast.FunctionDef)
    ]
    faults = 0
    for launch in report["launches"]:
        name = [each.name for each in functions if each.lineno < launch["line"]][-1]
        size = min(int(each["breaks_at"]["n"]) for each in launch["conditions"])
        outcomes = [succeeds(lambda: getattr(cases, name)(n)) for n in (size - 1, size)]
        faults += outcomes != [True, False]
        print(name, size, *("right" if each else "wrong" for each in outcomes), flush=True)
    assert len(report["launches"]) >= 12, report
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
