"""The search's answers, against hand arithmetic and against Z3.

CUDACFG_QUESTIONS sets how many launches Z3 is asked about, and CUDACFG_SEED which.
"""

import os
import random
import shutil
import subprocess
import unittest
from collections import Counter
from typing import Any, Iterator

from harness import Case
from scalar_questions import PRELUDE, Question, all_of

HEAD = "#include <algorithm>\n__global__ void kernel() {}\n"
Point = dict[str, int]


def point_of(condition: Any) -> Point:
    return {name: int(value) for name, value in condition["breaks_at"].items()}


class SearchCase(Case):
    def launches(self, code: str) -> Any:
        path = self.write("launches.cu", HEAD + code)
        return self.json("check --all", path, status=None)["launches"]


class ByHand(SearchCase):
    def points(self, parameters: str, body: str, rule: str) -> list[Point]:
        """Where the rule breaks, in a launch that must have been decided."""
        (launch,) = self.launches(f"void run({parameters}) {{ {body} }}")
        self.assertIn(launch["status"], ("valid", "conditional"), launch)
        return [point_of(each) for each in launch["conditions"] if each["rule"] == rule]

    def test_inputs_that_hold_each_other_up_come_down_together(self) -> None:
        body = "if (len < 64) return; kernel<<<(len - window) / 4, 128>>>();"
        points = self.points("long len, long window", body, "zero-dimension")
        self.assertEqual(points, [{"len": 64, "window": 61}])
        # 3 * 1000 - 2 * 1469 = 62, and 1468 leaves 64.
        body = "if (a < 1000) return; kernel<<<(3 * a - 2 * b) / 64, 32>>>();"
        points = self.points("long a, long b", body, "zero-dimension")
        self.assertEqual(points, [{"a": 1000, "b": 1469}])

    def test_relations_keep_a_grid_from_zero(self) -> None:
        for type_ in ("int", "long", "size_t"):
            for guard, grid in [
                ("a < b", "(b - a + 255) / 256"),
                ("a <= b && a != b", "b - a"),
                ("a < b && b < c", "c - a - 1"),
                ("a < b && a % 4096 == 0", f"(std::min<{type_}>(4096, b - a) + 255) / 256"),
                ("b <= a", "a / b"),
                ("a % b == 0", "a / b"),
                ("true", "(a + b - 1) / b"),
                ("true", "b - a % b"),
                ("true", "std::max(a, b) - a + 1"),
            ]:
                with self.subTest(type=type_, guard=guard, grid=grid):
                    body = f"if ({guard}) kernel<<<{grid}, 32>>>();"
                    parameters = f"{type_} a, {type_} b, {type_} c"
                    self.assertEqual(self.points(parameters, body, "zero-dimension"), [])

    def test_a_limit_on_a_product_holds_in_any_order(self) -> None:
        parameters = "int a, int b, int c"
        for product in ("a * b * c", "c * (b * a)", "c * a"):
            body = f"if (a * b * c <= 65535) kernel<<<dim3(1, {product}), 32>>>();"
            self.assertEqual(self.points(parameters, body, "grid-dimension"), [])
        body = "if (a * b <= 65536) kernel<<<dim3(1, b * a), 32>>>();"
        (point,) = self.points(parameters, body, "grid-dimension")
        self.assertEqual(point["a"] * point["b"], 65536)
        body = "if (a * b < c) kernel<<<c - b * a, 32>>>();"
        self.assertEqual(self.points(parameters, body, "zero-dimension"), [])
        body = "if (c * b * a <= 1024) kernel<<<1, dim3(a, b, c)>>>();"
        self.assertEqual(self.points(parameters, body, "block-threads"), [])

    def test_a_product_of_many_sizes(self) -> None:
        parameters = ", ".join(f"size_t {name}" for name in "abcdef")
        body = "if (a % 8 == 0) kernel<<<(a * b * c * d * e * f + 255) / 256, 256>>>();"
        (point,) = self.points(parameters, body, "grid-dimension")
        self.assertEqual(sorted(point.values()), [1, 1, 1, 1, 8, (2**31 - 1) * 256 // 8 + 1])

    def test_a_guard_that_holds_only_in_one_case(self) -> None:
        body = "if (!(c > 5) || n <= {}) kernel<<<1, (c > 5 ? n : 32)>>>();"
        self.assertEqual(self.points("int n, int c", body.format(1024), "block-threads"), [])
        points = self.points("int n, int c", body.format(1025), "block-threads")
        self.assertEqual(points, [{"c": 6, "n": 1025}])

    def test_deep_chains_of_choices(self) -> None:
        doubling = "long p = 1;" + "if (p < n - m) p *= 2;" * 32
        body = (
            doubling + "int lanes = std::min(p, 128L); kernel<<<1, dim3(lanes, 128 / lanes)>>>();"
        )
        for rule in ("block-threads", "zero-dimension", "host-overflow"):
            self.assertEqual(self.points("long n, long m", body, rule), [])
        points = self.points("long n, long m", doubling + "kernel<<<1, p>>>();", "block-threads")
        self.assertEqual(points, [{"n": 1026, "m": 1}])

    def test_an_overflow_under_many_choices(self) -> None:
        chain = "".join(f"m < {limit} ? {limit} : " for limit in range(2, 34))
        body = f"kernel<<<({chain}(n + 255) / 256), 32>>>();"
        points = self.points("int n, int m", body, "host-overflow")
        self.assertEqual(points, [{"n": 2**31 - 255, "m": 33}])

    def test_a_wrap_may_slip_past_its_own_guard(self) -> None:
        body = "if ({}a * b <= 65535) kernel<<<a * b, 32>>>();"
        self.assertEqual(self.points("int a, int b", body.format("(long)"), "host-overflow"), [])
        (point,) = self.points("int a, int b", body.format(""), "host-overflow")
        self.assertGreaterEqual(point["a"] * point["b"], 2**31)

    def test_a_wrap_in_a_choice_counts_if_it_is_near(self) -> None:
        body = "kernel<<<1, (n * {} > 4096 ? 256 : 128)>>>();"
        self.assertEqual(self.points("int n", body.format(65536), "host-overflow"), [{"n": 32768}])
        self.assertEqual(self.points("int n", body.format(2), "host-overflow"), [])

    def test_an_unsigned_wrap_counts_from_where_it_stays(self) -> None:
        body = "kernel<<<(n - m + 255) / 256, 32>>>();"
        self.assertIn({"n": 1, "m": 257}, self.points("size_t n, size_t m", body, "host-overflow"))

    def test_an_unsigned_wrap_that_comes_back_is_judged(self) -> None:
        body = "if (n <= 100) kernel<<<1, n - 5000 + 6000>>>();"
        self.assertEqual(self.points("unsigned n", body, "host-overflow"), [])
        self.assertEqual(self.points("unsigned n", body, "block-threads"), [{"n": 25}])

    def test_a_wrap_that_hides_points_from_the_search_is_not_valid(self) -> None:
        """The block is 2 * n + 1000."""
        (launch,) = self.launches(
            "void run(unsigned n) { if (n <= 100) kernel<<<1, (n - 200) * 2 + 1400>>>(); }"
        )
        self.assertIn(launch["status"], ("unknown", "conditional"))

    def test_a_negative_number_is_compared_as_the_host_does(self) -> None:
        body = "if (n <= 5000) kernel<<<1, (n - 10 > 8192u ? 2048 : 256)>>>();"
        self.assertEqual(self.points("int n", body, "block-threads"), [{"n": 1}])
        body = "if (n - 10 <= 1014u) kernel<<<n - 9, n>>>();"
        for rule in ("block-threads", "zero-dimension", "host-overflow"):
            self.assertEqual(self.points("int n", body, rule), [])

    def test_questions_that_differ_in_one_thing_get_their_own_answers(self) -> None:
        launches = self.launches(
            "__global__ void __launch_bounds__(128) bounded() {}\n"
            "__global__ void __launch_bounds__(256) roomier() {}\n"
            "void a(int n) { bounded<<<1, n>>>(); }\n"
            "void b(int n) { roomier<<<1, n>>>(); }\n"
            "void c(int n) { if (n > 300) roomier<<<1, n>>>(); }\n"
            "void d(int m) { roomier<<<1, m>>>(); }\n"
            "void e(int n) { roomier<<<1, n + 2>>>(); }\n"
        )
        points = [
            [point_of(each) for each in launch["conditions"] if each["rule"] == "launch-bounds"]
            for launch in launches
        ]
        self.assertEqual(points, [[{"n": 129}], [{"n": 257}], [], [{"m": 257}], [{"n": 255}]])
        self.assertEqual(launches[2]["status"], "invalid")


def claims(question: Question, launch: Any) -> Iterator[tuple[str, str]]:
    """What the answer claims, each with an assertion that must have no solution."""
    conditions = {each["rule"]: each for each in launch["conditions"]}
    told = set(conditions) | {finding["rule"] for finding in launch["findings"]}
    is_decided = launch["status"] in ("valid", "conditional")
    # A condition on the grid stands for the one on its conversion to unsigned.
    if is_decided and not told & {"host-overflow", "grid-dimension"}:
        yield "never wraps", question.wraps()
    for rule in question.rules():
        if is_decided and rule not in told:
            yield "never breaks", question.breaks(rule)
        if rule not in conditions:
            continue
        point = {term.code: 1 for term in question.inputs} | point_of(conditions[rule])
        there = {name: f"(= {name} {value})" for name, value in point.items()}
        yield "breaks there", all_of(*there.values(), f"(not {question.breaks_on_host(rule)})")
        for name, value in point.items():
            if value > 1:
                lower = there | {name: f"(< {name} {value})"}
                yield "is lowest", all_of(*lower.values(), question.breaks(rule))


@unittest.skipUnless(shutil.which("z3"), "the oracle needs the z3 command")
class AgainstZ3(SearchCase):
    def solve(self, problems: list[str]) -> list[str]:
        """A limit on Z3's work, not on its time, gives the same answers on any machine."""
        start = f"(reset) (set-option :rlimit 200000) {PRELUDE}"
        script = "".join(f"{start} {problem} (check-sat)\n" for problem in problems)
        done = subprocess.run(
            ["z3", "-in"], input=script, capture_output=True, text=True, check=True
        )
        return done.stdout.split()

    def test_generated_launches(self) -> None:
        dice = random.Random(int(os.environ.get("CUDACFG_SEED", "1")))
        questions = [Question(dice) for _ in range(int(os.environ.get("CUDACFG_QUESTIONS", "100")))]
        launches = self.launches("\n".join(each.code(f"f{i}") for i, each in enumerate(questions)))
        asked = [
            (question, launch, kind, f"{question.declarations()} (assert {assertion})")
            for question, launch in zip(questions, launches, strict=True)
            for kind, assertion in claims(question, launch)
        ]
        answers = self.solve([problem for *_, problem in asked])
        counts: Counter[str] = Counter(launch["status"] for launch in launches)
        for (question, launch, kind, _), answer in zip(asked, answers, strict=True):
            counts[kind if answer == "unsat" else f"Z3 says {answer}"] += 1
            with self.subTest(kind):
                self.assertNotEqual(answer, "sat", f"{question.code('f')}\n{launch['conditions']}")
        print(dict(counts))
        self.assertLessEqual(counts["unknown"], len(questions) // 20)
        self.assertLessEqual(counts["Z3 says unknown"], len(asked) // 20)
        for kind in ("never wraps", "never breaks", "breaks there", "is lowest"):
            self.assertGreaterEqual(counts[kind], len(questions) // 10, kind)
