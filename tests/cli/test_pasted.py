"""Launches as code: C++ against its compiler, and Python against hand arithmetic."""

import json
import random
from typing import Any

from generated_code import TYPES, compiled_output, expression
from harness import DATA, Case


def snippet(dice: random.Random) -> tuple[str, str]:
    """The declarations, and what stands between <<< and >>>."""
    names: list[str] = []
    code = ""
    for name in "abc"[: dice.randrange(4)]:
        code += f"{dice.choice(TYPES)} {name} = {expression(dice, names, 2)}; "
        names.append(name)
        if dice.random() < 0.3:
            code += f"{name} {dice.choice('+-*|')}= {expression(dice, names, 1)}; "
    values = [expression(dice, names, dice.randrange(4)) for _ in range(5)]
    code += f"dim3 g(({values[0]}), 2), t; t.{dice.choice('xyz')} = {values[1]}; "
    grid = dice.choice(["g", f"dim3({values[2]}, g.x, t.y)", values[2]])
    return code, f"{grid}, {dice.choice(['t', values[3]])}, (unsigned)({values[4]})"


class PastedCode(Case):
    def message(self, answer: Any, rule: str) -> str:
        return str(next(each["message"] for each in answer["findings"] if each["rule"] == rule))

    def test_snippets_agree_with_the_compiler(self) -> None:
        dice = random.Random(10)
        snippets = [snippet(dice) for _ in range(2000)]
        body = "".join(f"{{ {code}record(0, {launch}); }}\n" for code, launch in snippets)
        expected = compiled_output(self.folder, f"int main() {{\n{body}}}")
        lines = [f"{code}k<<<{launch}>>>(p);" for code, launch in snippets]
        table = "launch\n" + "".join(f'"{line}"\n' for line in lines)
        answers = self.out("batch --json", self.write("launches.csv", table), status=None)
        for line, numbers, text in zip(lines, expected, answers.splitlines(), strict=True):
            answer = json.loads(text)
            self.assertIn("grid", answer, f"{line}\n{text}")
            self.assertEqual([*answer["grid"], *answer["block"], answer["smem"]], numbers[1:], line)

    def test_corrected_lines(self) -> None:
        for line, rule, correction in [
            ("k<<<(4, 4), (16, 16)>>>(p)", "comma-operator", "k<<<dim3(4, 4), dim3(16, 16)>>>(p)"),
            ("k<<<ceil(n / 256), 256>>>(p)", "integer-ceil", "ceil(n / 256.0)"),
            ("int t = 256; k<<<ceil(n / t), t>>>(p)", "integer-ceil", "ceil(n / (double)t)"),
            ("k[math.ceil(n // 256), 256](p)", "integer-ceil", "math.ceil(n / 256)"),
            ("int w = n; k<<<w * w / 256, 256>>>(p)", "host-overflow", "(int64_t)w * w / 256"),
            ("k<<<n * n / 256, 256>>>(p)", "host-overflow", "(int64_t)n * n / 256"),
            ("short s = n;\nk<<<s, 256>>>(p)", "host-overflow", "write int64_t s = n;"),
        ]:
            with self.subTest(line):
                answer = self.json("validate -D n=50000", line, status=None)
                self.assertIn(correction, self.message(answer, rule))

    def test_the_fix_is_what_was_meant(self) -> None:
        fix = self.json("validate 'k<<<(64,64),(16,16)>>>(a)' -n 1024x1024", status=1)["fix"]
        self.assertEqual((fix["grid"], fix["block"]), ([64, 64, 1], [16, 16, 1]))

    def test_a_fix_recomputes_shared_memory(self) -> None:
        for line in "k<<<n/t, t, t*128>>>(p)", "<<<n/t, t, t*128>>>":
            fix = self.json("validate -D n=65536 -D t=1024 -d t4", line, status=1)["fix"]
            self.assertEqual(fix["smem"], fix["block"][0] * 128)
        line = "dim3 b(64, 32); k<<<4, b, b.x * b.y * sizeof(float)>>>(p)"
        fix = self.json("validate", line, status=1)["fix"]
        self.assertEqual(fix["smem"], fix["block"][0] * fix["block"][1] * 4)

    def test_forms(self) -> None:
        for line, grid, block, smem in [
            ("#define T 64 // threads\nk<< <n / T, T>> >(p);", [16, 1, 1], [64, 1, 1], 0),
            ("cudaLaunchKernel((void*)k, dim3(2, 3), 32, args, 99, 0);", [2, 3, 1], [32, 1, 1], 99),
            ("k<<<at::ceil_div<int>(n, 100), MIN(n, 96)>>>(p)", [11, 1, 1], [96, 1, 1], 0),
            ("k<<<1, warpSize * 4, 0, stream>>>(p)", [1, 1, 1], [128, 1, 1], 0),
            ("t = (16, 8)\nk[(n // t[0], 2), t, 0, 2**10](a)", [64, 2, 1], [16, 8, 1], 1024),
            ("k((n // 128,), (128,), (a, b), shared_mem=64)", [8, 1, 1], [128, 1, 1], 64),
            ("k(a, block=(32, 2, 1), grid=(n, 1), shared=8)", [1024, 1, 1], [32, 2, 1], 8),
            ("g = lambda m: (triton.cdiv(n, m['B']),)\nk[g](x, B=100)", [11, 1, 1], [128, 1, 1], 0),
            ("k[-(-n // 1000), -7 % 64](a)", [2, 1, 1], [57, 1, 1], 0),
        ]:
            with self.subTest(line):
                answer = self.json("validate -D n=1024", line)
                self.assert_holds(answer, {"grid": grid, "block": block, "smem": smem})

    def test_assumptions_are_told(self) -> None:
        self.assertIn("CEIL_DIV is taken as", self.out("validate 'k<<<CEIL_DIV(9, 2), 32>>>(p)'"))
        self.assertIn("Numba", self.out("validate 'k[4, 32](p)'"))
        self.assertIn("Triton", self.out("validate 'k[4, 32](p, num_warps=2)'"))

    def test_each_target_gives_its_own_properties(self) -> None:
        line = "k<<<prop.multiProcessorCount, 256>>>(p)"
        results = self.json("validate -d a100,t4", line)["results"]
        self.assertEqual([each["grid"][0] for each in results], [108, 40])
        rows = self.out("batch -d a100,t4 --json", stdin=f'launch\n"{line}"\n')
        self.assertRegex(rows, r'(?s)"grid": ?\[108.*"grid": ?\[40')

    def test_the_name_selects_the_kernel(self) -> None:
        fatbin = DATA / "compiled" / "concat.fatbin"
        answer = self.json("validate 'second<<<1, 32>>>(p)' -d h100 --binary", fatbin)
        self.assertEqual(answer["kernel"]["name"], "second")
        done = self.call("validate 'third<<<1, 32>>>(p)' -d h100 --binary", fatbin)
        self.assertIn("has no kernel 'third'", done.stderr)
        self.assertIn("2 of 2 valid", done.stdout)

    def test_definitions_in_any_order(self) -> None:
        self.assertEqual(self.out("grid n -b 8 -q -D n=w*h -D w=h+1 -D h=8"), "9\n")
        self.assertIn("twice", self.fails("grid n -D n=w -D w=1 -D w=2"))
        self.assertIn("is not defined", self.fails("grid a -D a=b -D b=a"))

    def test_what_cannot_be_read(self) -> None:
        for line, message in [
            ("k<<<a * p.len, b, sizeof(T)>>>(x)", "'a', 'p.len', 'b', 'sizeof(T)' are not defined"),
            ("k<<<4 @ 2, 32>>>(p)", "4 [here]@ 2"),
            ("k<<<ROUND_UP(9, 2), 32>>>(p)", "ROUND_UP"),
            ("k<<<1, 32>>>(p); k<<<2, 32>>>(p);", "second launch"),
            ("k<<<1 / 0, 32>>>(p)", "division by zero"),
            ("k[9 / 2, 32](p)", "float"),
            ("k<<<" + "(" * 5000 + "1" + ")" * 5000 + ", 32>>>(p)", "256"),
            ("k<<<prop.multiProcessorCount, 32>>>(p)", "-d"),
            ("src/kernel.cu", "cudacfg check"),
            ("CUDA error: invalid configuration argument", "block-threads"),
            ("too many resources requested for launch", "cudacfg run"),
        ]:
            with self.subTest(line[:60]):
                self.assertIn(message, self.fails("validate", line))
