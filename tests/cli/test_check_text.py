"""The text of check: what an entry says, how many there are, and their order."""

from projects import KERNEL, Project


class Entries(Project):
    def entries(self, code: str, *words: str) -> list[str]:
        """Without their places."""
        self.write("a.cu", KERNEL + code)
        lines = self.out("check a.cu -d h100", *words, status=None).splitlines()
        return [line.split(": ", 1)[1] for line in lines if line.startswith("a.cu:")]

    def test_a_condition_is_solved_for_its_size(self) -> None:
        for grid, wanted in {
            "n / TILE": "n >= 256 (grid.x)",
            "n / m": "n >= m (grid.x)",
            "m * (n / TILE)": "n >= 256 (grid.x)",
            "(n - 4 + m - 1) / m": "n >= 5 (grid.x)",
            "1024 / n": "n <= 1024 (grid.x)",
            "dim3(1, (n + TILE - 1) / TILE)": "n <= 16776960 (grid.y)",
            "dim3(1, m == 1 ? 2 : n)": "n <= 65535 (grid.y)",
        }.items():
            with self.subTest(grid):
                code = f"enum {{ TILE = 256 }};\nvoid f(int n, int m) {{ k<<<{grid}, 32>>>(0); }}"
                self.assertEqual(self.entries(code), [f"valid while {wanted}"])

    def test_a_long_part_goes_by_its_variable(self) -> None:
        code = """void f(bool is_packed, int packed_length, int padded_length, int heads) {
            int rows = is_packed ? packed_length : padded_length;
            k<<<dim3(1, rows * heads), 32>>>(0); }"""
        self.assertEqual(self.entries(code), ["valid while rows * heads <= 65535 (grid.y)"])

    def test_no_line_passes_200_characters(self) -> None:
        names = [f"a_rather_long_name_of_a_size_{i}" for i in range(12)]
        code = f"""void f({", ".join("int " + name for name in names)}) {{
            k<<<dim3(1, {" + ".join(names)}), 32>>>(0);
            k<<<1, 2048>>>((float *)0 + {" + ".join(names)}); }}"""
        self.assertEqual(len(self.entries(code)), 2)
        lines = self.out("check a.cu", status=1).splitlines()
        self.assertLessEqual(max(map(len, lines)), 200)

    def test_a_constant_that_is_out_of_sight_needs_all(self) -> None:
        code = "template <class T, int N> void f() { k<<<1, N, 1024 * sizeof(T)>>>(0); }"
        self.assertEqual(self.entries(code), [])
        self.assertIn("N <= 1024", self.entries(code, "--all")[0])
        mixed = "template <class T> void f(int n) { k<<<1, 32, n * sizeof(T)>>>(0); }"
        self.assertEqual(
            self.entries(mixed), ["valid while n * sizeof(T) <= 49152 (shared memory)"]
        )

    def test_one_cause_is_one_entry(self) -> None:
        code = "".join(
            f"void f{i}(int b, int h) {{ k<<<dim3(1, b * h * {factor}), 32>>>(0); }}\n"
            for i, factor in enumerate((1, 1, 3))
        )
        self.assertEqual(
            self.entries(code), ["valid while b * h <= 21845 (grid.y); and 2 more launches"]
        )
        self.assertIn("a.cu:4:", self.out("check a.cu"))
        self.assertIn("launch\n    also a.cu:3:", self.out("check a.cu --all"))

    def test_what_bites_first_comes_first(self) -> None:
        code = """int unseen(int);
            void a(int n) { k<<<1, unseen(n)>>>(0); }
            void b(int threads) { k<<<1, threads>>>(0); }
            void c(int rows) { k<<<dim3(1, rows), 32>>>(0); }
            void d(int width) { k<<<1, 32, width * sizeof(float)>>>(0); }
            void e() { k<<<(4, 4), 32>>>(0); }
            void f() { k<<<1, 2048>>>(0); }"""
        starts = ["error", "warning", "valid while width", "valid while rows", "valid while th"]
        for entry, start in zip(self.entries(code), [*starts, "unknown"], strict=True):
            self.assertTrue(entry.startswith(start), entry)
        self.assertIn("1 unknown; 1 warning\n", self.out("check a.cu", status=1))

    def test_an_error_shows_its_line_and_its_call(self) -> None:
        self.write(
            "pair.cu",
            KERNEL + "void bin(int cells, int per_cell, int seed) {\n\tk<<<cells, per_cell>>>(0);}",
        )
        self.write("force.cpp", "void bin(int, int, int);\nvoid f(int n) { bin(n, 1331, 7); }")
        self.assertEqual(
            self.out("check pair.cu force.cpp", status=1).splitlines()[1:3],
            [
                "    3 |  k<<<cells, per_cell>>>(0);}",
                "      |  ^ called from force.cpp:2 with per_cell = 1331",
            ],
        )
        (launch,) = self.launches("pair.cu", "force.cpp")
        call = {"file": "force.cpp", "line": 2, "column": 17}
        self.assert_holds(launch["findings"][0], {"call": call, "shown": True})
        (result,) = self.sarif_results("pair.cu", "force.cpp")
        related = result["relatedLocations"][0]["physicalLocation"]
        self.assertEqual(related["artifactLocation"]["uri"], "force.cpp")

    def test_the_baseline_counts_what_is_gone(self) -> None:
        self.entries("void f(int n) { k<<<1, n>>>(0); }", "--write-baseline", "saved")
        self.write("a.cu", KERNEL)
        self.assertIn("baseline: 0 accepted, 1 gone", self.out("check a.cu --baseline saved"))

    def passes_baseline(self, before: str, after: str) -> bool:
        self.entries(before, "--write-baseline", "saved")
        self.write("a.cu", KERNEL + after)
        return not self.call("check a.cu -d h100 --strict --baseline saved", status=None).returncode

    def test_the_baseline_sees_what_callers_make_worse(self) -> None:
        start = "void start(int n) { k<<<1, n>>>(0); }\n"
        wrong = [f"void f{i}() {{ start(2048); }}\n" for i in range(5)]
        self.assertTrue(self.passes_baseline(start + "".join(wrong), start + "".join(wrong[1:])))
        self.assertFalse(self.passes_baseline(start + "".join(wrong[1:]), start + "".join(wrong)))
        many = start + "".join(f"void g{n}(int {n}) {{ start({n} * 2); }}\n" for n in "abcd")
        self.assertFalse(self.passes_baseline(many, many.replace("d * 2", "d * 512")))

    def test_the_baseline_sees_a_larger_divisor(self) -> None:
        code = "void f(int n, int m) { k<<<n / 256 + m / 256, 32>>>(0); }"
        self.assertTrue(self.passes_baseline(code, code.replace("256", "128")))
        self.assertFalse(self.passes_baseline(code, code.replace("256", "4096")))

    def test_the_cases_of_one_limit_are_one_entry(self) -> None:
        code = "void given(dim3 grid) { k<<<grid, 32>>>(0); }"
        self.assertEqual(self.entries(code), ["needs grid.y <= 65535 (grid.y, and 1 more case)"])
        self.assertIn("grid.z <= 65535", "".join(self.entries(code, "--all")))
        code = """static void start(int rows) { k<<<dim3(1, rows), 32>>>(0); }
            void f(int a) { start(2 * a); }
            void g(int b) { start(b); }"""
        self.assertEqual(
            self.entries(code), ["needs a <= 32767 (grid.y, at line 3, and 1 more case)"]
        )

    def test_an_overflow_below_zero_is_left_to_the_empty_grid(self) -> None:
        code = "void f(int n, int pad) { k<<<dim3(1, (n - pad) / 4), 32>>>(0); }"
        self.assertNotIn("host-overflow", "".join(self.entries(code)))
        self.assertIn("n - pad >= 4 (grid.y)", "".join(self.entries(code)))
        self.assertIn("host-overflow", "".join(self.entries(code, "--all")))

    def test_a_constant_stands_on_the_right(self) -> None:
        code = """static void start(int threads) { k<<<1, threads>>>(0); }
            void f(int n) { if (n > 7) start(2048); }"""
        self.assertEqual(self.entries(code), ["valid while n <= 7 (threads in a block, at line 3)"])

    def test_a_cooperative_grid_fits_before_it_overflows(self) -> None:
        code = """void f(int n) { cudaLaunchCooperativeKernel((void *)k, 8 * n, 32, 0, 0, 0); }"""
        self.write("a.cu", KERNEL + code)
        self.assertNotIn("host-overflow", self.out("check a.cu"))
        self.assertIn("n <= 268435455 (host-overflow)", self.out("check a.cu --all"))

    def test_a_project_with_many_reasons_has_one_entry_for_them(self) -> None:
        for i, callee in enumerate("abcdd"):
            self.write(f"{i}.cu", f"{KERNEL}void f{i}(int n) {{ k<<<{callee}(n), 32>>>(0); }}")
        entries = [line for line in self.out("check .").splitlines() if ": unknown: " in line]
        self.assertEqual(len(entries), 1)
        self.assertRegex(entries[0], r"3\.cu.* on d,.*and 3 more reasons.*and 4 more launches$")
        for words in "--all", "--strict":
            self.assertEqual(self.out("check .", words, status=None).count(": unknown: "), 4)

    def test_a_choice_among_instances_goes_by_their_template(self) -> None:
        code = """template <bool> __global__ void pass() {}
            void f(bool is) { auto kernel = is ? &pass<true> : &pass<false>; kernel<<<1, 1>>>(); }"""
        self.assertEqual(
            self.json("check", self.write("a.cu", code))["launches"][0]["kernel"], "pass"
        )

    def test_each_bad_call_is_an_entry_of_its_own(self) -> None:
        start = "void start(int n) { k<<<1, n>>>(0); }\n"
        first, second = (f"void {name}() {{ start(2048); }}\n" for name in "fg")
        self.assertFalse(self.passes_baseline(start + first, start + second))
        self.write("a.cu", KERNEL + start + first + second)
        self.assertEqual(len(self.sarif_results("a.cu")), 2)

    def test_all_formats_show_the_same_conditions(self) -> None:
        code = "void f(int n) { k<<<dim3(1, n), 2048>>>(0); }"
        self.assertEqual(len(self.entries(code, "--write-baseline", "all")), 0)
        self.assertEqual(len(self.entries(code)), 1)
        (only,) = self.launches("a.cu")
        self.assertEqual([each["shown"] for each in only["conditions"]], [False])
        saved = (self.folder / "all").read_text().splitlines(keepends=True)
        self.write("error", "".join(line for line in saved if "\tcondition\t" not in line))
        wanted = "needs n <= 65535 (grid.y)"
        self.assertEqual(self.entries(code, "--baseline", "error"), [wanted])
        (result,) = self.sarif_results("a.cu", "--baseline", "error")
        self.assertEqual(result["message"]["text"], wanted)

    def test_an_empty_grid_hides_no_overflow_of_other_sizes(self) -> None:
        code = "void f(int n, int m, int p) { k<<<n / 256, 32, (m - p) * 4>>>(0); }"
        self.assertIn("m - p >= 0 (host-overflow", "".join(self.entries(code)))
