"""Random launches over a few whole numbers, each as C++ and as SMT-LIB over exact integers."""

import random
import re
from dataclasses import dataclass, replace

# In the order of C++'s usual conversions.
LIMITS = {
    "int": (-(2**31), 2**31 - 1),
    "unsigned": (0, 2**32 - 1),
    "long": (-(2**63), 2**63 - 1),
    "size_t": (0, 2**64 - 1),
}
TYPES = list(LIMITS)
PRELUDE = """
(define-fun quotient ((a Int) (b Int)) Int (ite (>= a 0) (div a b) (- (div (- a) b))))
(define-fun rest ((a Int) (b Int)) Int (ite (>= a 0) (mod a b) (- (mod (- a) b))))
"""


def number(value: int) -> str:
    return str(value) if value >= 0 else f"(- {-value})"


def all_of(*claims: str) -> str:
    return f"(and true {' '.join(claims)})"


@dataclass(frozen=True)
class Term:
    """`fits` is true where nothing wraps on the way, so that `host` is the exact `value`."""

    code: str
    type: str
    value: str
    host: str
    fits: str = "true"

    def names(self) -> set[str]:
        return set(re.findall(r"\b[a-d]\b", self.code))


def applied(code: str, type_: str, form: str, *operands: Term) -> Term:
    """`form` is SMT-LIB, with a numbered place for each operand."""
    value = form.format(*(term.value for term in operands))
    host = form.format(*(term.host for term in operands))
    fits = [term.fits for term in operands]
    if type_ in LIMITS:
        low, high = LIMITS[type_]
        host = f"(+ (mod (+ {host} {-low}) {high - low + 1}) {number(low)})"
        fits.append(f"(<= {number(low)} {value} {high})")
    return Term(code, type_, value, host, all_of(*fits))


def constant(value: int) -> Term:
    return Term(str(value), "int", str(value), str(value))


def cast(term: Term, type_: str) -> Term:
    return term if term.type == type_ else applied(f"({type_}){term.code}", type_, "{0}", term)


def converted(a: Term, b: Term) -> tuple[Term, Term]:
    common = max(a.type, b.type, key=TYPES.index)
    return cast(a, common), cast(b, common)


def arithmetic(a: Term, sign: str, b: Term) -> Term:
    """A divisor must be positive."""
    a, b = converted(a, b)
    function = {"/": "quotient", "%": "rest"}.get(sign, sign)
    return applied(f"({a.code} {sign} {b.code})", a.type, f"({function} {{0}} {{1}})", a, b)


def comparison(a: Term, sign: str, b: Term) -> Term:
    a, b = converted(a, b)
    return applied(
        f"({a.code} {sign} {b.code})", "bool", f"({sign.replace('==', '=')} {{0}} {{1}})", a, b
    )


def implication(a: Term, b: Term) -> Term:
    term = applied(f"(!{a.code} || {b.code})", "bool", "(=> {0} {1})", a, b)
    return replace(term, fits=all_of(a.fits, f"(=> {a.value} {b.fits})"))


def choice(test: Term, a: Term, b: Term) -> Term:
    a, b = converted(a, b)
    term = applied(f"({test.code} ? {a.code} : {b.code})", a.type, "(ite {0} {1} {2})", test, a, b)
    fits = all_of(test.fits, f"(ite {test.value} {a.fits} {b.fits})")
    return a if a == b else replace(term, fits=fits)


def extreme(name: str, a: Term, b: Term) -> Term:
    a, b = converted(a, b)
    form = "(ite (< {0} {1}) {0} {1})" if name == "min" else "(ite (< {0} {1}) {1} {0})"
    return applied(f"std::{name}({a.code}, {b.code})", a.type, form, a, b)


def divided_up(a: Term, b: Term) -> Term:
    return arithmetic(arithmetic(arithmetic(a, "+", b), "-", constant(1)), "/", b)


class Question:
    """A function whose only launch has one part that varies, on the paths that `guards` leave."""

    def __init__(self, dice: random.Random) -> None:
        self.dice = dice
        usual = dice.choice(TYPES)
        self.inputs = [
            Term(name, usual if dice.random() < 0.8 else dice.choice(TYPES), name, name)
            for name in "abcd"[: dice.randint(1, 4)]
        ]
        self.made: list[Term] = []
        self.part = dice.choice(["grid.x", "grid.x", "grid.y", "block.x"])
        self.term = self.size(3)
        self.guards: list[Term] = []
        # check takes a guard that shares no input with the launch to hold.
        names = self.term.names()
        for guard in [self.guard() for _ in range(dice.randint(0, 4))]:
            if guard.names() & names:
                self.guards.append(guard)
                names |= guard.names()

    def input(self) -> Term:
        return self.dice.choice(self.inputs)

    def small(self) -> Term:
        return constant(self.dice.choice([2, 3, 4, 7, 32, 100, 256, 1024, 65535]))

    def size(self, depth: int) -> Term:
        dice = self.dice
        if depth == 0 or dice.random() < 0.2:
            return self.input()
        a = self.size(depth - 1)
        other = self.size(depth - 1) if dice.random() < 0.5 else self.small()
        divisor = self.input() if dice.random() < 0.25 else self.small()
        term = dice.choice(
            [
                arithmetic(a, "+", other),
                arithmetic(a, "-", other),
                arithmetic(a, "*", dice.choice([self.input(), self.small()])),
                arithmetic(a, "/", divisor),
                divided_up(a, divisor),
                arithmetic(a, "%", self.small()),
                extreme(dice.choice(["min", "max"]), a, other),
                choice(self.test(self.input()), a, other),
            ]
        )
        self.made += [a, term]
        return term

    def test(self, left: Term) -> Term:
        others = [term for term in self.inputs if term != left]
        right = self.dice.choice(others + [self.small()])
        return comparison(left, self.dice.choice(["<", "<=", ">", ">=", "<", "<="]), right)

    def guard(self) -> Term:
        dice = self.dice
        plain = self.test(dice.choice(self.inputs + self.made))
        premise = comparison(self.input(), ">", constant(5))
        divides = comparison(arithmetic(self.input(), "%", self.small()), "==", constant(0))
        return dice.choice([plain, plain, plain, divides, implication(premise, plain)])

    def code(self, name: str) -> str:
        value = self.term.code
        shape = {
            "grid.x": f"{value}, 32",
            "grid.y": f"dim3(1, {value}), 32",
            "block.x": f"1, {value}",
        }
        parameters = ", ".join(f"{term.type} {term.code}" for term in self.inputs)
        guards = "".join(f"if (!{guard.code}) return; " for guard in self.guards)
        return f"void {name}({parameters}) {{ {guards}kernel<<<{shape[self.part]}>>>(); }}"

    def declarations(self) -> str:
        return "".join(
            f"(declare-const {term.code} Int) (assert (<= 1 {term.code} {LIMITS[term.type][1]}))"
            for term in self.inputs
        )

    def rules(self) -> dict[str, str]:
        """For each rule, where a value breaks it."""
        upper = {
            "grid.x": {"grid-dimension": "(> {} 2147483647)"},
            "grid.y": {"grid-dimension": "(> {} 65535)"},
            "block.x": {"block-threads": "(> {} 1024)"},
        }
        return {"zero-dimension": "(= {} 0)", **upper[self.part]}

    def is_reached(self) -> str:
        return all_of(*(all_of(guard.value, guard.fits) for guard in self.guards))

    def wraps(self) -> str:
        part = cast(self.term, "unsigned")
        return all_of(
            self.is_reached(), f"(not {part.fits})", f"(distinct {part.host} {part.value})"
        )

    def breaks(self, rule: str) -> str:
        """With nothing wrapping, as that is the fault of host-overflow alone."""
        part = cast(self.term, "unsigned")
        return all_of(self.is_reached(), part.fits, self.rules()[rule].format(part.value))

    def breaks_on_host(self, rule: str) -> str:
        broken = self.rules()[rule].format(cast(self.term, "unsigned").host)
        return all_of(*(guard.host for guard in self.guards), broken)
