#!/usr/bin/env python3
"""The commands on a real GPU. CUDACFG names the program; by default it is build/cudacfg."""

import concurrent.futures
import os
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "cli"))

from harness import Case, run  # noqa: E402

SKIPPED = 77

# Counts how often each element is handled, in place of the comment that the printed code has.
COUNTING_MAIN = """
#include <algorithm>
#include <vector>
template <typename Launch> bool handles_each_once(Launch launch, size_t size)
{
    std::vector<int> counts(size + 4096);
    int *memory;
    return !cudaMalloc(&memory, 4 * counts.size()) && !cudaMemset(memory, 0, 4 * counts.size()) &&
           !cudaMemcpyToSymbol(hits, &memory, sizeof memory) && !launch() &&
           !cudaMemcpy(counts.data(), memory, 4 * counts.size(), cudaMemcpyDeviceToHost) &&
           std::all_of(&counts[0], &counts[size], [](int n) { return n == 1; }) &&
           std::all_of(&counts[size], &counts.back(), [](int n) { return n == 0; });
}
"""


class GpuCase(Case):
    sees_gpu = True


class Device(GpuCase):
    def test_limits_are_those_of_the_catalog(self) -> None:
        live = self.json("device --no-cache")
        self.assertEqual(live["source"], "live")
        self.assertGreater(live["global_memory"], 1 << 30)
        if live["assumed_from"] is None:
            row = self.json("device", live["compute_capability"])
            own = {"name", "source", "sources", "sm_count", "global_memory"}
            self.assertEqual(
                {k: v for k, v in live.items() if k not in own},
                {k: v for k, v in row.items() if k not in own},
            )

    def test_a_saved_profile_has_the_same_limits(self) -> None:
        live = self.json("device --no-cache")
        saved = self.write("gpu.json", self.out("device --json"))
        self.assertEqual(self.json("device", saved), {**live, "source": "file"})

    def test_gpu_0_is_the_default_and_the_first_listed(self) -> None:
        name = self.json("device 0")["name"]
        self.assertEqual(self.json("grid 3000 -b 256")["device"]["name"], name)
        self.assertEqual(self.json("device --list")["results"][0]["name"], name)

    def test_a_missing_gpu_is_a_failure(self) -> None:
        self.assertIn("numbered from 0", self.fails("device 999", status=3))

    def test_data_larger_than_the_memory(self) -> None:
        self.assertIn("device-memory", self.out("grid 100TiB --type float --per-thread 64 -b 1024"))


class Cache(GpuCase):
    def source(self, options: str = "", **variables: str) -> str:
        return self.out(f"device --get source {options}", env=variables).strip()

    def setUp(self) -> None:
        super().setUp()
        partitioned = any(Path("/proc/driver/nvidia/capabilities").glob("gpu*/mig/gi*"))
        if partitioned or not Path("/proc/driver/nvidia/gpus").exists():
            self.assertEqual([self.source(), self.source()], ["live", "live"])
            self.skipTest("this machine's GPU cannot be identified without the driver")

    def test_the_second_call_is_cached(self) -> None:
        live = self.json("device")
        self.assertEqual(self.json("device"), {**live, "source": "cache"})
        self.assertIn("from the cache", self.out("validate 256"))
        self.assertEqual(self.source("--no-cache"), "live")

    def test_visible_devices_are_part_of_the_key(self) -> None:
        self.source()
        self.assertEqual(self.source(CUDA_VISIBLE_DEVICES=""), "catalog")
        self.fails("device 0", status=3, env={"CUDA_VISIBLE_DEVICES": "-1"})
        self.assertEqual(self.source(CUDA_VISIBLE_DEVICES="0,999"), "live")
        self.assertEqual(self.source(CUDA_VISIBLE_DEVICES="0,999"), "cache")
        self.assertEqual(self.source(CUDA_DEVICE_ORDER="PCI_BUS_ID"), "live")

    def test_64_callers_at_once(self) -> None:
        with concurrent.futures.ThreadPoolExecutor(64) as pool:
            answers = set(pool.map(lambda _: self.out("device --get name,sm_count"), range(64)))
        self.assertEqual(answers, {self.out("device --get name,sm_count --no-cache")})
        self.assertEqual(len(list((self.folder / "cudacfg").iterdir())), 1)
        self.assertEqual(self.source(), "cache")


class Probe(GpuCase):
    def test_rows_equal_maps(self) -> None:
        for launch, threads in [
            ("-g 2 -b 3", 6),
            ("-g 2x2 -b 4x2x2", 64),
            ("-n 50x9x3 -b 7x5x2", 2240),
        ]:
            probed = self.json(f"probe {launch}")
            self.assertTrue(probed["verified"])
            self.assertEqual(len(probed["rows"]), threads)
            self.assertEqual(sorted(probed["start_order"]), list(range(probed["blocks"])))
            for row in probed["rows"]:
                self.assertLess(row.pop("sm"), 1000)
            self.assertEqual(probed["rows"], self.json(f"map {launch}")["rows"])

    def test_a_million_threads(self) -> None:
        probed = self.out("probe -n 1e6 -b 256 --format csv").splitlines()
        self.assertEqual(len(probed), 1 + 1000192)
        self.assertEqual(
            [line.rsplit(",", 1)[0] for line in probed],
            self.out("map -n 1e6 -b 256 --format csv").splitlines(),
        )
        self.assertIn("first 1024 of 1000192 rows", self.out("probe -n 1e6 -b 256"))

    def test_one_thread(self) -> None:
        self.assertEqual(
            self.out("probe -g 5000 -b 256 --index 1279999 --get block,thread"), "4999\t255\n"
        )

    def test_a_real_wrap(self) -> None:
        probed = self.json("probe -g 2^23+1 -b 256 --index-type int32 --limit 0", status=1)
        self.assertFalse(probed["verified"])
        self.assertEqual(
            (probed["missed"], probed["repeated"], probed["out_of_range"]), (256, 0, 256)
        )
        self.assertEqual(
            probed["first_wrong"],
            {
                "block": [2**23, 0, 0],
                "thread": [0, 0, 0],
                "rank": 2**31,
                "index": -(2**31),
                "expected": 2**31,
            },
        )
        text = self.out("probe -g 2^24+1 -b 256 --index-type uint32 --index 2^32", status=1)
        self.assertIn("256 indices missed, 256 repeated", text)
        self.assertIn("1 differ from map's", text)

    def test_quiet_and_pictures(self) -> None:
        self.assertEqual(self.out("probe -g 4 -b 64 -q"), "")
        self.assertEqual(self.out("probe -g 4 -b 64 --get verified,threads"), "true\t256\n")
        self.assertIn("Verified on the GPU", self.out("probe -n 20x6 -b 8x4 --draw"))


class PrintedCode(GpuCase):
    @unittest.skipUnless(shutil.which("nvcc"), "needs nvcc")
    def test_handles_each_element_once(self) -> None:
        launches = {
            "grid 3000 -b 256": 3000,
            "grid 3000 -b 16x4 --per-thread 3": 3000,
            "grid 301x77": 301 * 77,
            "grid 301x7x5 -b 8x4x2 --per-thread 2x1x3 --index-type uint32": 301 * 7 * 5,
            "grid 5e6 --grid-stride --cooperative --regs 32 --index-type int64": 5000000,
            "validate -g 2x3 -b 8x4 -n 100x50 --grid-stride --per-thread 2": 5000,
            "validate -g 2x3 -b 8x4 -n 5000 --grid-stride": 5000,
            "validate -g 20 -b 256 -n 100x50 --smem 60KiB --smem-opt-in": 5000,
        }
        if self.json("device")["clusters"]:
            launches["grid 3000 -b 64 --cluster 4"] = 3000
        source = "__device__ int *hits;\n" + COUNTING_MAIN
        for number, launch in enumerate(launches):
            code = self.out(f"{launch} --format cuda").replace(
                "// Handle element i here.", "atomicAdd(&hits[i], 1);"
            )
            source += f"namespace n{number} {{\n{code}}}\n"
        source += "int main() {\n"
        for number, size in enumerate(launches.values()):
            source += f"if (!handles_each_once(n{number}::launch, {size})) return {number + 1};\n"
        program = self.folder / "count"
        subprocess.run(
            ["nvcc", "-arch=native", self.write("count.cu", source + "}\n"), "-o", program],
            check=True,
        )
        self.assertEqual(subprocess.run([program], check=False).returncode, 0)


if __name__ == "__main__":
    found = run(["device", "0", "--no-cache", "--get", "name"], dict(os.environ))
    print(found.stdout or found.stderr, end="", flush=True)
    if found.returncode != 0:
        sys.exit(1 if os.environ.get("CUDACFG_REQUIRE_GPU") == "1" else SKIPPED)
    unittest.main()
