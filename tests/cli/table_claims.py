"""Turns the library's tables into claims: C++ that compiles only if the real headers agree."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from table_entries import (
    DEFINE,
    Entry,
    Function,
    declared_names,
    entries_in,
    entries_of,
    function_of,
    is_private,
)


class Claim(NamedTuple):
    kind: str
    name: str
    text: str  # declarations; or in a kind of EVALUATED, an expression for `check` to evaluate


EVALUATED = {"enumerator", "layout", "trait", "limit", "result"}
NUMBERS = (
    "bool,char,signed char,unsigned char,short,unsigned short,int,unsigned,long,unsigned long,"
    "long long,unsigned long long,float,double,long double"
).split(",")
TYPES = NUMBERS + (
    "void,const int,const float,int *,const int *,int *const,int &,const int &,int &&,int[2],"
    "dim3,__half,cudaMemcpyKind"
).split(",")
# What a template's parameter stands for, by its name. Any other type is int.
SAMPLES = {
    "K": "void (*)(int)",
    "F": "void (*)(int)",
    "Op": "operation",
    "It": "int *",
    "Out": "int *",
    "Container": "std::vector<int>",
    "Group": "cooperative_groups::grid_group",
    "Mutex": "std::mutex",
    "Pointer": "thrust::device_ptr<int>",
    "Whole": "std::tuple<int, int>",
}
# `code` numbers a type, so that `check` can say which one it has.
PRELUDE = """
struct operation { __host__ __device__ int operator()(int a, int b) const { return a + b; } };
template <class T> struct code { static constexpr long value = 99; };
template <class T> struct code<const T> { static constexpr long value = 100 + code<T>::value; };
template <class T> struct code<T *> { static constexpr long value = 200 + 8 * code<T>::value; };
template <class T> struct code<T &> { static constexpr long value = 300 + 8 * code<T>::value; };
template <class T> struct code<T &&> { static constexpr long value = 400 + 8 * code<T>::value; };
""" + "".join(
    f"template <> struct code<{name}> {{ static constexpr long value = {place}; }};\n"
    for place, name in enumerate(NUMBERS + ["void"])
)


def same(a: str, b: str) -> str:
    return f'static_assert(::std::is_same_v<{a}, {b}>, "");'


def samples(template: list[str] | None) -> str:
    text = ""
    for parameter in template or []:
        *kind, name = parameter.split(" =")[0].replace("...", "").split()
        if kind == ["class"]:
            text += f"using {name} = {SAMPLES.get(name, 'int')}; "
        elif kind:
            text += f"constexpr {kind[0]} {name} = {32 if name == 'THREADS' else 1}; "
    return text


def instance(name: str, template: list[str] | None) -> str:
    """With the parameters that have a sample, or no default."""
    needed = [
        each.split(" =")[0].split()[-1]
        for each in template or []
        if not re.search("auto|=", each) or each.split()[1] in SAMPLES
    ]
    return name if template is None else f"{name}<{', '.join(needed)}>"


def macro_claims(tables: str) -> Iterator[Claim]:
    for name in re.findall(r"^#include <(.*)>", tables, re.MULTILINE):
        yield Claim("header", name, f"\n#if !__has_include(<{name}>)\n#error\n#endif\n")
    for name in re.findall(r"^#undef (\w+)", tables, re.MULTILINE):
        yield Claim("undefined", name, f"\n#ifdef {name}\n#error\n#endif\n")
    for name, parameters, body in re.findall(DEFINE, tables, re.MULTILINE):
        if parameters == "(digits)":
            name, body = f"{name}(1)", body.replace("digits##", "1")
        if re.match(r"\(?-?\d|nullptr|\(\(\w+\)", body) and parameters in (
            "",
            "(digits)",
        ):
            text = same(f"decltype({name})", f"decltype({body})")
            yield Claim("macro", name, f'{text} static_assert({name} == {body}, "");')


def function_claims(entry: Entry, function: Function, owner: str) -> Iterator[Claim]:
    """The arguments are as const as the table says, so a real one that writes cannot take them."""
    name = entry.scope + function.name
    # The tables leave out what else these need, so they cannot be called.
    if function.is_variadic and (not function.types or re.search("cub::Device|Prefetch", name)):
        if not owner:
            yield Claim("function", name, f"using ::{name};")
        elif function.result:
            yield Claim(
                "method",
                name,
                f"struct heir : Self {{ using Self::{function.name}; }};",
            )
        return
    callee = f"::{name}"
    if owner:
        callee = f"::std::declval<{'const ' * function.is_const}Self &>().{function.name}"
    first = entry.template[0].split(" =")[0].split()[-1] if entry.template else ""
    is_deduced = any(re.search(rf"\b{first}\b(?! &&)", each) for each in function.types)
    if first and not is_deduced:
        callee += f"<{first}>"
    text = samples(entry.template)
    for count in {function.required, len(function.types)}:
        arguments = ", ".join(
            f"::std::declval<{each}>()" if "&" in each else f"::std::declval<{each} const &>()"
            for each in function.types[:count]
        )
        call = f"decltype({'Self' if function.name == owner else callee}({arguments}))"
        if not function.result or "auto" in function.result:
            text += f"using called{count} = {call};"
        else:
            result = function.result.replace("...", "")
            text += same(call if "&" in result else f"::std::decay_t<{call}>", result)
    if not entry.scope and entry.template is None and not name.startswith("__builtin"):
        types = ", ".join(function.types + ["..."] * function.is_variadic)
        text += f"using exact = decltype(static_cast<{function.result} (*)({types})>(&::{name}));"
    yield Claim("method" if owner else "function", name, text)


def class_claims(entry: Entry, name: str) -> Iterator[Claim]:
    whole, body = entry.scope + name, entry.body or ""
    own = f"{samples(entry.template)}using Self = ::{instance(whole, entry.template)};"
    own += f"using {name} = Self;" * (f"({name} &&" in body and f"{name}<" not in body)
    own += "".join(
        f"using {each} = Self::{each};" for each in re.findall(r"struct .*?(\w+) {", body)
    )
    yield Claim(
        "class",
        whole,
        own + "using complete = decltype(sizeof(Self));" * bool(entry.body),
    )
    members = list(entries_in(body, whole + "::"))
    fields = [
        each.head
        for each in members
        if not function_of(each) and not re.match("using|static|struct", each.head)
    ]
    is_plain = "opaque" not in entry.attributes
    if is_plain and fields:
        sample = re.sub(r"\bN\b", "3", re.sub(r"\b[TAB]\b", "float", instance("", entry.template)))
        sample = sample.replace("<Rest>", "<int, char>")
        for measure in "sizeof", "alignof":
            yield Claim("layout", whole, f"{measure}({whole}{sample})")
    mirror = f"{own} struct mirror {{ {'; '.join(fields)}; }};"
    if fields and is_private(declared_names(fields[0])[0]):
        fields = []
    for field in (each for head in fields for each in declared_names(head) if not is_private(each)):
        yield Claim(
            "member",
            f"{whole}::{field}",
            f"{own} using type = decltype(Self::{field});",
        )
        text = mirror + same(f"decltype(Self::{field})", f"decltype(mirror::{field})")
        if is_plain:
            text += f'static_assert(offsetof(Self, {field}) == offsetof(mirror, {field}), "");'
        yield Claim("field", f"{whole}::{field}", text)
    if is_plain and fields and not any(map(function_of, members)):
        # Offsets do not show a missing field of padding, which takes a place in braces.
        names = [each for head in fields for each in declared_names(head)]
        values = ", ".join(
            "{}" if f"{each}[" in body else f"::std::declval<decltype(mirror::{each})>()"
            for each in names
        )
        yield Claim("braces", whole, f"{mirror} using made = decltype(Self{{{values}}});")
    for member in members:
        function = function_of(member)
        if function and not is_private(function.name):
            for claim in function_claims(member, function, name):
                yield claim._replace(text=f"{own} namespace in {{ {claim.text} }}")


def trait_claims(entry: Entry, name: str) -> Iterator[Claim]:
    whole = entry.scope + name
    if entry.template == ["class T"] and name.endswith(("_v", "_t")):
        for each in TYPES:
            use = f"{whole}<{each}>"
            yield Claim("trait", use, use if name.endswith("_v") else f"code<{use}>::value")
    else:
        yield Claim("alias", whole, f"using ::{whole};")


def entry_claims(entry: Entry) -> Iterator[Claim]:
    head, scope = entry.head, entry.scope
    function = function_of(entry)
    if match := re.match(r"enum ?(class )?(\w*)", head):
        for name in declared_names(entry.body or ""):
            if not is_private(name):
                yield Claim("enumerator", name, f"{scope}{match[2]}::{name}")
    elif match := re.match(r"struct (\w+)(<?)", head):
        if not is_private(match[1]) and not match[2]:
            yield from class_claims(entry, match[1])
    elif function:
        if not is_private(function.name):
            yield from function_claims(entry, function, "")
    elif match := re.match(r"using [\w:]*::(\w+)$", head):
        if not head.startswith("using namespace"):
            yield Claim("alias", scope + match[1], f"using ::{scope}{match[1]};")
    elif not re.match("(using )?namespace ", head):
        names = declared_names(head)[: 1 if entry.template else None]
        for name in (each for each in names if not is_private(each)):
            real = f"::{scope}{name}"
            if entry.template:
                yield from trait_claims(entry, name)
            elif re.match("typedef|using", head):
                yield Claim("typedef", scope + name, f"{head}; {same(name, real)}")
            else:
                text = same(*(f"::std::decay_t<decltype({each})>" for each in (name, real)))
                text += f'static_assert({name} == {real}, "");' * ("=" in head)
                own = head if "=" in head else "extern " + re.sub("^(extern|constexpr) ", "", head)
                yield Claim("variable", scope + name, f"{own}; {text}")


def claims_of(tables: str) -> list[Claim]:
    claims = list(macro_claims(tables))
    for entry in entries_of(tables):
        for claim in entry_claims(entry):
            # Its types are looked up as the table's are.
            if claim.kind not in EVALUATED:
                inner = f"namespace {entry.scope}claim{len(claims)}"
                claim = claim._replace(text=f"{inner} {{ {claim.text} }}")
            claims.append(claim)
    return claims
