"""check, on generated code that spends each budget. It must end, and say which one it spent."""

import shlex
from typing import Any

from harness import DATA, Case

KERNEL = "__global__ void k() {}\n"


def each(pattern: str, count: int, joint: str = "\n") -> str:
    """The pattern with each number from 0 for @, and the next one for $."""
    return joint.join(pattern.replace("@", str(i)).replace("$", str(i + 1)) for i in range(count))


def repeated(width: int, depth: int, statement: str) -> str:
    """Runs it width ** depth times, as loops over short arrays are always unrolled."""
    return f"{{ int a[{width}] = {{}}; {'for (int x : a) ' * depth} {statement} }}"


def names(prefix: str, count: int) -> str:
    return each(prefix + "@", count, ", ")


class Budget(Case):
    options = "-d h100"

    def launch(self, body: str, before: str = "", parameters: str = "int n") -> Any:
        """The first launch of a file that ends in a function with this body."""
        path = self.write("a.cu", f"{KERNEL}{before}\nvoid f({parameters}) {{\n{body}\n}}\n")
        return self.json(f"check --all {self.options}", path, status=None)["launches"][0]

    def spends(self, words: str, body: str, before: str = "", parameters: str = "int n") -> None:
        launch = self.launch(body, before, parameters)
        self.assertEqual(launch["status"], "unknown", launch)
        self.assertIn(words, launch["reason"])

    def is_not(self, status: str, body: str, before: str = "", parameters: str = "int n") -> None:
        launch = self.launch(body, before, parameters)
        self.assertNotEqual(launch["status"], status, launch)


class Values(Budget):
    def test_parts(self) -> None:
        self.spends("over 512 parts", f"int a[600]; {each('a[@] = 32;', 600)} k<<<1, a[0]>>>();")

    def test_parts_of_two_paths(self) -> None:
        arms = f"if (n) {{ {each('a[@] = 32;', 300)} }} else {{ {each('a[300 + @] = 32;', 300)} }}"
        self.spends("over 512 parts", f"int a[600] = {{}}; {arms} k<<<1, a[0] + 1>>>();")

    def test_a_pointer_among_too_many_parts(self) -> None:
        fill = f"int t = 32, *a[600]; a[0] = &t; {each('a[$] = nullptr;', 599)}"
        self.is_not("valid", f"{fill} *a[0] = 2048; k<<<1, t>>>();")

    def test_choices(self) -> None:
        picks = each("if (n == @) p = &a[@];", 300)
        self.spends("over 256 values", f"int a[300] = {{}}, *p = a; {picks} k<<<1, *p + 1>>>();")

    def test_listed_elements(self) -> None:
        self.spends("too long", f"int a[] = {{{names('', 300)}}}; k<<<1, a[299]>>>();")

    def test_constructed_elements(self) -> None:
        self.spends("too long", "S a[100]; k<<<1, a[99].t>>>();", "struct S { int t = 32; };")

    def test_destroyed_elements(self) -> None:
        before = "int t; struct S { ~S() { t = 32; } };"
        self.spends("destructor", "t = 1; { S a[100]; } k<<<1, t>>>();", before)

    def test_nested_arithmetic(self) -> None:
        self.spends("200 nested steps", f"{each('n = n / 2 + @;', 150)} k<<<1, n>>>();")

    def test_nested_expression(self) -> None:
        self.spends("nested too deep", f"int t = 32; t{', t' * 3000}; k<<<1, t>>>();")

    def test_long_list_given_to_unseen_code(self) -> None:
        nodes = f"Node *p = nullptr; {repeated(30, 3, 'p = new Node{new Node{p}};')} g(p);"
        self.is_not("invalid", f"k<<<1, 32>>>(); {nodes}", "struct Node { Node *next; };")

    def test_long_names(self) -> None:
        name = "a" * 400
        self.is_not("valid", f"if ({name}1 == 32) k<<<1, {name}2>>>();")

    def test_nested_use_of_a_global(self) -> None:
        before = f"static int t = 32; int g() {{ return t{' + 0' * 300000}; }}"
        self.is_not("invalid", "k<<<1, t>>>();", before)


class Calls(Budget):
    DOUBLING = "int g0(int n) { return n; }\n" + each("int g$(int n) { return g@(n) | g@(n); }", 40)

    def test_depth(self) -> None:
        before = "int g0() { return 32; }\n" + each("int g$() { return g@(); }", 70)
        self.spends("over 64 deep", "k<<<1, g70()>>>();", before)

    def test_depth_of_lambdas(self) -> None:
        chain = "auto g0 = [] { return 32; };" + each("auto g$ = [&] { return g@(); };", 70)
        self.spends("over 64 deep", f"{chain} k<<<1, g70()>>>();")

    def test_recursion(self) -> None:
        before = "int g(int n) { return n > 1 ? g(n - 1) : 32; }"
        self.spends("recursion that no constant ends", "k<<<1, g(n)>>>();", before)

    def test_recursion_of_a_lambda(self) -> None:
        lambda_ = "auto g = [](auto g, int n) -> int { return n ? g(g, n - 1) : 32; };"
        self.spends("lambda that calls itself", f"{lambda_} k<<<1, g(g, 20)>>>();")

    def test_steps_of_a_helper(self) -> None:
        self.spends("g40 takes more steps", "k<<<1, g40(32)>>>();", self.DOUBLING)

    def test_steps_of_a_getter(self) -> None:
        before = f"{self.DOUBLING}\nstruct S {{ int t; int get() const {{ return g9(32); }} }};"
        launch = self.launch("k<<<1, s.get()>>>();", before, "const S &s")
        self.assertEqual(launch["inputs"], ["s.get()"])

    def test_steps_of_all_helpers(self) -> None:
        self.spends(
            "a function that it needs", f"{'g9(1);' * 200} k<<<1, g9(32)>>>();", self.DOUBLING
        )

    def test_a_costly_helper_is_run_once(self) -> None:
        launch = self.launch(f"{'g40(1);' * 200} k<<<1, g9(32)>>>();", self.DOUBLING)
        self.assertEqual(launch["status"], "valid")

    def test_arguments(self) -> None:
        before = "template <class... T> int count(T...) { return sizeof...(T); }"
        self.is_not("valid", f"k<<<1, 925 + count({names('', 100)})>>>();", before)

    def test_template_arguments(self) -> None:
        before = "template <int... N> struct S { static constexpr int sum = (N + ...); };"
        self.is_not("valid", f"k<<<1, S<{'1, ' * 99}2000>::sum>>>();", before)

    def test_template_parameters(self) -> None:
        before = f"template <{each('int N@ = 32', 60, ', ')}> int g() {{ return N59; }}"
        self.assertNotIn("N59", self.launch("k<<<1, g<>()>>>();", before)["inputs"])

    def test_instances(self) -> None:
        before = "template <int N> void g() { k<<<1, 32>>>(); keep(g<N + 1>); }"
        self.spends("over 20000 instances", "keep(g<0>);", before)

    def test_a_template_that_recurs_on_a_lost_argument(self) -> None:
        before = """template <int N> void g() {
            if constexpr (N > 0) g<N - unseen(N)>(); else k<<<1, 32>>>(); }"""
        self.spends("a recursion that no constant ends", "g<40>();", before)

    def test_steps_of_all_instances(self) -> None:
        body = f"k<<<1, 32>>>(); int a[500]; {each('a[@] = 1;', 500)} keep(g<N + 1>);"
        self.spends(
            "the templates of its file", "keep(g<0>);", "template <int N> void g() {%s}" % body
        )


class Steps(Budget):
    QUARTER = repeated(28, 3, "n = 1;")

    def test_a_late_call_that_launches(self) -> None:
        before = "int g();\nint h(int n) { %s k<<<1, g()>>>(); }" % self.QUARTER
        before += "\nint g() { k<<<1, 32>>>(); return 32; }"
        self.spends("its function takes many steps", "", before)

    def test_a_late_template_is_read_by_itself(self) -> None:
        before = "template <int N> void g() { k<<<1, N>>>(); }"
        self.assertEqual(self.launch(f"{self.QUARTER} g<2048>();", before)["status"], "invalid")

    def test_a_late_template_of_a_local_class(self) -> None:
        before = "template <class T> struct R { static void g() { k<<<1, sizeof(T)>>>(); } };"
        body = f"struct L {{ char c[2048]; }}; R<int>::g(); {self.QUARTER} R<L>::g();"
        self.is_not("valid", body, before)

    def test_a_late_destructor(self) -> None:
        before = "struct S { int *t; ~S() { *t = 32; } };"
        spend = repeated(42, 3, "n = 1;")
        self.spends("destructor", f"int t = 1; {{ S s{{&t}}; {spend} }} k<<<1, t>>>();", before)

    def test_all_steps(self) -> None:
        self.spends("takes more steps", repeated(64, 6, "n = 1;") + "k<<<1, 32>>>();")


class Loops(Budget):
    def relay(self, statement: str) -> str:
        """A loop of which each pass writes one variable more."""
        chain = "".join(f"if (a{i}) a{i + 1} = 1;" for i in reversed(range(12)))
        return f"int {each('a@ = 0', 13, ', ')}; while (n--) {{ {chain} a0 = 1; {statement} }}"

    def test_passes(self) -> None:
        self.spends("in a loop", "int t = 0; while (t < 300) t++; k<<<1, t>>>();")

    def test_passes_on_an_input(self) -> None:
        body = "int t = 1; while (t < n) t = t * 1 + 3; k<<<1, t>>>();"
        self.spends("in a loop", body, "", "unsigned char n")

    def test_passes_on_a_lost_value(self) -> None:
        body = "unsigned char m = g(n); int t = 1; while (t < m) t *= 2; k<<<1, t>>>();"
        self.spends("in a loop", body)

    def test_steps_of_unrolling_on_an_input(self) -> None:
        body = (
            f"int t = 1, m; while (t < n) {{ t *= 2; {repeated(12, 3, 'm = 1;')} }} k<<<1, t>>>();"
        )
        self.spends("in a loop", body, "", "unsigned char n")

    def test_steps_of_unrolling(self) -> None:
        loop = f"int t = 0; for (int i = 0; i < 200; i++) {{ {'n = 1;' * 100} t++; }}"
        self.spends("in a loop", f"{loop} k<<<1, t>>>();")

    def test_passes_that_may_leave(self) -> None:
        loop = "int t = 1; while (t < 20) { if (n == t) break; t++; }"
        self.spends("in a loop", f"{loop} k<<<1, t>>>();")

    def test_an_opt_in_in_too_many_rounds(self) -> None:
        allow = "cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, %d);"
        loop = self.relay(allow % 8)
        self.is_not("valid", f"{allow % 65536} {loop} k<<<1, 32, 65536>>>();")

    def test_elements(self) -> None:
        self.spends("in a loop", "int t = 0, a[100] = {}; for (int x : a) t++; k<<<1, t>>>();")

    def test_rounds(self) -> None:
        self.spends("its loop takes more steps", self.relay("k<<<1, 32>>>();"))


class Types(Budget):
    def test_bases(self) -> None:
        before = "struct S0 { static const int t = 32; };" + each("struct S$ : S@ {};", 300)
        self.spends("not followed", "k<<<1, S300::t>>>();", before)

    def test_construction(self) -> None:
        before = "struct S0 { int t = 32; };" + each("struct S$ : S@ {};", 700)
        self.spends("made in more steps", "S700 s; k<<<1, ((S0 &)s).t>>>();", before)

    def test_a_local_class_outlasts_no_function(self) -> None:
        local = "constexpr int m = 2048; struct L { static int get() { return m; } };"
        for before, function in [
            ("template <class T> void g() { k<<<1, T::get()>>>(); }", "g<L>"),
            (
                "template <class T> struct R { static void g() { k<<<1, T::get()>>>(); } };",
                "R<L>::g",
            ),
        ]:
            self.assertNotIn("m", self.launch(f"{local} keep({function});", before)["inputs"])

    def test_using_declarations(self) -> None:
        before = "namespace a0 { const int t = 32; }" + each("namespace a$ { using a@::t; }", 300)
        self.spends("not followed", "k<<<1, a300::t>>>();", before)

    def test_doubling_aliases(self) -> None:
        before = "template <class, class> struct P {}; using T0 = int;"
        self.is_not(
            "invalid", "k<<<1, sizeof(T40)>>>();", before + each("using T$ = P<T@, T@>;", 40)
        )

    def test_nested_members(self) -> None:
        before = "struct S0 {};" + each("struct S$ { S@ a; };", 50000)
        self.is_not("invalid", "k<<<1, 32>>>(); S50000 s;", before)

    def test_doubling_bases(self) -> None:
        pair = "struct L@ : S@ {}; struct R@ : S@ {}; struct S$ : L@, R@ {};"
        before = f"struct S0 {{}}; struct T {{}}; {each(pair, 40)} void g(T *); void g(void *);"
        self.is_not("invalid", "k<<<1, 32>>>(); g(p);", before, "S40 *p")


class Questions(Budget):
    def test_inputs(self) -> None:
        self.spends(
            "over 32 inputs", f"k<<<1, {each('a@', 40, ' | ')}>>>();", "", names("int a", 40)
        )

    def test_farthest_guard(self) -> None:
        guards = "if (m > 5 || m < 9) throw 1;" + each("if (n == 10 + @) throw 1;", 450)
        self.is_not("invalid", f"{guards} k<<<1, 2048>>>();", "", "int n, int m")

    def test_guards(self) -> None:
        guards = "if (n > 1024) throw 1;" + each("if (n == 10 + @) throw 1;", 60)
        self.options += " -D n=1..2048"
        self.is_not("invalid", f"{guards} k<<<1, n>>>();")

    def test_inputs_of_guards(self) -> None:
        guards = "if (a40 != 1 - a0) throw 1;" + "".join(
            f"if (a{i} != a{i + 1}) throw 1;" for i in reversed(range(40))
        )
        self.is_not("invalid", f"{guards} k<<<1, 2048 + a0 % 2>>>();", "", names("short a", 41))

    def test_guards_of_a_branch(self) -> None:
        branches = each("if (a@ > 1) { %s }", 5) % tuple(
            each(f"if (a{i} == 10 + @) throw 1;", 90) for i in range(5)
        )
        launch = self.launch(f"{branches} k<<<1, 2048>>>();", "", names("int a", 5))
        self.assertEqual(launch["status"], "invalid")

    def test_a_guard_that_is_too_hard(self) -> None:
        """No cube is the sum of two."""
        body = "if (a < 5 || a * a * a + b * b * b == c * c * c) k<<<1, a>>>();"
        self.options += " -D a=1..1000000 -D b=1..1000000 -D c=1..1000000"
        self.is_not("invalid", body, "", "long a, long b, long c")

    def test_a_limit_behind_such_a_guard(self) -> None:
        body = "if ((long)a * b == 1000036000099) k<<<1, a>>>();"
        self.assertEqual(self.launch(body, "", "int a, int b")["status"], "conditional")

    def test_splits(self) -> None:
        block = each("(g(n, @) ? n : 1)", 6, " | ")
        self.spends("out of sight", f"k<<<1, {block}>>>();")

    def test_overflows(self) -> None:
        terms = " | ".join(f"({each(f'n * {i + 1}0@', 21, ' | ')})" for i in range(21))
        self.spends("over 400 steps", f"if (n < 10) k<<<({terms}) % 8 + 1, 32>>>();")

    def test_boxes_of_an_overflow(self) -> None:
        body = "k<<<(long)a * b == 1000036000099 ? a * 3000 % 8 + 1 : 1, 32>>>();"
        self.spends("an overflow in it ended on its budget", body, "", "int a, int b")

    def test_harmless_wrapping(self) -> None:
        self.spends("arithmetic wraps", "k<<<1, ((n << 4) & 15) + 1>>>();", "", "unsigned n")

    def test_the_size_in_a_kernel(self) -> None:
        index = "int i = blockIdx.x * blockDim.x + threadIdx.x;"
        before = f"__global__ void g(int *p, int n) {{ {index} if (i < n) p[i] = 0; }}"
        self.is_not("invalid", f"{'n = n | n / 2;' * 50} g<<<1, 32>>>(0, n);", before)

    def test_boxes(self) -> None:
        block = "(long)a * b == 1000036000099 ? 2048 : 32"
        self.spends("ended on its budget", f"k<<<1, {block}>>>();", "", "int a, int b")

    def test_conditions(self) -> None:
        before = "template <int N> void g(int n) { k<<<1, n / N>>>(); }"
        self.spends("over 64 conditions", each("g<$>(n);", 70), before)


class Text(Budget):
    def refusal(self, code: str | bytes) -> str:
        return self.call("check", self.write("a.cu", code), status=2).stderr

    def test_nested_macros(self) -> None:
        self.assertIn("macros are nested", self.refusal(each("#define M$ M@", 300) + "\nM300"))

    def test_nested_includes(self) -> None:
        self.assertIn("includes are nested", self.refusal('#include "a.cu"\n'))

    def test_macros_that_make_nothing(self) -> None:
        code = "#define M0\n" + each("#define M$ M@ M@", 60) + "\nM60"
        self.assertIn("4 million tokens", self.refusal(code))

    def test_nested_macros_in_a_skipped_branch(self) -> None:
        before = each("#define M$ M@", 150000) + "\n#ifdef WIDE\nM150000\n#endif"
        self.is_not("invalid", "k<<<1, 32>>>();", before)

    def test_size(self) -> None:
        self.assertIn("over 64 MiB", self.refusal(b" " * (65 << 20)))

    def test_nul(self) -> None:
        self.assertIn("NUL", self.refusal(KERNEL + "\0void f() { k<<<1, 2048>>>(); }"))

    def test_stray_endif(self) -> None:
        self.assertIn("follows no #if", self.refusal("#endif\n"))

    def test_nested_grammar(self) -> None:
        self.spends("could not be read", f"k<<<1, {'+ ' * 300000}32>>>();")

    def test_ambiguous_grammar(self) -> None:
        self.is_not("invalid", f"k<<<1, {'(a < ' * 60}1{')' * 60}>>>();")


class Kernels(Budget):
    """Each has a formula whose tree is exponentially larger than its source."""

    def traces(self, body: str) -> None:
        kernel = f"__global__ void t(float *p, long n) {{ {body} }}"
        self.is_not("invalid", "t<<<n, 64>>>(p, n);", kernel, "float *p, long n")

    def test_doubling(self) -> None:
        self.traces(f"long i = blockIdx.x; {'i = i + i; ' * 36} if (i < n) p[i] = 1;")

    def test_shared_conditions(self) -> None:
        tests = each("ok = (ok && i < n - $) || (ok && threadIdx.x < $);", 33)
        self.traces(
            f"for (int i = 0; i < n; i++) {{ bool ok = i; {tests} if (!ok) break; p[i] = 1; }}"
        )

    def test_a_chain_of_caps(self) -> None:
        caps = each("if (c[@]) n = min(n, 1000 - @);", 30)
        self.is_not("invalid", f"{caps} k<<<n, 1>>>();", parameters="int n, const bool *c")


class Ambiguities(Budget):
    """Those that one source file cannot show."""

    def test_two_headers_of_one_name(self) -> None:
        for folder, threads in ("a", 32), ("b", 2048):
            (self.folder / folder).mkdir()
            self.write(f"{folder}/size.h", f"#define THREADS {threads}\n")
        self.write("a.cu", f'#include "size.h"\n{KERNEL}void f() {{ k<<<1, THREADS>>>(); }}')
        self.assertEqual(self.json("check .", status=None)["missing_headers"], ["size.h"])

    def test_a_pasted_cast_to_an_unknown_type(self) -> None:
        self.assertIn("Index", self.fails("validate 'k<<<1, static_cast<Index>(256)>>>()'"))

    def test_two_compiled_kernels_of_one_name(self) -> None:
        self.options += f" --binary {shlex.quote(str(DATA / 'compiled' / 'cuda12.fatbin'))}"
        self.spends("some kernels of this name", "scale<<<1, 32, 300000>>>(0);")
