"""Compiled files of every kind: a gate must never pass by not looking."""

import json
import shutil
import struct
import unittest
from pathlib import Path

from harness import DATA, Case

COMPILED = DATA / "compiled"


class Kinds(Case):
    def rules(self, path: Path | str, options: str) -> set[str]:
        answer = self.json(f"validate 32 --binary {path} {options}", status=None)
        results = answer.get("results", [answer])
        return {finding["rule"] for result in results for finding in result["findings"]}

    def listed(self, path: Path | str, fields: str = "name") -> list[str]:
        return self.out(f"kernels {path} --get {fields}").replace("\t", " ").splitlines()


class SavedFiles(Kinds):
    def test_concatenated_entries(self) -> None:
        self.assertEqual(
            self.listed(COMPILED / "concat.fatbin", "name,arch,regs"),
            ["first sm_80 8", "first sm_90 8", "second sm_80 8", "second sm_90 10"],
        )

    def test_tile_objects(self) -> None:
        self.assertEqual(self.listed(COMPILED / "tile.o"), ["first", "tiled"])
        self.assertEqual(self.rules(COMPILED / "tile.o", "-d h100"), set())
        self.assertEqual(
            self.rules(COMPILED / "tile.o", "-d b200"), {"unread-code", "unknown-resources"}
        )

    def test_an_unknown_kind_of_entry(self) -> None:
        whole = (COMPILED / "concat.fatbin").read_bytes()
        path = self.write("file", whole[:16] + struct.pack("<H", 0x400) + whole[18:])
        self.assertEqual(self.rules(path, "-d h100"), {"unread-code"})
        self.assertIn("unread-code", self.call("kernels file").stderr)

    def test_tensor_memory_allows_one_block(self) -> None:
        answer = self.json("occupancy 32 -d b200 --binary", COMPILED / "tensor.cubin")
        self.assert_holds(answer, {"blocks_per_sm": 1, "limited_by": ["tensor-memory"]})

    def test_tegra_and_renamed_architectures(self) -> None:
        whole = (COMPILED / "tensor.cubin").read_bytes()
        for cc, runs, refuses in (87, "8.7", "8.9"), (80, "8.6", "8.7"), (101, "11.0", "10.3"):
            entry = struct.pack("<HHIQ12xI32x", 2, 0x101, 64, len(whole), cc) + whole
            self.write("file", struct.pack("<IHHQ", 0xBA55ED50, 1, 16, len(entry)) + entry)
            self.assertEqual(self.rules("file", f"-d {runs}"), set())
            self.assertEqual(self.rules("file", f"-d {refuses}"), {"no-kernel-image"})

    def test_ptx_as_ptxas_reads_it(self) -> None:
        self.write(
            "k.ptx",
            '# 1 "k.ptx"\n.version 8.0\n.target sm_80\n#line 7 "{"\n'
            ".visible.entry k() .maxntid 0b1000000, 0x2U { ret; }\n",
        )
        self.assertEqual(self.listed("k.ptx", "name,launch_bounds"), ["k 128"])

    def test_tritons_metadata(self) -> None:
        shutil.copy(COMPILED / "triton.cubin", self.folder / "k.cubin")
        line = "validate --binary k.cubin -d h100"
        self.assertIn("shared-memory", self.json(line)["unchecked"])
        self.write("k.json", json.dumps({"shared": 147456, "num_ctas": 2}))
        self.assert_holds(
            self.json(line), {"smem": 147456, "block": [128, 1, 1], "grid": [2, 1, 1]}
        )
        self.write("k.ptx", ".version 8.0\n.target sm_89\n.entry k() { ret; }\n")
        self.assertIn("shared-memory", self.rules("k.ptx", "-d rtx4090"))
        self.write("k.json", "{")
        self.assertIn("k.json", self.fails(line))


@unittest.skipUnless(shutil.which("nvcc"), "needs nvcc")
class FreshFiles(Kinds):
    def build(self, script: str) -> None:
        self.write("a.cu", "__global__ void a(int *p) { *p = 1; }\nint main() { a<<<1, 1>>>(0); }")
        self.write("b.cu", "__global__ void b(int *p) { *p = 2; }")
        done = self.shell(script)
        self.assertEqual(done.returncode, 0, done.stdout)

    def test_the_driver_relinks_a_separately_compiled_program(self) -> None:
        self.build(
            "nvcc -rdc=true -arch=sm_80 a.cu -o both &&"
            "nvcc -rdc=true -gencode arch=compute_80,code=compute_80 a.cu -o ptx"
        )
        for program in "both", "ptx":
            self.assertEqual(self.rules(program, "-d h100"), {"unknown-resources"})
            self.assertEqual(self.rules(program, "-d t4"), {"no-kernel-image"})
        self.assertEqual(self.rules("both", "-d a100"), set())
        self.assertEqual(self.listed("both -d a100", "name,arch"), ["a sm_80"])

    def test_an_lto_member_fails_a_strict_gate(self) -> None:
        self.build(
            "nvcc -c -arch=sm_90 a.cu && nvcc -dc -gencode arch=compute_90,code=lto_90 b.cu &&"
            "ar rc lib.a a.o b.o"
        )
        self.assertEqual(self.rules("lib.a", "-d h100"), {"unread-code"})
        self.out("validate 32 --binary lib.a -d h100 --strict", status=1)

    def test_merged_objects_and_fatbins_among_data(self) -> None:
        self.build(
            "nvcc -c -arch=sm_90 a.cu && nvcc -dc -arch=sm_90 b.cu && ld -r a.o b.o -o both.o &&"
            "nvcc -fatbin -arch=sm_90 b.cu && head -c 262140 /dev/zero | cat - b.fatbin >blob &&"
            "ld -r -b binary blob -o blob.o"
        )
        self.assertEqual(self.listed("both.o"), ["a", "b"])
        self.assertEqual(self.listed("blob.o"), ["b"])
