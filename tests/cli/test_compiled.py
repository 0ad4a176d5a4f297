"""Kernels in compiled files, against what ptxas -v said when it built them."""

import re
import shutil
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any, ClassVar

from harness import DATA, Case

COMPILED = DATA / "compiled"
CUDA12 = COMPILED / "cuda12.fatbin"
SOURCE = DATA / "kernels.cu"

Resources = dict[tuple[str, str], tuple[int, ...]]


def reported(log: str) -> Resources:
    """Registers, static shared memory, barriers and stack, by symbol and architecture."""
    found = {}
    for symbol, arch, rest in re.findall(
        r"entry function '(\S+)' for '(\S+)'(.*?Used [^\n]*)", log, re.DOTALL
    ):
        patterns = [
            r"(\d+) registers",
            r"(\d+) bytes smem",
            r"(\d+) barriers",
            r"(\d+) bytes stack frame",
        ]
        found[symbol, arch] = tuple(
            int(match[1]) if (match := re.search(pattern, rest)) else 0 for pattern in patterns
        )
    return found


class Reading(Case):
    def listed(self, path: Path) -> Resources:
        return {
            (k["symbol"], k["arch"]): (
                k["regs"],
                k["static_smem"],
                k["barriers"],
                k["local_memory"],
            )
            for k in self.json("kernels", path)["kernels"]
            if k["arch"].startswith("sm_")
        }

    def kernel(self, path: Path, name: str, target: str) -> Any:
        (kernel,) = self.json("kernels", path, name, "-d", target)["kernels"]
        return kernel


class SavedFiles(Reading):
    def test_cuda_12_with_lz4_and_triton(self) -> None:
        for path in CUDA12, COMPILED / "triton.cubin":
            self.assertEqual(self.listed(path), reported(path.with_suffix(".log").read_text()))

    def test_declarations(self) -> None:
        self.assert_holds(
            self.kernel(CUDA12, "softmax", "h100"), {"launch_bounds": 128, "max_block_threads": 128}
        )
        self.assert_holds(
            self.kernel(CUDA12, "paired", "h100"), {"cluster": [2, 1, 1], "launch_bounds": 0}
        )
        self.assert_holds(
            self.kernel(CUDA12, "scale<float>", "b300"),
            {"name": "math::scale<float>", "arch": "sm_100f"},
        )
        self.assert_holds(
            self.kernel(COMPILED / "triton.cubin", "row", "h100"), {"required_block": [128, 1, 1]}
        )

    def test_unknown_is_not_zero(self) -> None:
        unknown = {
            "regs": None,
            "static_smem": None,
            "barriers": None,
            "local_memory": None,
            "max_block_threads": None,
        }
        self.assert_holds(
            self.kernel(CUDA12, "softmax", "rtx5090"),
            {**unknown, "arch": "compute_80", "launch_bounds": 128},
        )
        for name in "unlinked.a", "unlinked.ptx", "zstd.fatbin":
            self.assert_holds(
                self.kernel(COMPILED / name, "calls", "h100"), {**unknown, "name": "calls"}
            )

    def rules(self, line: str, status: int) -> list[list[str]]:
        answer = self.json(line, "--binary", CUDA12, status=status)
        return [
            [finding["rule"] for finding in result["findings"]]
            for result in answer.get("results", [answer])
        ]

    def test_verdicts(self) -> None:
        self.assertEqual(
            self.rules("validate 256 --kernel softmax -d p100,t4,a100", 1),
            [["launch-bounds"], ["no-kernel-image"], ["launch-bounds", "unknown-resources"]],
        )
        self.assertEqual(
            self.rules(
                "validate 256 --kernel softmax --launch-bounds 0 --regs 9 --static-smem 0 -d a100",
                0,
            ),
            [[]],
        )
        self.assertEqual(self.rules("validate 512 --kernel heavy -d h100", 1), [["registers"]])
        self.assertEqual(self.rules("validate 32 --kernel scale -d h100", 0), [[], []])
        self.assertEqual(
            self.rules("validate 32 --kernel plain", 0), [[], ["unknown-resources"], [], []]
        )
        self.assertEqual(
            self.rules("validate 32 -g 4 --cluster 4 --kernel paired -d h100", 1),
            [["required-cluster"]],
        )
        self.assertEqual(
            self.rules("validate 32 -g 3 --kernel paired -d h100", 1), [["cluster-divisibility"]]
        )
        self.assertEqual(
            self.rules("validate 32 --kernel any_cluster -d h100", 1), [["required-cluster"]]
        )
        self.assertEqual(
            self.rules("validate 32 -g 8 --cluster 8 --kernel small_clusters -d h100", 1),
            [["cluster-size"]],
        )
        self.assertEqual(self.rules("validate 32 --kernel paired -d h100", 0), [[]])
        self.assertIn(
            "-gencode arch=compute_75,code=sm_75",
            self.out("validate 32 -d t4 --binary", CUDA12, status=1),
        )
        self.assertIsNone(
            self.json("occupancy -b 32 --kernel plain -d a100 --binary", CUDA12)["blocks_per_sm"]
        )

    def test_a_required_block(self) -> None:
        triton = f"--binary {COMPILED / 'triton.cubin'} -d h100"
        self.assertEqual(self.json(f"validate 1 -g 3 {triton}")["threads"], 384)
        self.assertEqual(self.json(f"grid 1000 {triton}")["block"], [128, 1, 1])
        fix = self.json(f"validate 16x8 {triton}", status=1)["fix"]
        self.assertEqual(self.json("validate -d h100", *fix["args"])["block"], [128, 1, 1])

    def test_a_fold_numbers_the_threads_of_a_required_block(self) -> None:
        ptx = self.write(
            "k.ptx", ".version 8.0\n.target sm_80\n.entry k() .reqntid 16, 8 { ret; }\n"
        )
        fix = self.json("validate 16x8 -g 1x70000 -n 1e6 --binary", ptx, status=1)["fix"]
        self.assertEqual(fix["grid"], [7813, 1, 1])
        self.assertIn("i = b * 128 + (threadIdx.z * blockDim.y + threadIdx.y)", fix["steps"][0])

    def test_no_match_offers_near_names(self) -> None:
        self.assertIn(
            "did you mean softmax?", self.fails("validate 32 --kernel sofmtax --binary", CUDA12)
        )
        self.assertIn("did you mean scale<", self.fails("kernels", CUDA12, "scael"))
        self.assertIn("no kernel matches", self.fails("kernels", CUDA12, "helper"))

    def test_damage(self) -> None:
        packed = (COMPILED / "zstd.fatbin").read_bytes()
        for content, cause in [
            (b"", "empty"),
            (b"hello", "not a cubin"),
            (Path("/bin/sh").read_bytes(), "no kernels"),
            (packed[:72] + struct.pack("<Q", 1 << 31) + packed[80:], "1 GiB"),
            (packed[:72] + struct.pack("<Q", 1 << 29) + packed[80:], "cannot hold"),
            (packed[:100] + bytes(200) + packed[300:], "does not decompress"),
        ]:
            self.assertIn(cause, self.fails("kernels", self.write("file", content)))
        for name in "cuda12.fatbin", "triton.cubin", "unlinked.a":
            whole = (COMPILED / name).read_bytes()
            for length in range(len(whole) - 2, 16, -len(whole) // 20):
                self.assertIn(
                    "truncated",
                    self.fails("kernels", self.write("file", whole[:length])),
                    (name, length),
                )
        self.assertIn(
            "regular file", self.shell("mkfifo pipe && timeout 60 cudacfg kernels pipe").stdout
        )


@unittest.skipUnless(shutil.which("nvcc"), "needs nvcc")
class FreshFiles(Reading):
    built: ClassVar[Path]
    TWO = "-gencode arch=compute_80,code=sm_80 -gencode arch=compute_90a,code=[sm_90a,compute_90a]"

    @classmethod
    def setUpClass(cls) -> None:
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.built = Path(folder.name)

    def build(self, command: str) -> Resources:
        done = subprocess.run(
            command.split(), cwd=self.built, capture_output=True, text=True, check=False
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        return reported(done.stderr)

    def compile(self, output: str, options: str) -> Resources:
        shutil.copy(SOURCE, self.built)
        expected = self.build(f"nvcc -Xptxas -v {options} kernels.cu -o {output}")
        self.assertGreaterEqual(len(expected), 15)
        return expected

    def offers(self, option: str) -> bool:
        return option in subprocess.check_output(["nvcc", "--help"], text=True)

    def test_cubins(self) -> None:
        for arch in ["sm_75", "sm_90", "sm_90a"] + (
            ["sm_100f", "sm_120a"] if self.offers("sm_100f") else []
        ):
            expected = self.compile("k.cubin", f"-cubin -arch={arch}")
            self.assertEqual(self.listed(self.built / "k.cubin"), expected)

    def test_fatbins(self) -> None:
        modes = (
            ["-compress-mode=speed", "-compress-mode=size"]
            if self.offers("--compress-mode")
            else [""]
        )
        for packing in ["-Xfatbin -compress=false"] + [
            f"-Xfatbin -compress-all {mode}" for mode in modes
        ]:
            expected = self.compile("k.fatbin", f"-fatbin {self.TWO} {packing}")
            self.assertEqual(self.listed(self.built / "k.fatbin"), expected)

    def test_host_files(self) -> None:
        expected = self.compile("k.o", f"-c -Xcompiler -fPIC {self.TWO}")
        (self.built / "main.c").write_text("int main(void) { return 0; }\n")
        for command in (
            "cc -c main.c",
            "ar rc k.a main.o k.o",
            "nvcc -shared k.o -o k.so",
            "nvcc main.o k.o -o k",
            "strip k",
        ):
            self.build(command)
        for name in "k.o", "k.a", "k.so", "k":
            self.assertEqual(self.listed(self.built / name), expected, name)

    def test_separate_compilation(self) -> None:
        """What an unlinked object tells must be what linking then settles."""
        self.compile("r.o", "-c -rdc=true -Xcompiler -fPIC -arch=sm_90")
        linker = subprocess.run(
            "nvcc -shared -arch=sm_90 -Xnvlink -v r.o -o r.so".split(),
            cwd=self.built,
            capture_output=True,
            text=True,
            check=True,
        ).stderr
        settled = dict(
            re.findall(r"properties for '(\S+)'.*?used (\d+) registers", linker, re.DOTALL)
        )
        unlinked, linked = self.listed(self.built / "r.o"), self.listed(self.built / "r.so")
        self.assertEqual(
            {symbol: str(values[0]) for (symbol, _), values in linked.items()}, settled
        )
        for key, values in unlinked.items():
            self.assertEqual(
                [value for value in values if value is not None],
                [final for value, final in zip(values, linked[key]) if value is not None],
                key,
            )
        self.assertIsNone(self.kernel(self.built / "r.o", "caller", "h100")["regs"])
        self.assertIsNone(self.kernel(self.built / "r.o", "outside_tile", "h100")["static_smem"])
        self.assertEqual(self.kernel(self.built / "r.o", "softmax", "h100")["static_smem"], 400)

    def test_a_grid_that_counts_clusters(self) -> None:
        """The figures are an H100's."""
        self.compile("c.cubin", "-cubin -arch=sm_90")
        if self.kernel(self.built / "c.cubin", "fixed_clusters", "h100")["required_block"] is None:
            self.skipTest("__block_size__ needs CUDA 13")
        line = f"validate 1 -d h100 --binary {self.built / 'c.cubin'} --kernel fixed_clusters"
        self.assertEqual(self.json(f"{line} -g 3")["blocks"], 12)
        self.out(f"{line} -g 1x16383")
        self.out(f"{line} -g 1x16384", status=1)

    @unittest.skipUnless(shutil.which("cuobjdump"), "needs cuobjdump")
    def test_the_toolkits_libraries(self) -> None:
        toolkit = Path(shutil.which("nvcc") or "").resolve().parents[1]
        libraries = [
            path
            for name in ("libcublas.so", "libcusparse.so")
            for path in toolkit.glob(f"lib64/{name}")
        ]
        if not libraries:
            self.skipTest("this toolkit has no cuBLAS or cuSPARSE")
        for library in libraries:
            expected = []
            dump = subprocess.check_output(["cuobjdump", "-res-usage", library], text=True)
            for image in dump.split("\narch = sm_")[1:]:
                cc = int(re.split(r"\D", image)[0])
                for symbol, regs, stack, shared in re.findall(
                    r"Function (\S+):\s+REG:(\d+) STACK:(\d+) SHARED:(\d+)", image
                ):
                    reserve = 1024 if cc >= 90 and shared != "0" else 0
                    expected.append(f"{symbol}\tsm_{cc}\t{regs}\t{stack}\t{int(shared) - reserve}")
            listed = self.out(
                "kernels --get symbol,arch,regs,local_memory,static_smem", library
            ).splitlines()
            machine_code = [
                re.sub(r"(\tsm_\d+)[af]", r"\1", line) for line in listed if "\tsm_" in line
            ]
            # cuSPARSE keeps these kernels among its data, where cuobjdump does not look.
            machine_code = [
                line for line in machine_code if not re.search(r"cusparse\d+\w+?mm_op_", line)
            ]
            self.assertGreater(len(expected), 1000)
            self.assertTrue(
                sorted(machine_code) == sorted(expected),
                list(set(machine_code) ^ set(expected))[:5],
            )
