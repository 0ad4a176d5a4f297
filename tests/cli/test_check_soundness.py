"""check, against generated programs that really run, with a recorder in place of each launch."""

import random
from collections import Counter, defaultdict
from typing import Any

from generated_code import compiled_output
from harness import Case

SIZES = [1, 2, 3, 31, 32, 33, 100, 256, 1024, 1025, 5000, 65535, 65536, 70000]
HELPERS = """
#define UP(a, b) (((a) + (b) - 1) / (b))
#define TWICE(x) x *= 2
enum { WIDE = 512 };
static int halved(int x) { return x > 1 ? x / 2 : 1; }
static void grow(int &x) { x += 700; }
void hidden(int *x);
"""


def value(dice: random.Random, depth: int = 2) -> str:
    if depth == 0 or dice.random() < 0.4:
        return dice.choice(["a", "b", "n", "m", "1", "32", "WIDE", "1024", "2000", "70000"])
    x, y = value(dice, depth - 1), value(dice, depth - 1)
    return dice.choice(
        [
            f"({x} + {y})",
            f"UP({x}, 16)",
            f"halved({x})",
            f"std::min<int>({x}, {y})",
            f"{x} / 32",
            f"({x} * 3)",
        ]
    )


def statement(dice: random.Random, depth: int) -> str:
    name = dice.choice("ab")
    test = f"{dice.choice('abnm')} {dice.choice(['<', '>', '<=', '=='])} {value(dice, 0)}"
    simple = [
        f"{name} = {value(dice)};",
        f"{name} = {value(dice)};",
        f"g.y = {value(dice)};",
        f"TWICE({name});",
        f"grow({name});",
        f"hidden(&{name});",
        f"if ({test}) return;",
        f"{{ int &r = {name}; r = {value(dice, 1)}; }}",
        *[f"\nLAUNCH({dice.choice(['g', value(dice)])}, {value(dice)}, {value(dice, 0)});\n"] * 4,
    ]
    if depth == 0 or dice.random() < 0.6:
        return dice.choice(simple)
    body, other = (" ".join(statement(dice, depth - 1) for _ in range(2)) for _ in range(2))
    return dice.choice(
        [
            f"if ({test}) {{ {body} }} else {{ {other} }}",
            f"{{ int {name} = {dice.choice(['64', 'n', '4096'])}; {body} }}",
            f"for (int i = 0; i < {dice.choice(['2', 'm % 3'])}; i++) {{ {body} }}",
            f"do {{ {body} if ({test}) break; {other} }} while (0);",
            f"switch (m) {{ case 1: {{ {body} }} case 2: {{ {other} }} break; default: {name} = 8; }}",
        ]
    )


def broken_rules(numbers: list[int]) -> set[str]:
    gx, gy, gz, bx, by, bz, smem = numbers
    rules = {
        "zero-dimension": 0 in numbers[:6],
        "block-threads": bx * by * bz > 1024,
        "grid-dimension": gx >= 2**31 or max(gy, gz) > 65535,
        "shared-memory": smem > 65536,
        "shared-memory-opt-in": 49152 < smem <= 65536,
    }
    return {rule for rule, is_broken in rules.items() if is_broken}


class Soundness(Case):
    def run_all(self, code: str, points: list[tuple[int, int, int]]) -> Any:
        """For each line, and each n and m that reach it, the rules that each launch there breaks."""
        calls = "".join(f"{{f{f}, {n}, {m}}}," for f, n, m in points)
        seen: Any = defaultdict(lambda: defaultdict(list))
        rows = compiled_output(
            self.folder,
            f"static long point;\n#define LAUNCH(...) record(point * 100000 + __LINE__, __VA_ARGS__)\n"
            f"#line 3\n{code}\nvoid hidden(int *x) {{ *x = *x / 2 + 600; }}\n"
            f"struct {{ void (*f)(int, int); int n, m; }} calls[] = {{{calls}}};\n"
            "int main() { for (auto &call : calls) call.f(call.n, call.m), point++; }",
        )
        for key, *numbers in rows:
            seen[key % 100000][points[key // 100000][1:]].append(broken_rules(numbers))
        return seen

    def test_no_run_contradicts_a_verdict(self) -> None:
        dice = random.Random(12)
        count = 200
        code = HELPERS + "".join(
            f"void f{i}(int n, int m) {{ int a = 64, b = n; dim3 g(4); "
            + " ".join(statement(dice, 2) for _ in range(5))
            + "}\n"
            for i in range(count)
        )
        head = "__global__ void k() {}\n#define LAUNCH(...) k<<<__VA_ARGS__>>>()\n"
        launches = self.json("check", self.write("a.cu", head + code), status=1)["launches"]
        self.assertEqual(len(launches), code.count("LAUNCH("))
        thresholds = [
            (
                launch["line"],
                each["rule"],
                each["breaks_at"].get("n", 1),
                each["breaks_at"].get("m", 1),
            )
            for launch in launches
            for each in launch["conditions"]
            if each["rule"] != "host-overflow" and launch["status"] == "conditional"
            if set(each["breaks_at"]) <= {"n", "m"} and max(each["breaks_at"].values()) < 2**24
        ]
        lines = (head + code).splitlines()
        points = [(f, n, m) for f in range(count) for n in SIZES for m in SIZES]
        for line, _, n, m in thresholds:
            function = sum(text.count("void f") for text in lines[:line]) - 1
            points += [(function, n, m), (function, max(n - 1, 1), m), (function, n, max(m - 1, 1))]
        seen = self.run_all(code, points)

        for launch in launches:
            runs = list(seen[launch["line"]].values())
            told = {each["rule"] for each in launch["conditions"]}
            if launch["status"] == "invalid" and runs:
                self.assertTrue(any(any(run) for run in runs), launch)
            elif launch["status"] != "unknown" and "host-overflow" not in told:
                self.assertLessEqual(set().union(*sum(runs, [])), told, launch)
        reached = [each for each in thresholds if each[2:] in seen[each[0]]]
        for line, rule, n, m in reached:
            self.assertTrue(any(rule in rules for rules in seen[line][n, m]), (line, rule, n, m))
        self.assertGreater(len(reached), 100)
        statuses = Counter(launch["status"] for launch in launches)
        self.assertGreater(min(statuses[each] for each in ("valid", "conditional", "invalid")), 50)
