"""Seeded C++ expressions, and a compiler to say what they mean."""

import os
import random
import subprocess
from pathlib import Path

TYPES = ["int", "int", "unsigned", "long", "size_t", "short", "unsigned char", "int64_t"]
LITERALS = "1 2 3 7 32 255 256 1000 65536 100000 0x100 017 4u 5L 9ull 2147483647 0xffffffff".split()

PRELUDE = """
#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstdint>
#include <cstdio>
struct dim3 {
    unsigned x, y, z;
    dim3(unsigned a = 1, unsigned b = 1, unsigned c = 1) : x(a), y(b), z(c) {}
};
static void record(long id, dim3 g, dim3 b, size_t smem = 0)
{
    printf("%ld %u %u %u %u %u %u %zu\\n", id, g.x, g.y, g.z, b.x, b.y, b.z, smem);
}
"""


def expression(dice: random.Random, names: list[str], depth: int) -> str:
    """Nothing in it is undefined under -fwrapv."""
    if depth == 0 or dice.random() < 0.15:
        return dice.choice(names if names and dice.random() < 0.6 else LITERALS)
    a, b, c = (expression(dice, names, depth - 1) for _ in range(3))
    divisor = dice.choice(["2", "7", "32", "256u", "1000L"])
    return dice.choice(
        [
            f"{a} {dice.choice('++--**')} {b}",
            f"({a} {dice.choice('+-*&|^')} {b})",
            f"({a}) {dice.choice('/%')} {divisor}",
            f"({a} + {divisor} - 1) / {divisor}",
            f"(({a}) {dice.choice(['<<', '>>'])} {dice.randrange(12)})",
            f"(({a}) {dice.choice(['<', '>', '<=', '==', '!=', '&&', '||'])} ({b}) ? {b} : {c})",
            f"({dice.choice(TYPES)})({a})",
            f"static_cast<{dice.choice(TYPES)}>({a})",
            f"({dice.choice('~!-')}({a}))",
            f"std::{dice.choice(['min', 'max'])}<long>({a}, {b})",
            f"(long){dice.choice(['ceil', 'floor', ''])}((int)({a}) / {dice.choice(['3.0', '256.0f'])})",
            f"({a}, {b})",
            f"sizeof({dice.choice(TYPES)})",
        ]
    )


def compiled_output(folder: Path, code: str) -> list[list[int]]:
    (folder / "oracle.cpp").write_text(PRELUDE + code)
    compiler = os.environ.get("CXX", "c++")
    subprocess.run(
        [compiler, "-w", "-fwrapv", "oracle.cpp", "-o", "oracle"], cwd=folder, check=True
    )
    output = subprocess.run([folder / "oracle"], capture_output=True, text=True, check=True).stdout
    return [[int(word) for word in line.split()] for line in output.splitlines()]
