"""A witness goes wrong when the host runs it under sanitizers, and a printed fix mends its fault."""

import os
import re
import shutil
import subprocess
import unittest
from typing import Any

from generated_kernels import Program, generate
from harness import Case

COUNT = int(os.environ.get("WITNESS_COUNT", "54"))
CLANG = shutil.which("clang++") or ""
SANITIZERS = "-fsanitize=address,undefined,unsigned-integer-overflow,implicit-conversion"
REFUSED = 3

# The arguments: a program, n, m, and a block and thread. "edges" adds the first and last of each.
PRELUDE = f"""
#include <cstdint>
#include <cstdlib>
#include <sys/mman.h>
#define __global__
#define __device__
#define __shared__ static
struct dim3 {{
    unsigned x, y, z;
    dim3(int64_t a = 1, int64_t b = 1) : x((unsigned)a), y((unsigned)b), z(1) {{}}
}};
dim3 gridDim, blockDim, blockIdx, threadIdx, wanted_block, wanted_thread;
void *dynamic_memory;
bool runs_edges;
template <class Kernel> void run(dim3 grid, dim3 block, size_t bytes, Kernel kernel) {{
    gridDim = grid, blockDim = block, dynamic_memory = malloc(bytes);
    blockIdx = wanted_block, threadIdx = wanted_thread;
    if (blockIdx.x < grid.x && blockIdx.y < grid.y && threadIdx.x < block.x && threadIdx.y < block.y)
        kernel();
    else if (!runs_edges)
        exit({REFUSED});
    for (int corner = 0; corner < 16 && runs_edges; corner++) {{
        blockIdx = dim3(corner & 1 ? grid.x - 1 : 0, corner & 2 ? grid.y - 1 : 0);
        threadIdx = dim3(corner & 4 ? block.x - 1 : 0, corner & 8 ? block.y - 1 : 0);
        kernel();
    }}
}}
char *room(int64_t bytes) {{
    if (bytes)
        return (char *)malloc((size_t)bytes);
    return (char *)mmap(0, 1L << 36, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON | MAP_NORESERVE, -1, 0);
}}
"""
MAIN = """
int main(int count, char **words) {
    wanted_block = dim3(atol(words[4]), atol(words[5]));
    wanted_thread = dim3(atol(words[6]), atol(words[7]));
    runs_edges = count > 8;
    starts[atoi(words[1])](atol(words[2]), atol(words[3]));
}
"""


def source_of(program: Program) -> str:
    return f"{program.kernel}\nvoid f(char *data, int64_t n, int64_t m) {{\n{program.launch}\n}}\n"


def for_the_host(seed: int, program: Program) -> str:
    def launch(match: re.Match[str]) -> str:
        has_bytes = re.sub(r"dim3\(.*?, \(?.*?\)(?=, d|$)", "d", match[1]).count(",") > 1
        return f"run({match[1]}{', 0' * (not has_bytes)}, [&] {{ k{match[2]}; }});"

    source = re.sub(r"k<<<(.*)>>>(.*);", launch, source_of(program))
    source = re.sub(r"extern __shared__ (\w+) (\w+)\[\]", r"\1 *\2 = (\1 *)dynamic_memory", source)
    start = f"void start(int64_t n, int64_t m) {{ f(room({program.data_bytes}), n, m); }}"
    return f"namespace p{seed} {{\n{source}{start}\n}}\n"


def with_fix(source: str, entry: Any) -> str:
    fix = entry["fix"]
    if match := re.search(r"use (if \(.*\))", fix):
        lines = source.split("\n")
        line, column = entry["at"]["line"] - 1, entry["at"]["column"] - 1
        lines[line] = f"{lines[line][:column]}{match[1]} {lines[line][column:]}"
        return "\n".join(lines)
    if match := re.fullmatch(r"launch with (.*) bytes", fix):
        return re.sub(r", \d+>>>", f", {match[1]}>>>", source)
    for edit in re.split(", | and ", fix.removeprefix("use ")):
        if edit.startswith("(int64_t)"):
            source = source.replace(edit.removeprefix("(int64_t)"), edit)
        else:
            name = edit.split()[1].removesuffix("()")
            source = re.sub(rf"\b(int|unsigned) {name}\b", f"int64_t {name}", source)
    return source


@unittest.skipUnless(CLANG, "needs clang++")
class Witnesses(Case):
    def entries(self, source: str, rule: str) -> list[Any]:
        (launch,) = self.json("check -d h100", self.write("k.cu", source), status=None)["launches"]
        self.assertEqual(launch["findings"], [])
        return [each for each in launch["conditions"] if each["rule"] == rule]

    def findings(self, program: Program, sizes: dict[str, int]) -> list[Any]:
        """With the sizes as constants."""
        constants = f") {{ int64_t n = {sizes['n']}, m = {sizes['m']};"
        source = source_of(program).replace(", int64_t n, int64_t m) {", constants)
        report = self.json("check -d h100", self.write("k.cu", source), status=None)
        found = [each for launch in report["launches"] for each in launch["findings"]]
        return [each for each in found if each["rule"] == program.rule]

    def outcome(self, seed: int, sizes: dict[str, int], witness: Any, *more: str) -> str:
        """What the sanitizers say, which is nothing if the threads went right."""
        numbers = [seed, sizes["n"], sizes["m"], *witness["block"][:2], *witness["thread"][:2]]
        done = subprocess.run(
            [self.folder / "kernels", *map(str, numbers), *more],
            env={"ASAN_OPTIONS": "detect_leaks=0:symbolize=0", "UBSAN_OPTIONS": "symbolize=0"},
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertNotEqual(done.returncode, REFUSED, "the launch has no such thread")
        return done.stderr

    def test_a_witness_goes_wrong_at_the_threshold_and_none_below(self) -> None:
        programs = [generate(seed) for seed in range(COUNT)]
        starts = ", ".join(f"p{seed}::start" for seed in range(COUNT))
        source = PRELUDE + "".join(map(for_the_host, range(COUNT), programs))
        source += f"void (*starts[])(int64_t, int64_t) = {{{starts}}};{MAIN}"
        command = [CLANG, "-w", SANITIZERS, "-fno-sanitize-recover=all", "-o", "kernels"]
        subprocess.run([*command, self.write("kernels.cpp", source)], cwd=self.folder, check=True)
        for seed, program in enumerate(programs):
            with self.subTest(seed=seed, source=source_of(program)):
                found = [
                    ({"m": 1} | {name: int(at) for name, at in each["breaks_at"].items()}, each)
                    for each in self.entries(source_of(program), program.rule)
                ]
                for sizes, entry in found:
                    report = self.outcome(seed, sizes, entry["witness"])
                    self.assertRegex(report, "runtime error|AddressSanitizer", entry)
                sizes, entry = min(found, key=lambda each: each[0]["n"] * each[0]["m"])
                for name in (name for name, size in sizes.items() if size > 1):
                    below = sizes | {name: sizes[name] - 1}
                    self.assertEqual(self.outcome(seed, below, entry["witness"], "edges"), "")
                    self.assertEqual(self.findings(program, below), [])
                for entry in self.findings(program, sizes) or self.fail("no finding at the sizes"):
                    report = self.outcome(seed, sizes, entry["witness"])
                    self.assertRegex(report, "runtime error|AddressSanitizer", entry)

    def test_the_fixes_remove_the_fault(self) -> None:
        for seed in range(COUNT):
            program = generate(seed)
            source = source_of(program)
            with self.subTest(seed=seed, source=source):
                entries = self.entries(source, program.rule)
                self.assertTrue(entries)
                for entry in entries:
                    left = self.entries(with_fix(source, entry), program.rule)
                    lines = [each["at"]["line"] for each in left]
                    self.assertNotIn(entry["at"]["line"], lines, (entry, left))
