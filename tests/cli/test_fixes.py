"""The index code of a fix is compiled and run: it must reach each element once."""

import json
import random

from harness import DATA, Case

PROGRAM = """
#include <stdint.h>
#include <stdio.h>
#include <vector>
struct dim3 { unsigned x, y, z; } gridDim, blockDim, blockIdx, threadIdx;
std::vector<int> hits;
#define EACH(i, n) for (i.z = 0; i.z < n.z; i.z++) for (i.y = 0; i.y < n.y; i.y++) for (i.x = 0; i.x < n.x; i.x++)
void handle(int64_t x, int64_t y, int64_t z, dim3 share, dim3 size) {
    dim3 d;
    EACH(d, share) if (x + d.x < size.x && y + d.y < size.y && z + d.z < size.z)
        hits[((z + d.z) * size.y + y + d.y) * size.x + x + d.x]++;
}
void run(const char *name, void (*kernel)(), dim3 grid, dim3 block, size_t elements) {
    gridDim = grid, blockDim = block, hits.assign(elements, 0);
    EACH(blockIdx, grid) EACH(threadIdx, block) kernel();
    if (hits != std::vector<int>(elements, 1)) puts(name);
}
int main() {
"""


def braces(shape: list[int]) -> str:
    return "{%d, %d, %d}" % tuple(shape)


def typed(shape: list[int]) -> str:
    return "x".join(map(str, shape))


class IndexCode(Case):
    def test_folds_reach_every_element_once(self) -> None:
        profile = json.loads((DATA / "profiles" / "version-1.json").read_text())
        self.write("small.json", json.dumps({**profile, "max_grid_y": 2, "max_grid_z": 2}))
        seeded = random.Random(1)
        source = PROGRAM
        for _ in range(60):
            size = [seeded.randint(1, 40), seeded.randint(700, 900), seeded.choice([1, 1, 5])]
            share = [seeded.randint(1, 4), seeded.randint(1, 4), seeded.randint(1, 2)]
            by_block = seeded.random() < 0.3
            line = f"validate -b 32x32 -n {typed(size)} -d small.json"
            line += f" --per-{'block' if by_block else 'thread'} {typed(share)}"
            fix = self.json(line, status=1)["fix"]
            code = fix["steps"][0].partition(": ")[2]
            if by_block:
                z = f"bz * {share[2]}" if "bz" in code else "0"
                code = f"if (threadIdx.x || threadIdx.y) return; {code}"
                code += f" int64_t x = bx * {share[0]}, y = by * {share[1]}, z = {z};"
            source += (
                f'run("{line}", [] {{ {code} handle(x, y, z, {braces(share)}, {braces(size)}); }},'
            )
            source += (
                f"{braces(fix['grid'])}, {braces(fix['block'])}, {size[0] * size[1] * size[2]});\n"
            )
        self.write("fixes.cpp", source + "}\n")
        done = self.shell("c++ -O1 fixes.cpp -o fixes && ./fixes")
        self.assertEqual((done.returncode, done.stdout), (0, ""))
