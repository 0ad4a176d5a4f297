"""Ranges, against trying every value by hand arithmetic."""

import random

from harness import Case


def formula(dice: random.Random, depth: int) -> str:
    """It is never negative, so that Python's // is C's /."""
    if depth == 0:
        return dice.choice(["n", "n", "n", str(dice.randint(1, 300))])
    a, b = formula(dice, depth - 1), formula(dice, dice.randrange(depth))
    d = dice.choice([2, 3, 7, 32, 100, 256])
    return dice.choice(
        [
            f"(({a} + {d - 1}) / {d})",
            f"({a} / {d})",
            f"({a} / {d} + 1)",
            f"({a} % {d} + 1)",
            f"({a} + {b})",
            f"({a} * {d})",
            f"min({a}, {b})",
            f"max({a}, {b})",
            f"({a} & {dice.randint(1, 2000)})",
        ]
    )


class Ranges(Case):
    def test_agrees_with_trying_every_value(self) -> None:
        dice = random.Random(4)
        outcomes = set()
        for _ in range(400):
            x, y, block, smem = (formula(dice, dice.randint(0, 2)) for _ in range(4))
            block = dice.choice([block, "256", "32", "100"])
            low = dice.choice([0, 1, 256, 1024, dice.randint(1, 3000)])
            high = low + dice.randint(0, 2500)
            has_size = dice.random() < 0.5
            y = "1" if has_size else y
            numbers = compile(f"{x}, {y}, {block}, {smem}".replace("/", "//"), "", "eval")
            lowest = None
            for n in range(high, low - 1, -1):
                gx, gy, threads, used = eval(numbers, {"n": n})
                runs = 0 < gx < 2**31 and 0 < gy < 65536 and 0 < threads <= 1024 and used <= 49152
                if not runs or (has_size and not 0 < n <= gx * threads):
                    lowest = n
            if has_size and low == 0:
                continue
            line = f"k<<<dim3({x}, {y}), {block}, {smem}>>>(p)"
            words = [line, "-D", f"n={low}..{high}", *(["--size", "n"] if has_size else [])]
            answer = self.json("validate", *words, status=int(lowest is not None))
            self.assertEqual(answer["breaks_at"], None if lowest is None else {"n": lowest}, words)
            self.assertNotIn("unproven", [each["rule"] for each in answer["findings"]], words)
            outcomes.add("none" if lowest is None else "start" if lowest == low else "within")
        self.assertEqual(outcomes, {"none", "start", "within"})

    def test_text(self) -> None:
        text = self.out("validate '<<<dim3(4, (h + 7) / 8), dim3(32, 8)>>>' -D h=1..", status=1)
        self.assertIn("valid up to h = 524280; from 524281, grid.y passes 65535", text)
        self.assertIn("fix:", text)

    def test_several_ranges(self) -> None:
        line = "validate 'k<<<dim3(1, a * b), 32>>>(p)' -D a=1..1000 -D b=1..1000"
        a, b = self.json(line, status=1)["breaks_at"].values()
        self.assertTrue(max((a - 1) * b, a * (b - 1)) <= 65535 < a * b)

    def test_each_target_has_its_own_threshold(self) -> None:
        results = self.json("validate 32 --smem n --smem-opt-in -D n=1.. -d t4,a100", status=1)
        self.assertEqual([each["breaks_at"]["n"] for each in results["results"]], [65537, 166913])

    def test_get_answers_when_it_breaks(self) -> None:
        line = "grid 4xh -b 32x8 -D h=1.. --get breaks_at.h"
        self.assertEqual(self.out(line, status=1), "524281\n")

    def test_host_overflow_is_a_break(self) -> None:
        line = "validate 'int m = n; k<<<(m + 255) / 256, 256>>>(p)' -D n=1.."
        self.assertEqual(self.json(line, status=1)["breaks_at"], {"n": 2**31 - 255})

    def test_strict_counts_warnings(self) -> None:
        line = "validate 'k<<<ceil(n / 256), 256>>>(p)' -D n=256..512"
        self.assertIsNone(self.json(line)["breaks_at"])
        self.assertEqual(self.json(line, "--strict", status=1)["breaks_at"], {"n": 257})

    def test_what_is_not_proved_is_said(self) -> None:
        text = self.out("validate 'k<<<1, 32 + (n ^ (n + 1) ^ n ^ (n + 1))>>>(p)' -D n=1..1e15")
        self.assertIn("unproven", text)
        self.assertNotIn("valid for every", text)

    def test_names_stay_text_in_shell_variables(self) -> None:
        text = self.out("validate 'k<<<x.size(0), 32>>>(p)' -D 'x.size(0)=1..9' --format sh")
        self.assertRegex(text, r"\A(\w+=.*\n)+\Z")

    def test_other_commands_refuse_a_range(self) -> None:
        self.assertIn("no range", self.fails("occupancy -b n -D n=1..9"))
        self.assertIn("no range", self.fails("batch -D n=1..9", stdin="block\nn\n"))
