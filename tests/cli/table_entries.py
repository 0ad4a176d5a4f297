"""Splits the text of src/library/tables into declarations. It reads only the C++ that they use."""

import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass

from harness import ROOT

TABLES = ROOT / "src" / "library" / "tables"
ATTRIBUTE = r"__attribute__\(\(.*?\)\)|__means\(\w+\)|alignas\((?:[^()]|\([^()]*\))*\)"
DEFINE = r"^#define (\w+)(\(.*?\))? *(.*)"


@dataclass
class Entry:
    scope: str  # the namespaces, each with `::` after it
    template: list[str] | None  # its parameters
    head: str  # without attributes
    attributes: str
    body: str | None


@dataclass
class Function:
    name: str
    result: str
    types: list[str]
    required: int
    is_variadic: bool
    is_const: bool


def read_tables(*patterns: str) -> str:
    """Without comments, and with each directive on one line."""
    text = "".join(path.read_text() for each in patterns for path in sorted(TABLES.glob(each)))
    return re.sub(r"//.*", "", re.sub(r" *\\\n *", " ", text))


def is_private(name: str) -> bool:
    return bool(re.match(r"__(?!half|nv_|builtin_|float2)", name))


def split(text: str) -> list[str]:
    """At the commas that are in no brackets."""
    parts, depth = [""], 0
    for letter in text:
        depth += (letter in "(<{") - (letter in ")>}")
        if letter == "," and not depth:
            parts.append("")
        else:
            parts[-1] += letter
    return [part.strip() for part in parts if part.strip()]


def declared_names(head: str) -> list[str]:
    return [re.findall(r"\w+", re.sub(r"[=\[].*", "", part))[-1] for part in split(head)]


def statements(text: str) -> Iterator[tuple[str, str | None]]:
    """The head of each declaration, and what is in its last braces."""
    start = opening = depth = 0
    for mark in re.finditer(r"[;{}]", text):
        if mark[0] == "{" and not depth:
            opening = mark.start()
        depth += (mark[0] == "{") - (mark[0] == "}")
        if depth or re.match(r"\s*[,{]", text[mark.end() : mark.end() + 2]):
            continue
        head = text[start : opening if mark[0] == "}" else mark.start()].strip()
        if head:
            yield head, text[opening + 1 : mark.start()] if mark[0] == "}" else None
        start = mark.end()


def entries_in(text: str, scope: str) -> Iterator[Entry]:
    for head, body in statements(text):
        if head.startswith("namespace ") and body is not None:
            if not is_private(head.split()[1]):
                yield from entries_in(body, f"{scope}{head.split()[1]}::")
            continue
        template = re.match(r"template <(.*?)> ", head)
        head = head[template.end() :] if template else head
        yield Entry(
            scope,
            split(template[1]) if template else None,
            " ".join(re.sub(ATTRIBUTE, "", head).split()),
            " ".join(re.findall(ATTRIBUTE, head)),
            body,
        )


def entries_of(tables: str) -> list[Entry]:
    """The macros that write declarations are expanded."""
    text = re.sub(r"^#(?!define __[A-Z_]+\().*", "", tables, flags=re.MULTILINE)
    expanded = subprocess.check_output(["cpp", "-P", "-undef", "-w"], input=text, text=True)
    return list(entries_in(" ".join(expanded.split()), ""))


def function_of(entry: Entry) -> Function | None:
    """A pack of parameters counts as one."""
    head = re.sub(r"\b(static|constexpr|explicit) |\) : .*", lambda m: ")" * (not m[1]), entry.head)
    head = re.sub(r"^enable_if_t<.*?, (.*?>)>", r"\1", head)
    match = re.fullmatch(r"([^=(]*?)(operator ?(?:\(\)|[^(]+)|\w+)\((.*)\)( const)?", head)
    if not match or head.startswith("using "):
        return None
    parameters = [each.replace("...", "") for each in split(match[3]) if each != "..."]
    keywords = "int|long|short|char|unsigned|float|double"
    return Function(
        match[2],
        match[1].strip(),
        [
            re.sub(rf"(?<=[ *&])(?<!^const )(?!(?:{keywords})$)\w+$", "", each.split(" =")[0])
            for each in parameters
        ],
        sum("=" not in each for each in parameters),
        "..." in split(match[3]),
        bool(match[4]),
    )
