#!/usr/bin/env python3
"""commands.py BUILD NAME: times a command against its baseline, and fails if it misses its goal."""

import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

SKIPPED = 77
BUILD = Path(sys.argv[1]).resolve()
PROGRAM = BUILD / "cudacfg"
TOOLS = BUILD / "tests" / "bench"
GRID: list[str | Path] = [PROGRAM, "grid", "3000", "-b", "256", "-q"]


@dataclass
class Race:
    ratio: float  # our time over the baseline's
    megabytes: float


def race(runs: int, ours: list[str | Path], baseline: list[str | Path]) -> Race:
    printed = subprocess.check_output([TOOLS / "race", str(runs), *ours, ";", *baseline])
    seconds, kilobytes, base_seconds, base_kilobytes = map(float, printed.split())
    for command, time, memory in (ours, seconds, kilobytes), (
        baseline,
        base_seconds,
        base_kilobytes,
    ):
        words = " ".join(word.name if isinstance(word, Path) else word for word in command)
        print(f"{time * 1e3:9.2f} ms {memory / 1e3:6.1f} MB  {words}")
    return Race(seconds / base_seconds, kilobytes / 1e3)


def need(program: str) -> Path:
    found = shutil.which(program)
    if not found:
        print(f"{program} is not on the PATH")
        sys.exit(SKIPPED)
    return Path(found)


def start_up(_: Path) -> bool:
    named = race(3000, [*GRID, "-d", "rtx4090"], [TOOLS / "empty"]).ratio
    os.environ["CUDA_VISIBLE_DEVICES"] = ""
    has_driver = Path("/proc/driver/nvidia").exists()
    default = named if has_driver else race(3000, GRID, [TOOLS / "empty"]).ratio
    print(f"over an empty program: {named:.2f} with a named target", end="")
    print("" if has_driver else f", {default:.2f} with no driver", "(goal 1.8)")
    return max(named, default) <= 1.8


def cache(_: Path) -> bool:
    need_gpu()
    ratio = race(31, GRID, [TOOLS / "properties"]).ratio
    print(f"{1 / ratio:.0f} times as fast as asking the driver (goal 50)")
    return 1 / ratio >= 50


def recorded_table(folder: Path) -> Path:
    """The recorded launches, without the runtime's answers, repeated to a million rows."""
    recorded = (Path(__file__).parents[1] / "data" / "h200-launches.tsv").read_text().splitlines()
    header, *rows = ["\t".join(line.split("\t")[:-2]) + "\n" for line in recorded]
    table = folder / "launches.tsv"
    table.write_text(header + "".join(rows) * (1_000_000 // len(rows)))
    return table


def batch(folder: Path) -> bool:
    table = recorded_table(folder)
    result = race(
        7,
        [PROGRAM, "batch", "-d", "h200", table],
        [need("mawk"), "-F\\t", "-v", "OFS=\\t", "{ $1 = $1; print }", table],
    )
    print(f"{result.ratio:.2f} times mawk's time (goal 2), in {result.megabytes:.1f} MB (goal 16)")
    return result.ratio <= 2 and result.megabytes < 16


def batch_json(folder: Path) -> bool:
    command: list[str | Path] = [PROGRAM, "batch", "-d", "h200", recorded_table(folder)]
    ratio = race(3, [*command, "--json"], command).ratio
    print(f"{ratio:.1f} times the time of TSV (goal 10)")
    return ratio <= 10


def toolkit_library(name: str) -> Path:
    library = need("nvcc").resolve().parents[1] / "lib64" / name
    if not library.exists():
        print(f"there is no {library}")
        sys.exit(SKIPPED)
    return library


def kernels(_: Path) -> bool:
    library = toolkit_library("libcublas.so")
    met = True
    for name, goal in ("text", 2), ("tsv", 3.5):
        result = race(
            7,
            [PROGRAM, "kernels", library, "--format", name],
            [need("cuobjdump"), "-res-usage", library],
        )
        print(
            f"{1 / result.ratio:.1f} times as fast as cuobjdump (goal {goal}), in {result.megabytes:.0f} MB (goal 150)"
        )
        met &= 1 / result.ratio >= goal and result.megabytes < 150
    return met


def batch_binary(folder: Path) -> bool:
    """100 kernels, each named by a part of its name, against a table of the first alone."""
    library = toolkit_library("libcublas.so")
    listed = subprocess.check_output(
        [PROGRAM, "kernels", library, "-d", "h100", "--get", "name"], text=True
    )
    names = sorted(set(listed.splitlines()))
    rows = [f"128\t{name[1:]}\n" for name in names[:: len(names) // 100][:100]]
    (folder / "all.tsv").write_text("block\tkernel\n" + "".join(rows))
    (folder / "one.tsv").write_text("block\tkernel\n" + rows[0])
    command: list[str | Path] = [PROGRAM, "batch", "--binary", library]
    ratio = race(7, [*command, folder / "all.tsv"], [*command, folder / "one.tsv"]).ratio
    print(f"{ratio:.2f} times one reading (goal 2)")
    return ratio <= 2


def sweep(_: Path) -> bool:
    library = toolkit_library("libcublasLt.so")
    command: list[str | Path] = [
        PROGRAM,
        "occupancy",
        "--binary",
        library,
        "-d",
        "t4,a100,h100,b200,rtx5090",
    ]
    megabytes = race(1, command, [TOOLS / "empty"]).megabytes
    print(f"{megabytes:.0f} MB (goal 300)")
    return megabytes < 300


def ranges(_: Path) -> bool:
    cases: list[list[str | Path]] = [
        ["k<<<dim3(4, (n + 7) / 8), 256>>>(p)", "-D", "n=1.."],
        ["k<<<(n + 255) / 256, 256>>>(p)", "-D", "n=1..1e9", "--size", "n"],
    ]
    ratio = max(
        race(300, [PROGRAM, "validate", "-d", "a100", *case], [TOOLS / "empty"]).ratio
        for case in cases
    )
    print(f"{ratio:.1f} times an empty program (goal 100)")
    return ratio <= 100


def check(folder: Path) -> bool:
    """Against nvcc's preprocessor, and then at ten times the file and the tree."""
    sample = Path(__file__).parents[1] / "data" / "source/forms/launches.cu"
    command: list[str | Path] = [PROGRAM, "check", "-d", "a100"]
    speed = 1 / race(7, [*command, sample], [need("nvcc"), "-E", sample]).ratio
    print(f"{speed:.0f} times as fast as nvcc -E (goal 15)")
    for copies in 100, 1000:
        texts = [f"namespace n{i} {{\n{sample.read_text()}}}\n" for i in range(copies)]
        (folder / f"{copies}.cu").write_text("".join(texts))
        (folder / str(copies)).mkdir()
        for i, text in enumerate(texts):
            (folder / str(copies) / f"{i}.cu").write_text(text)
    met = speed >= 15
    for suffix in ".cu", "":
        result = race(3, [*command, folder / f"1000{suffix}"], [*command, folder / f"100{suffix}"])
        print(
            f"{result.ratio:.1f} times the time (goal 13), in {result.megabytes:.0f} MB (goal 100)"
        )
        met &= result.ratio <= 13 and result.megabytes < 100
    return met


def need_gpu() -> None:
    if subprocess.run([PROGRAM, "device", "0", "--get", "name"], check=False).returncode != 0:
        sys.exit(1 if os.environ.get("CUDACFG_REQUIRE_GPU") == "1" else SKIPPED)


LOAD = BUILD / "tests" / "gpu" / "bad-launches"
WATCH: list[str | Path] = [PROGRAM, "run", "--strict", "--"]


def run_launches(_: Path) -> bool:
    """The loop's own time, which leaves out CUDA's start."""
    need_gpu()
    loop: list[str | Path] = [LOAD, "same", "300000"]
    ratios = sorted(
        float(subprocess.check_output(WATCH + loop)) / float(subprocess.check_output(loop))
        for _ in range(5)
    )
    print(
        f"{ratios[2]:.3f} times its own time (goal 1.15), from {ratios[0]:.3f} to {ratios[4]:.3f}"
    )
    return ratios[2] <= 1.15


def run_memory(_: Path) -> bool:
    need_gpu()
    few, many = (
        race(1, [*WATCH, LOAD, "distinct", count], [TOOLS / "empty"]).megabytes
        for count in ("100000", "10000000")
    )
    print(f"{many / few:.2f} times the memory at 100 times the launches (goal 1.2)")
    return many <= 1.2 * few


TRAINING = """
import time, torch
model = torch.nn.TransformerEncoderLayer(512, 8, batch_first=True).cuda()
optimizer = torch.optim.AdamW(model.parameters())
data = torch.randn(32, 128, 512, device="cuda")
times = []
for _ in range(400):
    start = time.perf_counter()
    optimizer.zero_grad(); model(data).sum().backward(); optimizer.step(); torch.cuda.synchronize()
    times.append(time.perf_counter() - start)
print(sorted(times)[200])
"""


def run_training(_: Path) -> bool:
    """The median step, at its best of two runs, which leaves out Python's start."""
    train = [sys.executable, "-c", TRAINING]
    if subprocess.run([sys.executable, "-c", "import torch"], check=False).returncode != 0:
        sys.exit(SKIPPED)
    need_gpu()
    commands = [train, [str(PROGRAM), "run", "--", *train]] * 2
    steps = [float(subprocess.check_output(command)) for command in commands]
    ratio = min(steps[1::2]) / min(steps[::2])
    print(f"{ratio:.3f} times its own step of {min(steps[::2]) * 1e3:.2f} ms (goal 1.05)")
    return ratio <= 1.05


if __name__ == "__main__":
    benchmarks = {
        "start-up": start_up,
        "cache": cache,
        "batch": batch,
        "batch-json": batch_json,
        "batch-binary": batch_binary,
        "kernels": kernels,
        "sweep": sweep,
        "ranges": ranges,
        "check": check,
        "run-launches": run_launches,
        "run-memory": run_memory,
        "run-training": run_training,
    }
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = scratch
        os.environ.pop("CUDACFG_DEVICE", None)
        sys.exit(0 if benchmarks[sys.argv[2]](Path(scratch)) else 1)
