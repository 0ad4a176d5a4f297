"""What check says of a fault in a kernel: its place, its fix, and how it is accepted."""

import json
from typing import Any

from harness import Case

NORM = """__global__ void norm(float *data, float *mean, int cols) {
    int row = blockIdx.x;
    float *line = data + row * cols;%s
    line[threadIdx.x] = mean[row * 4];
}
void f(float *data, float *mean, size_t rows) { norm<<<rows, 32>>>(data, mean, 4096); }
"""
INDEX = "int i = blockIdx.x * blockDim.x + threadIdx.x;"


class Entries(Case):
    def check(self, source: str, *words: str, status: int | None = None) -> str:
        self.write("a.cu", source)
        return self.out("check a.cu -d h100", *words, status=status)

    def faults(self, source: str) -> list[Any]:
        (launch,) = json.loads(self.check(source, "--json"))["launches"]
        return [each for each in launch["findings"] + launch["conditions"] if each.get("at")]

    def test_the_text_has_one_entry_for_a_kernel(self) -> None:
        text = self.check(NORM % "")
        self.assertEqual(text.count("index-overflow"), 1)
        self.assertIn("rows <= 524288 (index-overflow; 8 GiB of float", text)
        self.assertIn("wraps in thread 0 of block 524288; use (int64_t)row * cols", text)

    def test_json_has_each_expression(self) -> None:
        found = {each["at"]["line"]: each for each in self.faults(NORM % "")}
        self.assertEqual(found[3]["at"], {"file": "a.cu", "line": 3, "column": 26})
        self.assertEqual(found[3]["witness"], {"block": [2**19, 0, 0], "thread": [0, 0, 0]})
        self.assertEqual(found[4]["breaks_at"], {"rows": 2**29 + 1})

    def test_a_comment_at_the_expression_waives_it_alone(self) -> None:
        text = self.check(NORM % " // cudacfg: ignore index-overflow")
        self.assertNotIn("rows <= 524288", text)
        self.assertIn("rows <= 536870912", text)

    def test_sarif_points_into_the_kernel(self) -> None:
        (run,) = json.loads(self.check(NORM % "", "--format", "sarif"))["runs"]
        places = [
            place["physicalLocation"]["region"]["startLine"]
            for result in run["results"]
            for place in result.get("relatedLocations", [])
        ]
        self.assertIn(3, places)

    def test_a_baseline_accepts_the_fault_but_no_worse_one(self) -> None:
        source = NORM.replace("<<<rows", "<<<1000000") % ""
        self.check(source, status=1)
        self.check(source, "--write-baseline", "known")
        self.check("\n\n" + source, "--baseline", "known", status=0)
        self.check(source.replace("row * 4]", "row * 9000]"), "--baseline", "known", status=1)

    def test_fixes(self) -> None:
        for body, launch, fix in [
            (f"{INDEX} if (i / 32 < n) p[i / 32] = 0;", "(n + 255) / 256, 256", "(n + 7) / 8"),
            ("if (threadIdx.x < n) p[blockIdx.x + threadIdx.x] = 0;", "9, min(n, 64)", "loop, in"),
            (
                "__shared__ int s[96]; s[threadIdx.x ^ 32] = 0;",
                "1, 96",
                "((threadIdx.x ^ 32) < 96)",
            ),
            ("int a[4], c = 0; for (int j = 0; j < 8; j++) a[c++] = j;", "1, 1", "a 8 elements"),
            ("extern __shared__ int4 s[]; s[threadIdx.x].x = 0;", "1, 64, 512", "1024 bytes"),
        ]:
            with self.subTest(body):
                (fault,) = self.faults(
                    f"__global__ void k(char *p, int n) {{ {body} }}\n"
                    f"void f(char *p, int n) {{ k<<<{launch}>>>(p, n); }}\n"
                )
                self.assertIn(fix, fault["fix"])

    def test_a_missing_guard_is_the_fix_though_the_allocation_is_in_sight(self) -> None:
        (fault,) = self.faults(
            f"__global__ void k(char *p) {{ {INDEX} p[i] = 0; }}\n"
            "void f() { char *p; cudaMalloc(&p, 1000); k<<<(1000 + 255) / 256, 256>>>(p); }\n"
        )
        self.assertEqual(fault["fix"], "use if (i < 1000)")

    def test_a_callers_64_bits_show_only_the_expression_that_they_reach(self) -> None:
        found = self.faults(
            "__global__ void k(char *p, int cols, int n) {\n"
            "    p[blockIdx.x * cols] = 0;\n"
            "    for (int i = threadIdx.x; i < n; i += 32) p[i] = 0;\n}\n"
            "void f(char *p, int rows, int cols, int n) { k<<<rows, 32>>>(p, cols, n); }\n"
            "void g(char *p, int rows, int cols, size_t n) { f(p, rows, cols, n); }\n"
        )
        self.assertEqual({each["at"]["line"] for each in found}, {2, 3})
        self.assertEqual({each["at"]["line"] for each in found if each["shown"]}, {3})

    def test_a_fix_widens_all_that_wraps_behind_a_test_in_doubt(self) -> None:
        found = self.faults(
            "__global__ void k(char *p, int w, int f) {\n"
            "    int best = -1, base = blockIdx.x * w * f;\n"
            "    for (int i = 0; i < 999; i++) if (p[i] > 0) best = i;\n"
            "    if (best > -1) for (int j = 0; j < f; j++) p[base + j] = p[best * 3 * f];\n}\n"
            "void f(char *p, int n, int w, int f) { k<<<n, 32>>>(p, w, f); }\n"
        )
        self.assertTrue(any("int64_t base" in each["fix"] for each in found), found)
