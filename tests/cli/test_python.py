"""check on Python files: which are read, how they are parsed, and what works as it does for C++."""

import ast
import json
import sysconfig
import tokenize
import warnings
from pathlib import Path
from typing import Any

from harness import DATA, Case

KERNEL = """import triton
import triton.language as tl
@triton.jit
def fill(out, TILE: tl.constexpr):
    tl.store(out + tl.arange(0, TILE), 0)
"""
ODD_WARPS = KERNEL + "def f(x):\n    fill[(1,)](x, 64, num_warps=3)\n"
ODD_TILE = KERNEL + "def f(x):\n    fill[(1,)](x, 96)\n"


def parsed_text(path: Path) -> str | None:
    try:
        with tokenize.open(path) as file, warnings.catch_warnings(action="ignore"):
            text = file.read()
            ast.parse(text)
    except (SyntaxError, ValueError):
        return None
    return text


class Python(Case):
    def launches(self, line: str = "check .", status: int | None = None) -> Any:
        return self.json(line, status=status)["launches"]

    def rules(self, line: str = "check .") -> list[str]:
        return [each["rule"] for launch in self.launches(line) for each in launch["findings"]]

    def test_the_standard_library_is_parsed(self) -> None:
        """A launch after each file's own code is found only if all before it was read."""
        library = Path(sysconfig.get_path("stdlib"))
        paths = [each for each in library.rglob("*.py") if "site-packages" not in each.parts]
        ending = "\nimport triton\ndef last(x): unseen_kernel[(7,)](x, num_warps=4)\n"
        lines = {}
        for number, text in enumerate(filter(None, map(parsed_text, paths))):
            self.write(f"m{number}.py", text + ending)
            lines[f"m{number}.py"] = (text + ending).count("\n")
        self.assertGreater(len(lines), 300)
        report = self.json("check .", status=None)
        self.assertEqual(report["unread"], [])
        found = {(Path(each["file"]).name, each["line"]) for each in report["launches"]}
        self.assertEqual(set(lines.items()) - found, set())

    def test_a_syntax_error_is_named_and_the_rest_go_on(self) -> None:
        for broken in "def f(:\n", "x = (1,\n", "x = 'open\n", "if x:\npass\n", "print 1\n":
            with self.subTest(broken):
                self.assertRaises(SyntaxError, ast.parse, broken)
                self.write("broken.py", KERNEL + broken)
                self.write("unrelated.py", broken)
                self.write("whole.py", ODD_WARPS)
                report = self.json("check .", status=2)
                self.assertEqual(
                    [Path(each["file"]).name for each in report["unread"]], ["broken.py"]
                )
                self.assertEqual(len(report["launches"]), 1)

    def test_a_local_table_is_no_kernel(self) -> None:
        code = "def f(kind):\n    makers = {'a': list}\n    return partial(makers[kind], 1)\n"
        self.write("a.py", ODD_TILE + "from functools import partial\n" + code)
        self.assertEqual([each["kernel"] for each in self.launches()], ["fill"])

    def test_an_object_whose_making_was_cut_short_has_no_defaults(self) -> None:
        self.write(
            "conf.py",
            "class Conf:\n    rows = 1\n    def __init__(self, rows):\n"
            "        self.table = [i * i + i // 3 + 1 for i in range(69)]\n        self.rows = rows\n"
            "BIG = Conf(70000)\n",
        )
        uses = "def f(x): fill[(1, BIG.rows)](x, 8)\ndef g(x): fill[(1, Conf(70000).rows)](x, 8)\n"
        self.write("a.py", KERNEL + "from conf import Conf, BIG\n" + uses)
        self.assertEqual([each["status"] for each in self.launches()], ["conditional", "invalid"])

    def test_a_name_does_not_turn_on_earlier_functions(self) -> None:
        self.write("lib.py", "import other\nN = other.table().shape[0]\n")
        bodies = ["(x): fill[(1, lib.N)]", "(x, N): fill[(1, N)]"] * 2
        code = "".join(f"def f{i}{body}(x, 8)\n" for i, body in enumerate(bodies))
        self.write("a.py", KERNEL + "import lib\n" + code)
        inputs = [each["inputs"] for each in self.launches()]
        self.assertEqual(inputs[:2], inputs[2:])

    def test_nothing_is_run(self) -> None:
        self.write("helper.py", "open('ran', 'w')\nWARPS = 3\n")
        self.write("a.py", "from helper import WARPS\n" + ODD_WARPS.replace("=3", "=WARPS"))
        self.assertEqual(self.rules(), ["triton-warps"])
        self.assertFalse((self.folder / "ran").exists())

    def test_a_kernel_that_a_package_hands_on(self) -> None:
        (self.folder / "ops").mkdir()
        self.write("ops/__init__.py", "from .inner import fill as paint\n")
        self.write("ops/inner.py", KERNEL)
        self.write("use.py", "from ops import paint\ndef f(x): paint[(1,)](x, 96)\n")
        (launch,) = self.launches(status=1)
        self.assertEqual(Path(launch["findings"][0]["at"]["file"]).name, "inner.py")

    def test_environments_and_dangling_links_are_passed_over(self) -> None:
        (self.folder / "env").mkdir()
        self.write("env/pyvenv.cfg", "")
        self.write("env/a.py", ODD_WARPS)
        self.write("own.py", KERNEL)
        (self.folder / "gone.py").symlink_to("nowhere.py")
        self.assertEqual(self.launches(status=0), [])
        self.assertEqual(self.rules("check env"), ["triton-warps"])

    def test_a_package_for_another_makers_triton(self) -> None:
        for folder in "npu", "npu/_ascend", "npu/own":
            (self.folder / folder).mkdir()
        for package in "npu/_ascend", "npu/own":
            self.write(f"{package}/__init__.py", "")
            self.write(f"{package}/a.py", ODD_TILE)
        self.assertIn("triton-tile", self.launches("check npu/_ascend", 0)[0]["unchecked"])
        self.assertEqual(self.rules("check npu/own"), ["triton-tile"])

    def test_a_launch_that_only_another_makers_triton_runs(self) -> None:
        (self.folder / "_ascend").mkdir()
        self.write("_ascend/__init__.py", "")
        for arguments, is_shown in ("64", True), ("96", False), ("64, multibuffer=True", False):
            self.write("_ascend/a.py", f"{KERNEL}def f(x, n): fill[(1, n)](x, {arguments})\n")
            (launch,) = self.launches()
            self.assertEqual([each["shown"] for each in launch["conditions"]], [is_shown])

    def test_files_as_they_are_saved(self) -> None:
        self.write("a.py", ODD_TILE)
        clean = self.launches()
        for saved in (
            ODD_TILE.replace("\n", "\r\n").encode(),
            ODD_TILE.encode("utf-8-sig"),
            ODD_TILE.rstrip().encode(),
            ODD_TILE.encode() + b"# caf\xe9\n",
        ):
            self.write("a.py", saved)
            self.assertEqual(self.launches(), clean)

    def test_a_file_that_is_no_text_is_named_only_if_it_imports_a_library(self) -> None:
        self.write("a.py", ODD_TILE)
        self.write("data.py", b"blob = 1\0\0\5 import os\n")
        self.assertEqual(self.rules(), ["triton-tile"])
        self.write("data.py", b"blob = 1\0\0\nimport triton\n")
        (unread,) = self.json("check .", status=2)["unread"]
        self.assertEqual(Path(unread["file"]).name, "data.py")

    def test_a_finding_in_cupys_source_has_its_line(self) -> None:
        self.write(
            "a.py",
            "import cupy\nk = cupy.RawKernel(r'''\nextern \"C\" __global__ void k() {\n"
            "    __shared__ int s[8];\n    s[threadIdx.x] = 0;\n}''', 'k')\n"
            "def f(): k((1,), (32,), ())\n",
        )
        (launch,) = self.launches(status=1)
        self.assertEqual(launch["line"], 7)
        self.assert_holds(launch["findings"][0], {"at": {"line": 5, "column": 5}})

    def test_waivers(self) -> None:
        overrun = KERNEL + "import torch\ndef f():\n    fill[(1,)](torch.empty(60), 64)\n"
        self.write("a.py", overrun)
        self.assertEqual(self.rules(), ["out-of-bounds"])
        for line in "64)", "TILE), 0)":
            self.write("a.py", overrun.replace(line, line + "  # cudacfg: ignore out-of-bounds"))
            self.assertEqual(self.rules(), [])

    def test_the_settings_file(self) -> None:
        self.write("a.py", KERNEL + "def f(x, n):\n    fill[(1, n)](x, 64)\n")
        self.assertEqual(self.launches()[0]["status"], "conditional")
        self.write(".cudacfg", "-D n=70000\n")
        self.assertEqual(self.rules(), ["grid-dimension"])

    def test_a_baseline_outlasts_moved_lines(self) -> None:
        self.write("a.py", ODD_WARPS)
        self.call("check . --write-baseline known.json", status=None)
        self.write("a.py", "\n\n" + ODD_WARPS)
        self.call("check . --baseline known.json", status=0)
        self.write("b.py", ODD_TILE)
        self.call("check . --baseline known.json", status=1)

    def test_sarif(self) -> None:
        self.write("a.py", ODD_WARPS)
        (run,) = json.loads(self.out("check a.py --format sarif", status=1))["runs"]
        (result,) = run["results"]
        self.assertEqual(result["ruleId"], "triton-warps")
        self.assertEqual(result["locations"][0]["physicalLocation"]["region"]["startLine"], 7)

    def test_threads_change_nothing(self) -> None:
        paths = DATA / "source" / "python", DATA / "projects" / "rowops"
        one, many = (self.json(f"check --all -j {count}", *paths, status=1) for count in (1, 5))
        self.assertEqual(one, many)

    def test_a_pasted_grid_function(self) -> None:
        code = "def grid(meta):\n    return (triton.cdiv(1000, meta['TILE']),)\nk[grid](x, TILE=64)"
        self.assertEqual(self.json("validate", code)["grid"], [16, 1, 1])

    def test_a_wide_constexpr_may_be_refused_before_it_wraps(self) -> None:
        for annotation, is_said in (": tl.constexpr", True), ("", False):
            self.write(
                "a.py",
                f"{KERNEL}@triton.jit\ndef k(x, n{annotation}):\n"
                "    at = tl.program_id(0) * 128 + tl.arange(0, 128)\n"
                "    tl.store(x + at, 1, mask=at < n)\n"
                "def f(x, n): k[(triton.cdiv(n, 128),)](x, n)\n",
            )
            text = self.out("check a.py")
            self.assertIn("n <= 2147483648 (index-overflow)", text)
            self.assertEqual("refuses" in text, is_said)

    def test_a_loop_that_rounds_down_says_how_far_it_gets(self) -> None:
        loop = (
            "    for i in range(n // 128):\n        tl.store(x + i * 128 + tl.arange(0, 128), 0)\n"
        )
        self.write("a.py", f"{KERNEL}@triton.jit\ndef k(x, n):\n{loop}def f(x): k[(1,)](x, 1000)\n")
        self.assertIn("reaches 896 of 1000", self.launches()[0]["findings"][0]["message"])

    def test_a_mask_is_spelled_only_in_the_kernels_own_names(self) -> None:
        body = "    at = tl.program_id(0) * 64 + tl.arange(0, 64)\n    tl.store(x + at, 0)\n"
        for size, fix in ("n", "use mask=at < n"), ("m", "mask it from m on"):
            launch = f"def f(x, {size}): k[(triton.cdiv({size}, 64),)](x, {size})\n"
            self.write("a.py", f"{KERNEL}@triton.jit\ndef k(x, n):\n{body}{launch}")
            conditions = self.launches()[0]["conditions"]
            self.assertEqual([c["fix"] for c in conditions if c["rule"] == "out-of-bounds"], [fix])

    def test_numba_is_not_told_of_a_limit_that_it_cannot_have(self) -> None:
        code = "from numba import cuda\n@cuda.jit\ndef k(): pass\nk[1, 32, 0, 300000]()\n"
        self.write("a.py", code)
        self.assertIn("the limit is 49152", self.launches()[0]["findings"][0]["message"])

    def test_no_word_of_cxx(self) -> None:
        for name in "bounds", "grids", "masks", "offsets", "tuning":
            text = self.out("check --all", DATA / "source" / "python" / f"{name}.py", status=None)
            self.assertNotRegex(text, r"<<<|blockIdx|dim3|int64_t|cudaFunc")

    def test_a_file_past_its_budget_ends_in_unknown(self) -> None:
        fields = "".join(f"        self.a{i} = {i}\n" for i in range(1000))
        methods = "".join(f"    def m{i}(self, x): fill[(1,)](x, 64)\n" for i in range(1000))
        self.write("a.py", f"{KERNEL}class C:\n    def __init__(self):\n{fields}{methods}")
        statuses = [each["status"] for each in self.launches()]
        self.assertEqual((len(statuses), statuses[0], statuses[-1]), (1000, "valid", "unknown"))
