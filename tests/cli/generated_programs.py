"""Seeded C++ programs that launch kernels, each with an entry `void run(int n, int m)`."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum

from program_constructs import CONSTRUCTS, Row

HEAD = """#include <algorithm>
#include <cstdint>
#include <tuple>
#include <utility>
#define UP(a, b) (((a) + (b) - 1) / (b))
__global__ void work() {}
"""

# A test of n or m asks for a value from 1 to 5, a remainder by 2 or 3, or a side of a bound. These
# sizes have every mix of answers. None sets 0 apart from 6: check lets a mere flag be 0.
BOUNDS = [6, 6, 64, 1024]
SIZES = [*range(1, 13), 32, 33, *range(252, 258), *range(1024, 1031), 5000, 65535, 65536, 70000]

# Inputs up to this, doubled this often and once more in a launch, still fit an int.
LARGEST_INPUT = 2**22
DOUBLINGS = 6

CONSTANTS = [1, 32, 32, 64, 64, 128, 128, 256, 256, 512, 1000, 1024, 1025, 2048, 2048, 4096]
HOLE = re.compile(r"\$([A-Z_]+)(?:`([^`]*)`)?")
MARK = re.compile(r"@(\d+)@")
NESTING = {
    row
    for row in CONSTRUCTS
    if re.search(r"\$(BLOCK|LOOP|AGAIN|TRY|LAMBDA|FUNCTION)", row.body + row.top)
}


class Style(Enum):
    """What variables hold and what tests read. Only in FREE may SIZES miss a feasible path."""

    CONSTANT = "variables hold no input, and tests read them"
    INPUTS = "variables hold inputs, and tests read only n and m"
    FREE = "variables hold inputs, and tests read them"


@dataclass(frozen=True)
class Site:
    """What the oracle must know of a launch before it calls an error false."""

    repeats: bool  # It has several callers or iterations, and an error may be about one of them.
    alone: bool  # Its function is also judged on its own, for values that no run may give.


@dataclass(frozen=True)
class Program:
    name: str
    text: str
    hidden: str
    sites: dict[int, Site]  # By line of the text, from 1.
    every_path_runs: bool


@dataclass
class Draft:
    dice: random.Random
    style: Style
    top: list[str] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)
    sites: list[Site] = field(default_factory=list)
    rows: int = 0
    doublings: int = DOUBLINGS


@dataclass
class Scope:
    draft: Draft
    inputs: list[str]
    places: list[str]
    values: list[str]
    depth: int = 2
    repeats: bool = False
    alone: bool = False
    in_loop: bool = False
    may_throw: bool = False
    in_try: bool = False

    def one(self, *choices: str) -> str:
        return self.draft.dice.choice(choices)

    def chance(self, share: float) -> bool:
        return self.draft.dice.random() < share

    def recent(self, names: list[str]) -> str:
        """Favours the newest, so that rows act on each other."""
        return self.one(*names, *names[-3:] * 2)

    def inner(self, value: str) -> "Scope":
        values = self.values + ([value] if value else [])
        return replace(self, places=list(self.places), values=values, depth=self.depth - 1)


def constant(scope: Scope) -> str:
    return str(scope.draft.dice.choice(CONSTANTS))


def leaf(scope: Scope) -> str:
    if scope.chance(0.4):
        return constant(scope)
    if scope.draft.style != Style.CONSTANT and scope.chance(0.4):
        return scope.one(*scope.inputs)
    return scope.recent(scope.values if scope.values and scope.chance(0.3) else scope.places)


def value(scope: Scope, depth: int = 2) -> str:
    """An int of at least 1, with no side effect."""
    if depth == 0 or scope.chance(0.65):
        return leaf(scope)
    x = value(scope, depth - 1)
    if scope.draft.doublings and not scope.repeats and scope.chance(0.3):
        scope.draft.doublings -= 1
        return scope.one(f"({x} * 2)", f"({x} << 1)", f"({x} + {leaf(scope)})")
    return scope.one(
        f"({x} + {constant(scope)})",
        f"UP({x}, {scope.one('2', '16', '256')})",
        f"({x} / 4 + 1)",
        f"({x} % {scope.one('1024', '2048')} + 1)",
        f"std::min<int>({x}, {constant(scope)})",
        f"std::{scope.one('min', 'max')}<int>({x}, {leaf(scope)})",
    )


def test(scope: Scope) -> str:
    if scope.chance(0.12):
        return f"({test(scope)} {scope.one('&&', '||')} !({test(scope)}))"
    if scope.draft.style != Style.INPUTS and scope.chance(0.5):
        left = scope.recent(scope.places + scope.values)
        return f"{left} {scope.one('<', '>', '<=', '>=', '==', '!=')} {leaf(scope)}"
    name, dice = scope.one(*scope.inputs), scope.draft.dice
    return scope.one(
        f"{name} > {dice.choice(BOUNDS)}",
        f"{name} <= {dice.choice(BOUNDS)}",
        f"{name} {scope.one('==', '!=')} {dice.randint(1, 5)}",
        f"{name} % {scope.one('2', '3')} {scope.one('==', '!=')} 0",
    )


def launch_of(scope: Scope, arguments: str) -> str:
    scope.draft.sites.append(Site(scope.repeats, scope.alone))
    return f"work<<<{arguments}>>>();@{len(scope.draft.sites) - 1}@"


def launch(scope: Scope, x: str, size: str = "4096") -> str:
    """Each form is valid for some x, so that none makes a wrapper invalid on its own."""
    forms = [
        *[f"1, {x}"] * 6,
        f"UP({size}, 256), {x}",
        f"({size} + {x} - 1) / ({x}), {x}",
        f"2, dim3({x}, 2)",
        f"{x} / 128, 128",
        f"dim3(1, {x} * 2), 64",
        f"dim3(2, {x} * 64L % 131072 + 1), 64",
        f"1, 256, {x} * sizeof(double) * {scope.one('3', '6')}",
    ]
    return launch_of(scope, scope.one(*forms))


def function_body(scope: Scope, parameters: str, repeats: bool) -> str:
    names = parameters.split(", ")
    inner = replace(leaving(scope, ""), inputs=names, places=list(names), values=[])
    return block(replace(inner, repeats=repeats))


def leaving(scope: Scope, value: str) -> Scope:
    """The scope of another function's body, from which nothing jumps back."""
    return replace(scope.inner(value), alone=True, in_loop=False, may_throw=False)


HOLES: dict[str, Callable[[Scope, str], str]] = {
    "C": lambda scope, _: constant(scope),
    "V": lambda scope, _: value(scope),
    "T": lambda scope, _: test(scope),
    "I": lambda scope, _: scope.one(*scope.inputs),
    "ONE": lambda scope, choices: scope.one(*choices.split("|")),
    "BLOCK": lambda scope, x: block(scope.inner(x)),
    "LOOP": lambda scope, x: block(replace(scope.inner(x), repeats=True, in_loop=True)),
    "AGAIN": lambda scope, x: block(replace(scope.inner(x), repeats=True)),
    "TRY": lambda scope, x: block(replace(scope.inner(x), may_throw=True, in_try=True)),
    "LAMBDA": lambda scope, x: block(leaving(scope, x)),
    "FUNCTION": lambda scope, names: function_body(scope, names, scope.repeats),
    "FUNCTION_TWICE": lambda scope, names: function_body(scope, names, True),
    "LAUNCH": lambda scope, x: launch(scope, x, scope.one(*scope.inputs)),
    "SHAPE": lambda scope, x: launch_of(scope, scope.one(f"1, {x}", f"1, {x}", f"{x}, 32")),
    "FORWARD": lambda scope, x: launch(replace(scope, repeats=True), x),
    "ALONE": lambda scope, x: launch(replace(scope, repeats=True, alone=True), x),
}


def fits(row: Row, scope: Scope) -> bool:
    # A function out of sight may throw, which would open a path that no run takes.
    has_inputs = scope.draft.style != Style.CONSTANT and not scope.in_try
    met = {"": True, "loop": scope.in_loop, "try": scope.may_throw, "inputs": has_inputs}
    return met[row.needs] and (scope.depth > 0 or row not in NESTING)


def statement(scope: Scope) -> str:
    """A row, and often a launch that turns on what it touched."""
    draft = scope.draft
    rows = [row for row in CONSTRUCTS if fits(row, scope)]
    row = draft.dice.choices(rows, [row.weight for row in rows])[0]
    draft.rows += 1
    number = str(draft.rows)
    named = {name: scope.recent(scope.places) for name in "AB"}
    touched: list[str] = []

    def fill_hole(hole: re.Match[str]) -> str:
        name, argument = hole[1], hole[2] or ""
        if name in ("A", "B", "P"):
            touched.append(named.get(name) or scope.recent(scope.places))
            return touched[-1]
        if name == "ONE":
            return fill(HOLES[name](scope, argument))
        return HOLES[name](scope, fill(argument))

    def fill(text: str) -> str:
        return HOLE.sub(fill_hole, text.replace("#", number))

    body, top, hidden = fill(row.body), fill(row.top), fill(row.hidden)
    draft.top.append(top)
    draft.hidden.append(hidden)
    for names, pool in ((row.places, scope.places), (row.values, scope.values)):
        new = fill(names).split("; ") if names else []
        pool += new
        touched += new
    if touched and scope.chance(0.65):
        body += "\n" + HOLES["LAUNCH"](scope, scope.one(*touched))
    return body


def block(scope: Scope, most: int = 2) -> str:
    lines = [statement(scope) for _ in range(scope.draft.dice.randint(most // 2, most))]
    if scope.chance(0.4) or not scope.draft.sites:
        lines.append(HOLES["LAUNCH"](scope, scope.recent(scope.places + scope.values)))
    return "\n".join(lines)


def indented(text: str) -> list[str]:
    lines, depth = [], 0
    for line in filter(None, map(str.strip, text.splitlines())):
        lines.append("    " * (depth - line.startswith("}")) + line)
        depth += line.count("{") - line.count("}")
    return lines


def generate(seed: int, index: int) -> Program:
    """A program depends on these two numbers alone, not on its neighbours in a file."""
    dice = random.Random(f"{seed}/{index}")
    draft = Draft(dice, dice.choice(list(Style)))
    scope = Scope(draft, inputs=["n", "m"], places=["a", "b"], values=[])
    start = f"int a = {constant(scope)}, b = {'64' if draft.style == Style.CONSTANT else 'n'};"
    entry = f"void run(int n, int m) {{\n{start}\n{block(scope, 6)}\n}}"
    name = f"program{index}"
    lines = [f"namespace {name} {{", *indented("\n".join([*draft.top, entry])), "}"]
    return Program(
        name,
        text=MARK.sub("", "\n".join(lines)) + "\n",
        hidden="".join(line + "\n" for line in indented("\n".join(draft.hidden))),
        sites={
            number: draft.sites[int(mark[1])]
            for number, line in enumerate(lines, 1)
            if (mark := MARK.search(line))
        },
        every_path_runs=draft.style != Style.FREE,
    )
