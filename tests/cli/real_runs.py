"""Compiles generated programs for the host, and runs them with a recorder for each launch."""

import os
import re
import subprocess
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from generated_programs import HEAD, SIZES, Program

# In the order of the recorder's bits. The limits are those of the default target.
RULES = [
    "zero-dimension",
    "block-threads",
    "grid-dimension",
    "shared-memory",
    "shared-memory-opt-in",
]

RECORDER = r"""
#include <cstdio>
struct dim3 {
    unsigned x, y, z;
    dim3(unsigned a = 1, unsigned b = 1, unsigned c = 1) : x(a), y(b), z(c) {}
};
static int now_n, now_m;
static unsigned told[LINES]; // For each line, the sets of broken rules that were printed.
static void record(int line, dim3 g, dim3 b, size_t smem = 0)
{
    int broken = !(g.x && g.y && g.z && b.x && b.y && b.z)
        | (1.0 * b.x * b.y * b.z > 1024) << 1
        | (g.x > 2147483647 || g.y > 65535 || g.z > 65535) << 2
        | (smem > 65536) << 3
        | (smem > 49152 && smem <= 65536) << 4;
    if (told[line] >> broken & 1) return;
    told[line] |= 1u << broken;
    printf("%d %d %d %d <<<(%u, %u, %u), (%u, %u, %u), %zu>>>\n",
           line, now_n, now_m, broken, g.x, g.y, g.z, b.x, b.y, b.z, smem);
}
#define LAUNCH(...) record(__LINE__, __VA_ARGS__)
#define __global__
"""

MAIN = r"""
#include <cstring>
int main()
{
    for (auto run : entries)
        for (int n : sizes)
            for (int m : sizes) run(now_n = n, now_m = m);
    for (int i; scanf("%d %d %d", &i, &now_n, &now_m) == 3;) {
        memset(told, 0, sizeof told);
        entries[i](now_n, now_m);
    }
}
"""

Point = tuple[int, int]


@dataclass(frozen=True)
class Run:
    """One launch that was made."""

    point: Point
    broken: frozenset[str]
    arguments: str

    def __str__(self) -> str:
        return f"run({self.point[0]}, {self.point[1]}) launches {self.arguments}"


def source(programs: list[Program]) -> str:
    return HEAD + "".join(program.text for program in programs)


def real_runs(
    folder: Path, programs: list[Program], points: list[set[Point]]
) -> dict[int, list[Run]]:
    """The launches made at each line of source(programs).

    Over SIZES, only the first with each set of broken rules; at a program's points, all such sets.
    Globals and statics live on from run to run, as they would in an application.
    """
    text = source(programs)
    entries = ", ".join(f"{each.name}::run" for each in programs)
    (folder / "real.cpp").write_text(
        "\n".join(
            [
                f"#define LINES {len(text.splitlines()) + 1}",
                RECORDER,
                "#line 1",
                re.sub(r"work<<<(.*)>>>\(\)", r"LAUNCH(\1)", text),
                *(f"namespace {each.name} {{\n{each.hidden}}}" for each in programs),
                f"void (*entries[])(int, int) = {{{entries}}};",
                f"const int sizes[] = {{{', '.join(map(str, SIZES))}}};",
                MAIN,
            ]
        )
    )
    compiler = os.environ.get("CXX", "c++")
    flags = ["-std=c++17", "-O0", "-w", "-fwrapv", "-pipe"]
    subprocess.run([compiler, *flags, "real.cpp", "-o", "real"], cwd=folder, check=True)
    output = subprocess.run(
        [folder / "real"],
        input="".join(f"{i} {n} {m}\n" for i, each in enumerate(points) for n, m in sorted(each)),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
        timeout=300,
    ).stdout
    runs = defaultdict(list)
    for row in output.splitlines():
        line, n, m, bits, arguments = row.split(" ", 4)
        broken = frozenset(rule for i, rule in enumerate(RULES) if int(bits) >> i & 1)
        runs[int(line)].append(Run((int(n), int(m)), broken, arguments))
    return runs
