"""The tables of src/library against the real headers, with the compiler as the judge."""

import itertools
import os
import platform
import re
import shutil
import subprocess
import unittest
from collections.abc import Iterator
from pathlib import Path

from harness import Case
from table_claims import EVALUATED, NUMBERS, PRELUDE, Claim, claims_of
from table_entries import DEFINE, entries_of, function_of, is_private, read_tables

NVCC = shutil.which("nvcc") or ""
TORCH = os.environ.get("CUDACFG_TORCH_INCLUDE", "")
TABLES = read_tables("[!t]*.hpp")
TORCH_TABLES = read_tables("torch*.hpp")
UNKNOWN = " return __unknown(); "
CUBLAS = "#include <cublas_v2.h>\n#include <cublasLt.h>\n"

# Where the tables differ on purpose: a pattern for "KIND NAME", and why.
DIFFERENCES = {
    "macro NULL": "it is followed as a pointer",
    "typedef (wchar|char16|char32)_t": "the parser has no such keywords",
    "variable warpSize": "it is 32 on every GPU",
    "function cub::DivideAndRoundUp": "it is of CUDA 12",
    "method (std::|thrust::device_)vector::(data|c?begin|c?end)": "pointers stand for iterators",
    r"(layout|field|braces) cudaLaunchAttributeValue(::\w+)?": "a struct stands for the union",
    "layout (cudaL|CUl)aunchAttribute": "it holds that struct",
    "(field|braces) CUlaunchAttribute(::value)?": "the runtime's value stands for the driver's",
    "(layout|member|field|method) std::tuple(::.*)?": "it is a longer pair, of unknown size",
    "method std::unique_ptr::(unique_ptr|operator=)": "a copy stands for a move",
    r"(method std::iostream::.*|typedef std::\w*stream)": "one class stands for all streams",
    "variable std::c(in|out|err|log)": "one class stands for all streams",
    "variable std::(endl|fixed|scientific|hex|dec|left|right)": "a number stands for a manipulator",
    "function std::set(w|fill|precision)": "a number stands for a manipulator",
    r"typedef std::chrono::\w+_clock": "one class stands for clocks and their times",
}
TORCH_DIFFERENCES = {
    "method at::Tensor::dtype": "a ScalarType stands for the TypeMeta that compares with it",
    "method at::DeprecatedTypeProperties::operator .*": "older dispatch macros took t.type()",
}
NEWER_THAN_13_0 = r"enumerator .*(?i:shared_?memory_?mode|portable_?cluster_?(size_?)?mode).*"
NEWER_THAN_13_0 += r"|member .*Mode"
VERSIONS = r"macro (__CUDACC_VER_M..OR__|CUDA(RT)?_VERSION)"

# One false entry of each kind. If one passed, so might a false entry of the tables.
FALSE_ENTRIES = """
#include <cuda_fp7.h>
#undef __linux__
#define SHRT_MIN 32768
#define LLONG_MIN (-9223372036854775807L - 1)
typedef long long int_least64_t;
extern const float optind;
struct cudaPitchedPtr { size_t ysize; size_t xsize; };
struct __attribute__((opaque)) cudaPos { int x, w; };
struct CUlaunchAttribute_st { CUlaunchAttributeID id; CUlaunchAttributeValue value; };
namespace std {
struct no_such_class {};
using ::no_such_name;
template <class T> struct __attribute__((opaque)) deque { void pop_front() const; };
int getchar(int from);
}
int strtoimax(const char *text, char **end, int base);
cudaError_t cudaGetDeviceFlags(const unsigned *flags);
cudaError_t cudaSetDeviceFlags(int flags);
"""
FALSE_CLAIMS = {
    "header cuda_fp7.h",
    "undefined __linux__",
    "macro SHRT_MIN",
    "macro LLONG_MIN",
    "typedef int_least64_t",
    "variable optind",
    "layout cudaPitchedPtr",
    "braces cudaPitchedPtr",
    "field cudaPitchedPtr::ysize",
    "field cudaPitchedPtr::xsize",
    "field cudaPos::x",
    "member cudaPos::w",
    "field cudaPos::w",
    "braces CUlaunchAttribute_st",
    "layout CUlaunchAttribute_st",
    "class std::no_such_class",
    "alias std::no_such_name",
    "method std::deque::pop_front",
    "function std::getchar",
    "function strtoimax",
    "function cudaGetDeviceFlags",
    "function cudaSetDeviceFlags",
}
# Where the types of the arguments decide the type of the result, or its value.
RESULT_TYPES = (
    "min(1, 1U);max(1L, 1L);min(1.F, 1.);abs(short(1));abs(1L);ceil(1);ceil(1.F);floor(1L);"
    "round(1);sqrt(1);sqrt(1.F);log2(1U);log(1);log(1.F);"
    "pow(1, 1);pow(1.F, 1.F);pow(1.F, 1);std::gcd(1, 1L);"
    "std::lcm(1U, 1);cuda::ceil_div(1, 1L);cuda::ceil_div(1U, 1);cuda::round_up(1, 1L)"
).split(";")
MIXED_CALLS = (
    "min(-1, 1U);max(-1, 1U);abs(-3);round(-2.5);lround(-2.5);ceil(-2.5);floor(-2.5);"
    "std::gcd(-4, 6U);std::gcd(0, -6);std::lcm(-4, 6);std::lcm(-4, 6U);std::min({3, 1, 2});"
    "cuda::ceil_div(2147483647, 8);__builtin_clzl(1UL << 40);__builtin_ctz(1U << 31)"
).split(";")
# PyTorch defines its launch bounds only for nvcc, which would take far longer.
LAUNCH_BOUNDS = """
#include <cuda_runtime.h>
#include <string>
#define __CUDACC__
#include <c10/macros/Macros.h>
#undef __CUDACC__
"""
MACRO_PRELUDE = """
template <int ID, class T> int seen();
template <int ID> struct operand {
    bool operator==(int) const { return seen<ID, char[1]>(); }
    bool operator!=(int) const { return seen<ID, char[2]>(); }
    bool operator<(int) const { return seen<ID, char[3]>(); }
    bool operator<=(int) const { return seen<ID, char[4]>(); }
    bool operator>(int) const { return seen<ID, char[5]>(); }
    bool operator>=(int) const { return seen<ID, char[6]>(); }
    friend std::ostream &operator<<(std::ostream &out, operand) { return out; }
};
#define __is_defined(name) IS_DEFINED
#define __launch_bounds__(threads, ...) seen<ID, char[threads]>()
"""


def includes(tables: str) -> str:
    return "".join(re.findall(r"^#include .*\n", tables, re.MULTILINE))


def number_calls() -> Iterator[str]:
    """Calls of each function of numbers whose result the tables compute."""
    for entry in entries_of(TABLES):
        function = function_of(entry)
        if not function or is_private(function.name) or function.result == "void":
            continue
        types = [each.strip() for each in function.types]
        is_computed = "__means" in entry.attributes or (
            entry.body and entry.body != UNKNOWN and "__input" not in entry.body
        )
        if not types or not set(types) <= {*NUMBERS, "A", "B", "T"}:
            continue
        if is_computed and not re.match("make_|DivideAndRoundUp", function.name):
            # In rising order after the first, as clamp needs.
            for first, step in itertools.product((1, 6, 37.5, 4096), (3, 64)):
                values = [first, step, step + 9, step + 10]
                arguments = [
                    f"({each if each in NUMBERS else 'int'}){value}"
                    for each, value in zip(types, values)
                ]
                if function.name not in ("pow", "powf") or step == 3:
                    yield f"{entry.scope}{function.name}({', '.join(arguments)})"


def macro_uses(macros: list[tuple[str, str, str]]) -> Iterator[str]:
    """Of each macro that dispatches, checks or bounds a launch."""
    fill = {
        "truth": "(seen<ID, int>())",
        "a": "operand<ID>()",
        "b": "1",
        "error": "Error",
    }
    for name, parameters, body in macros:
        words = re.findall(r"\w+", parameters)
        if re.match("AT_DISPATCH_(?!CASE|SWITCH)", name):
            count = int(re.findall(r"__DISPATCH(\d)", body + "__DISPATCH0")[0])
            more = "".join(["at::kBool, ", "at::kHalf, ", "at::kBFloat16, "][:count])
            alias = "index_t" if "INDEX" in name else "scalar_t"
            yield f'{name}({more}t, "", [&] {{ seen<ID, {alias}>(); }})'
        elif name.startswith("C10_LAUNCH_BOUNDS"):
            for threads in "128", "1024", "1025":
                arguments = ", ".join([threads, "2"][: len(words)])
                yield f"{name}({arguments})" if words else name
        elif re.match("__REQUIRE|__COMPARE", body) and words and not is_private(name):
            message = ', ""' * ("..." in parameters)
            yield f"{name}({', '.join(fill[word] for word in words)}{message})"


class Tables(Case):
    def evaluated(self, expressions: list[str]) -> list[int | None]:
        """What `check` takes each to be, as 64 bits."""
        lines = [
            f"void f{place}() {{ unsigned long v = (long)({each}); k<<<dim3(v, v >> 32), 1>>>(); }}"
            for place, each in enumerate(expressions)
        ]
        source = PRELUDE.replace("\n", " ") + "__global__ void k() {} " + "\n".join(lines)
        report = self.json("check -d h100 --all", self.write("values.cu", source), status=None)
        grids = {launch["line"] - 1: launch["grid"] for launch in report["launches"]}
        return [
            grid[0] + (grid[1] << 32) if grid and all(type(n) is int for n in grid) else None
            for grid in map(grids.get, range(len(expressions)))
        ]

    def refuted(self, claims: list[Claim], head: str, command: list[str]) -> dict[str, str]:
        """The claims that do not compile, each with the compiler's message."""
        asked = [claim.text for claim in claims if claim.kind in EVALUATED]
        values = dict(zip(asked, self.evaluated(asked)))
        source = head + PRELUDE
        for place, (kind, _, text) in enumerate(claims):
            if kind in EVALUATED and values[text] is None:
                text = "#error check has no value"
            elif kind in EVALUATED:
                text = f'static_assert((unsigned long)(long)({text}) == {values[text]}UL, "");'
            source += f'#line 1 "claim-{place}"\n{text}\n'
        # The preprocessor's errors would hide the compiler's.
        source = re.sub(r"#error(.*)", r'static_assert(false, "\1");', source)
        done = subprocess.run(
            [*command, self.write("claims.cu", source)],
            cwd=self.folder,
            capture_output=True,
            text=True,
            check=False,
        )
        found: dict[str, str] = {}
        for match in re.finditer(r"claim-(\d+).*", done.stderr):
            claim = claims[int(match[1])]
            found.setdefault(f"{claim.kind} {claim.name}", f"{match[0][:300]}\n    {claim.text}")
        self.assertEqual(bool(found), bool(done.returncode), done.stderr[:3000])
        return found

    def assert_only(self, found: dict[str, str], expected: list[str], excused: list[str]) -> None:
        faults = [
            f"{name}: {message}"
            for name, message in found.items()
            if not any(re.fullmatch(pattern, name) for pattern in expected + excused)
        ]
        faults += [
            f"{pattern}: it does not differ"
            for pattern in expected
            if not any(re.fullmatch(pattern, name) for name in found)
        ]
        if faults:
            self.fail("\n" + "\n".join(faults))


@unittest.skipUnless(NVCC and platform.machine() == "x86_64", "needs nvcc on x86-64")
class Toolkit(Tables):
    def test_declarations_and_constants(self) -> None:
        version = re.findall(r"release (\S+),", subprocess.getoutput(f"{NVCC} --version"))[0]
        if not version.startswith("13."):
            self.skipTest("the tables are of CUDA 13")
        excused = [NEWER_THAN_13_0] * (version < "13.5") + [VERSIONS] * (version != "13.0")
        if subprocess.getoutput("g++ -dumpversion") != "12":
            excused.append("macro __(GNU[CG]__|cpp_.*)")
        has_cublas = (Path(NVCC).resolve().parents[1] / "include" / "cublasLt.h").exists()
        excused += ["function cublas.*"] * (not has_cublas)
        claims = claims_of(TABLES + FALSE_ENTRIES)
        for each, end in itertools.product(NUMBERS[2:-3], ("min", "max", "lowest")):
            limit = f"std::numeric_limits<{each}>::{end}()"
            claims.append(Claim("limit", limit, limit))
        for call in RESULT_TYPES:
            claims.append(Claim("result", call, f"code<std::decay_t<decltype({call})>>::value"))
        found = self.refuted(
            claims,
            includes(TABLES) + "#include <deque>\n" + CUBLAS * has_cublas,
            [NVCC, "-cuda", "-w", "-Xcudafe", "--error_limit=1000"],
        )
        self.assert_only(
            found, [*DIFFERENCES, *(re.escape(each) for each in FALSE_CLAIMS)], excused
        )

    def test_computed_results(self) -> None:
        calls = [f"4 * {call}" for call in sorted({*number_calls(), *MIXED_CALLS})]
        prints = "".join(f'printf("%lu\\n", (long)({call}));\n' for call in calls)
        headers = "".join(f"#include <{name}>\n" for name in ("algorithm", "cstdio", "numeric"))
        source = self.write("run.cu", f"{headers}#include <cuda/cmath>\nint main() {{ {prints} }}")
        # The toolkit from PyPI keeps its libraries where its nvcc does not look.
        libraries = Path(NVCC).resolve().parents[1] / "lib"
        subprocess.run([NVCC, "-w", f"-L{libraries}", source], cwd=self.folder, check=True)
        real = map(int, subprocess.check_output([self.folder / "a.out"], text=True).split())
        results = zip(calls, self.evaluated(calls), real, strict=True)
        self.assertEqual([each for each in results if each[1] != each[2]], [])


@unittest.skipUnless(NVCC and TORCH, "needs nvcc, and CUDACFG_TORCH_INCLUDE")
class Torch(Tables):
    def compiler(self) -> list[str]:
        cuda = Path(NVCC).resolve().parents[1] / "include"
        folders = [TORCH, f"{TORCH}/torch/csrc/api/include", cuda, cuda / "cccl"]
        return [
            "g++",
            "-std=c++20",
            "-w",
            *(f"-I{each}" for each in folders),
            "-x",
            "c++",
        ]

    def test_declarations_and_constants(self) -> None:
        claims = claims_of(TORCH_TABLES)
        for name, _, _ in re.findall(DEFINE, TORCH_TABLES, re.MULTILINE):
            if not is_private(name):
                claims.append(Claim("defined", name, f"#ifndef {name}\n#error\n#endif"))
        kinds = NUMBERS[2:5] + ["bool", "int", "long", "float", "double", "at::Half"]
        kinds += ["at::BFloat16", "c10::complex<float>", "c10::complex<at::Half>"]
        for each, form in itertools.product(kinds, ("acc_type<@, true>", "acc_type<@, false>")):
            use = "at::" + form.replace("@", each)
            claims.append(Claim("trait", use, f"1000 * sizeof({use}) + code<{use}>::value"))
        for use in (f"at::opmath_type<{each}>" for each in kinds):
            claims.append(Claim("trait", use, f"1000 * sizeof({use}) + code<{use}>::value"))
        for kind, each in re.findall(r"__scalar<(\S+)> {\s*using type = (.*);", TORCH_TABLES):
            text = f"static_assert(c10::CppTypeToScalarType<{each}>::value == {kind});"
            claims.append(Claim("scalar", kind, text))
        # torch/extension.h needs Python's headers, and adds nothing that the tables name.
        head = includes(TORCH_TABLES).replace("torch/extension.h", "torch/types.h")
        head = LAUNCH_BOUNDS + head
        found = self.refuted(claims, head, [*self.compiler(), "-fsyntax-only"])
        self.assert_only(found, [*TORCH_DIFFERENCES], [])

    def test_what_the_macros_do(self) -> None:
        """Each use leaves calls of `seen` in the object code, by the real macro and the table's."""
        macros = re.findall(DEFINE, TORCH_TABLES, re.MULTILINE)
        uses = list(macro_uses(macros))
        source = includes(TORCH_TABLES).replace("torch/extension.h", "c10/util/Logging.h")
        source = LAUNCH_BOUNDS + re.sub(r"#include <(ATen/(?!Dispatch)|c10/cuda).*", "", source)
        source += MACRO_PRELUDE
        for side in 0, 1:
            for place, use in enumerate(uses):
                source += f"void f{side}_{place}(at::ScalarType t) {{ "
                source += f"enum {{ ID = {2 * place + side} }}; {use}; }}\n"
            if not side:
                source += TORCH_TABLES[TORCH_TABLES.index("template <c10::ScalarType>") :]
        source = re.sub(r"(?m)^#define (\w+)", r"#undef \1\n\g<0>", source)
        for flags in ["-DIS_DEFINED=0"], ["-DIS_DEFINED=1", "-DNDEBUG"]:
            command = [
                *self.compiler(),
                *flags,
                "-c",
                str(self.write("macros.cpp", source)),
            ]
            subprocess.run(command, cwd=self.folder, check=True)
            symbols = subprocess.check_output(["nm", "-Cu", self.folder / "macros.o"], text=True)
            seen: list[dict[str, set[str]]] = [{use: set() for use in uses} for _ in (0, 1)]
            for number, what in re.findall(r"seen<(\d+), (.*)>", symbols):
                seen[int(number) % 2][uses[int(number) // 2]].add(what)
            with self.subTest(flags):
                self.assertEqual(all(seen[0].values()), "-DNDEBUG" not in flags)
                self.assertEqual(
                    {
                        use: seen[0][use] ^ seen[1][use]
                        for use in uses
                        if seen[0][use] != seen[1][use]
                    },
                    {},
                )
