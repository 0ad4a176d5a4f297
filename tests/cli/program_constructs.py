"""The pieces of C++ that generated programs are made of. To add one, add a row.

In a row, # is a number that makes its names unique. generated_programs.py fills the holes:

    $C  a constant     $V  a value      $T  a test        $I  n or m, or a function's parameter
    $P  an int to write to              $A, $B  the same, but one and the same all through the row
    $ONE`x|y`          one of these
    $BLOCK`x`          statements, which may also read x
    $LOOP`x`           the same, as the body of a loop
    $AGAIN             the same, run more than once but with no loop to break
    $TRY               the same, and they may throw an int
    $LAMBDA`x`         the same, as the body of a lambda that captures by reference; called once
    $FUNCTION`x, y`    the body of a void function of these ints; called once
    $FUNCTION_TWICE    the same, called more than once
    $LAUNCH`x`         a launch that turns on x
    $SHAPE`x`          a launch whose block or grid is the dim3 x
    $FORWARD`x`        the same, in a function: x is a parameter or a field, which callers set
    $ALONE`x`          the same, where check may rightly see a value that no run gives

The oracle relies on every row to keep these promises:

- An int that other rows can reach, or that a launching function is given, is at least 1.
- A row adds only constants to a value. $V alone multiplies, within a budget, so nothing wraps.
- What outlives a run is bounded, or is written before it is read.
- Which statements run turns only on $T, constants, $I % 2, $I % 3 and $I == 1 to 5.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    body: str
    top: str = ""  # Declarations, at namespace scope.
    hidden: str = ""  # Definitions that only the real run has.
    places: str = ""  # The ints that later rows may write, with ; between them.
    values: str = ""  # Those that they may only read.
    needs: str = ""  # "loop" or "try" around it, or "inputs" if it brings in one of its own.
    weight: float = 1


SCALARS = [
    Row("int x# = $V;", places="x#", weight=2),
    Row("$P = $V;", weight=5),
    Row("$P += $C;"),
    Row("$ONE`++$A|$A++`;"),
    Row("$A = $T ? $V : $V;", weight=2),
    Row("$A = $B = $V;"),
    Row("if ($A > 1024) $A = $ONE`1024|256|1025`;"),
    Row("const $ONE`int|auto` x# = $V;", values="x#"),
    Row("$ONE`long|unsigned|size_t|int64_t` x# = $V; x# += $C;\n$LAUNCH`x#`", values="(int)x#"),
    Row("$ONE`short|unsigned short` x# = $V % 3000 + 1;", values="(int)x#"),
    Row("unsigned char x# = $ONE`1|128|129|255`;", values="(x# * 8)"),
    Row("$ONE`double|float` x# = $C * 0.5;", values="((int)x# + 1)"),
    Row("bool x# = $T; $P = x# ? $C : $V;"),
    Row("dim3 d#(32, 2); d#.x = $V;\n$LAUNCH`d#.x`", values="(int)d#.x"),
    Row("dim3 d#($V); if ($T) d#.y = $ONE`2|4|64`;\n$SHAPE`d#`"),
    Row("", "enum $ONE`|: int` { E# = $C, F# };", values="(int)E#; (int)F#"),
    Row("", "enum class E# { low = $C, high = $C };", values="static_cast<int>(E#::high)"),
    Row("", "constexpr int K# = $C;", values="K#"),
    Row("T# x# = $V;", "$ONE`using T# = long;|typedef unsigned T#;`", values="(int(x#))"),
]

ALIASES = [
    Row("$ONE`int|auto` &r# = $A; r# = $V;", places="r#"),
    Row("const int &r# = $A; $A = $V;", values="r#"),
    Row("auto c# = $A; c# = $V;", places="c#"),
    Row("int &r# = $T ? $A : $B; r# = $V;", places="r#"),
    Row("($T ? $A : $B) = $V;"),
    Row("int *p# = &$A; *p# = $V;", places="(*p#)"),
    Row("int *p# = &$A; if ($T) p# = &$B; p#[0] = $V;", places="(*p#)"),
    Row("int *p# = &$A, *q# = p#; *p# = $C; *q# = $V;", places="(*p#); (*q#)"),
    Row("int *p# = &$A; int **q# = &p#; *q# = &$B; *p# = $V;", places="(**q#)"),
    Row("int *p# = nullptr; if ($T) p# = &$A; if (p#) *p# = $V;"),
    Row("int t#[3] = {$V, $C, $C};", places="t#[0]; t#[2]; t#[$I % 3]"),
    Row("int t#[3] = {$C, $C, $C}; t#[$I % 3] = $V;", places="t#[0]; t#[1]"),
    Row("int t#[4] = {$C, $V};", places="t#[1]", values="(t#[3] + 32)"),
    Row("int t#[] = {$C, $C}; int *p# = t#; *++p# = $V;", places="t#[1]; p#[-1]"),
    Row("int t#[2][2] = {{$C, $C}, {$C, $V}};", places="t#[1][1]; t#[$I % 2][0]"),
    Row("int *t#[] = {&$A, &$B}; *t#[$I % 2] = $V;"),
    Row("set#(&$P, $V);", "static void set#(int *to, int from) { *to = from; }"),
    Row("raise#($P);", "inline void raise#(int &x) { x += $C; }"),
    Row("keep#($P);", "void keep#(int x) { x = $C; }"),
    Row("both#($A, $ONE`$A|$B`);", "void both#(int &x, int &y) { x = $C; y = $C; x += 1; }"),
    Row(
        "pick#($T, $A, $B) = $V;",
        "int &pick#(bool first, int &x, int &y) { return first ? x : y; }",
    ),
    Row("std::swap($A, $B);"),
    Row("int x# = std::exchange($A, $C);", places="x#"),
    Row("std::tie($A, $B) = std::make_pair($C, $C);"),
    Row("std::pair<int, int> p#($V, $V);", places="p#.first; p#.second"),
    Row("auto [x#, y#] = std::make_pair($V, $C); $A = x#; $B = y#;"),
    Row(
        "S# s#{$C, $V}; auto $ONE`&|&|`[x#, y#] = s#; y# = $V;",
        "struct S# { int blocks, threads; };",
        places="s#.threads",
    ),
]

STRUCTS = [
    Row("S# s#;", "struct S# { int x = $C; int y = $C; };", places="s#.x; s#.y"),
    Row("S# s#{$V};", "struct S# { int x; int y = $C; };", places="s#.x; s#.y"),
    Row(
        "S# s#$ONE`|($V)|{$V}`;",
        "struct S# {\nint x = $C, y;\nS#() : y($C) {}\nexplicit S#(int v) : x(v), y(x + 1) {}\n};",
        places="s#.x; s#.y",
    ),
    Row(
        "S# s#;",
        "struct S# {\nint x;\nS#(int v) { x = v; }\nS#() : S#($C) { x += $C; }\n};",
        places="s#.x",
    ),
    Row("S# s#($A);", "struct S# { S#(int &out) { out = $C; } };"),
    Row(
        "S# s#{$V}; S# $ONE`|&`c# = s#; c#.x = $V;",
        "struct S# { int x; };",
        places="s#.x; c#.x",
    ),
    Row("S# s#{$V}, c#{$C}; if ($T) c# = s#; s#.x = $V;", "struct S# { int x; };", places="c#.x"),
    Row(
        "S# s#; S# c# = s#;",
        "struct S# {\nint x = $C;\nS#() = default;\nS#(const S# &from) : x(from.x + $C) {}\n};",
        places="c#.x",
    ),
    Row(
        "S# s#{$C}; S# *p# = &s#, *q# = p#; p#->x = $C; q#->x = $V;",
        "struct S# { int x; };",
        places="p#->x; s#.x",
    ),
    Row(
        "S# s#; s#.set($V);",
        "class S# {\nint x = $C;\npublic:\nvoid set(int v) { $ONE`x|this->x` = v; }\n"
        "int get() const { return x; }\nint &at() { return x; }\n};",
        places="s#.at()",
        values="s#.get()",
        weight=2,
    ),
    Row(
        "S# s#; s#.with($V).more();",
        "struct S# {\nint x = $C;\nS# $ONE`&|`with(int x) { this->x = x; return *this; }\n"
        "void more() { x += $C; }\n};",
        places="s#.x",
    ),
    Row(
        "S# s#; if ($T && s#.set($V)) $P = $C;",
        "struct S# { int x = $C; bool set(int v); };\nbool S#::set(int v) { x = v; return true; }",
        places="s#.x",
    ),
    Row(
        "O# o#; o#.inner.x = $V; O# c# = o#;",
        "struct S# { int x = $C; };\nstruct O# { S# inner, other; };",
        places="o#.inner.x; c#.inner.x; c#.other.x",
    ),
    Row("S# s#[2]; s#[$I % 2].x = $V;", "struct S# { int x = $C; };", places="s#[0].x; s#[1].x"),
    Row("S# s#{$A}; s#.to = $V;", "struct S# { int &to; };", places="s#.to"),
    Row("S# s#{&$A}; S# c# = s#; *c#.to = $V;", "struct S# { int *to; };", places="(*s#.to)"),
    Row(
        "auto s# = make#($V);",
        "struct S# { int x, y; };\nS# make#(int v) { return {$C, v}; }",
        places="s#.x; s#.y",
    ),
    Row(
        "S# s#{$V}; change#(s#);",
        "struct S# { int x; };\nvoid change#(S# $ONE`&|`s) { s.x = $C; }",
        places="s#.x",
    ),
    Row(
        "{\nS# s#{$A, $A}; $A = $C;\n$BLOCK\n}",
        "struct S# { int &place; int saved; ~S#() { place = saved; } };",
    ),
    Row("S#{$A};", "struct S# { int &place; ~S#() { place = $C; } };"),
    Row(
        "D# d#; B# &b# = d#; b#.x = $V;",
        "struct B# { int x = $C; };\nstruct D# : B# { $ONE`int x = $C;|D#() { x = $C; }` };",
        places="d#.x; b#.x",
    ),
    Row(
        "D# d#; B# b#; const B# &r# = $ONE`d#|$T ? d# : b#`; B# c# = d#;",
        "struct B# { $ONE`virtual |virtual |`int size() const { return $C; } };\n"
        "struct D# : B# { int size() const { return $C; } };",
        values="r#.size(); c#.size()",
        weight=2,
    ),
    Row(
        "D# d#; d#.prepare();",
        "struct B# {\nint x = $C;\nvirtual void tune() {}\nvoid prepare() { tune(); }\n};\n"
        "struct D# : B# { void tune() override { x = $C; } };",
        places="d#.x",
    ),
    Row(
        "",
        "constexpr int K# = $C;\nstruct B# { static constexpr int K# = $C; };\n"
        "struct D# : B# { static int size() { return K#; } };",
        values="D#::size(); +D#::K#",
    ),
    Row(
        "S# s#, c#; S#::x = $C; s#.x = $V;",
        "struct S# { static int x; };\nint S#::x = $C;",
        places="c#.x; S#::x",
    ),
    Row(
        "S# s#{$V}; s# += $C; S# c# = s# + S#{$C};",
        "struct S# { int x; void operator+=(int v) { x += v; } };\n"
        "S# operator+(S# l, S# r) { return {l.x + r.x}; }",
        places="s#.x; c#.x",
    ),
    Row(
        "S# s#; s#[1] = $V;",
        "struct S# {\nint t[2] = {$C, $C};\nint &operator[](int i) { return t[i]; }\n"
        "int operator()(int v) const { return v + t[0]; }\noperator int() { return t[1]; }\n};",
        places="s#[0]",
        values="s#(1); (int(s#))",
    ),
    Row(
        "S# s#{$C}; s# = S#{$V};",
        "struct S# { int x; void operator=(const S# &from) { x = std::min(from.x, $C); } };",
        places="s#.x",
    ),
    Row("S# *p# = new S#; p#->x += $C; $P = p#->x; delete p#;", "struct S# { int x = $C; };"),
]

TEMPLATES = [
    Row("$P = up#($V, 32);", "template <class T> T up#(T x, T to) { return UP(x, to) * to; }"),
    Row("put#($P, $V);", "template <class T, class U> void put#(T &&to, U from) { to = from; }"),
    Row(
        "",
        "template <int N> constexpr int size#() { return N + $C; }\n"
        "template <> constexpr int size#<2>() { return $C; }",
        values="size#<1>(); size#<2>()",
    ),
    Row(
        "",
        "template <class T> struct S# { static constexpr int size = $C; };\n"
        "template <> struct S#<double> { static constexpr int size = $C; };\n"
        "template <class T> struct S#<T *> { enum { size = $C }; };",
        values="+S#<float>::size; +S#<double>::size; +S#<int *>::size",
    ),
    Row(
        "S#<int$ONE`|, $C`> s#; s#.add($C);",
        "template <class T, int N = $C> struct S# { T x = N; void add(T v) { x += v; } };",
        places="s#.x",
    ),
    Row(
        "",
        "template <class T> int size#() {\nif constexpr (sizeof(T) > 4) return $C;\n"
        "else return $C;\n}",
        values="size#<char>(); size#<double>()",
    ),
    Row("$P = sum#($V, $C, 1);", "template <class... T> int sum#(T... x) { return (x + ...); }"),
    Row("all#($A, $B);", "template <class... T> void all#(T &...x) { ((x = $C), ...); }"),
    Row(
        "",
        "template <int... N> constexpr int count# = 512 * sizeof...(N);",
        values="(+count#<1, 2>); (+count#<1, 2, 3>)",
    ),
    Row(
        "",
        "template <class T> constexpr int K# = 256 * sizeof(T);\n"
        "template <> constexpr int K#<char> = $C;",
        values="(+K#<float>); (+K#<double>); (+K#<char>)",
    ),
    Row(
        "",
        "template <int N> struct S# { static constexpr int x = 2 * S#<N - 1>::x; };\n"
        "template <> struct S#<0> { static constexpr int x = 128; };",
        values="+S#<3>::x; +S#<4>::x",
    ),
    Row("start#<$C>();", "template <int N> void start#() {\n$ALONE`N`\n}"),
    Row(
        "if ($T) start#<$C>(); else start#<$C>();",
        "template <int N> void start#() {\n$ALONE`N`\n}",
    ),
    Row(
        "start#<true>($V); start#<false>($V);",
        "template <bool WIDE> void start#(int size) {\nif constexpr (WIDE) {\n$ALONE`size`\n"
        "} else {\n$ALONE`$C`\n}\n}",
    ),
    Row(
        "S#<$ONE`char|float|double`>::start();",
        "template <class T> struct S# {\n"
        "static void start() {\n$ALONE`(int)sizeof(T) * 256`\n}\n};",
    ),
]

NAMES = [
    Row(
        "",
        "int size#(int) { return $C; }\nint size#(long) { return $C; }\n"
        "int size#(double) { return $C; }",
        values="size#(1); size#(1L); size#(1.0f); size#('a')",
    ),
    Row(
        "change#($ONE`$A|&$A|$A + 0`);",
        "void change#(int &x) { x = $C; }\nvoid change#(const int &) {}\n"
        "void change#(int *x) { *x = $C; }",
    ),
    Row("$P = size#($ONE`|$V|$V, 1`);", "int size#(int x = $C, int y = $C) { return x + y; }"),
    Row(
        "using $ONE`namespace one#|namespace two#|one#::K#|two#::K#`;",
        "namespace one# { constexpr int K# = $C; }\nnamespace two# { constexpr int K# = $C; }",
        values="+K#; +one#::K#",
    ),
    Row(
        "namespace short# = outer#::detail;",
        "namespace outer# {\nconst int size = $C;\nint get() { return size; }\n"
        "namespace detail { const int size = $C; int get() { return size; } }\n}",
        values="outer#::get(); short#::get()",
    ),
    Row(
        "",
        "namespace lib# { struct Tag {}; int size#(Tag) { return $C; } }\n"
        "int size#(int) { return $C; }",
        values="size#(lib#::Tag{})",
    ),
    Row("$P = K#; int K# = $V;", "const int K# = $C;", places="K#"),
    Row("int x# = $V;\n{\nint x# = $C; x# += 1;\n$BLOCK`x#`\n}", places="x#", weight=2),
    Row("int x# = $V; for (int x# = 1; x# < 3; x#++) $P = x#;", places="x#"),
]

LAMBDAS = [
    Row(
        "int x# = $V; auto f# = [$ONE`=|&|x#|&x#`] { return x#; }; x# = $V;",
        values="f#()",
        weight=2,
    ),
    Row("auto f# = [&](int v) { $A = v; }; $A = $C; if ($T) f#($V);"),
    Row("auto f# = [x = $A + 1] { return x; }; $A = $V;", values="f#()"),
    Row("auto f# = [&x = $A] { x = $C; }; $A = $V; f#();"),
    Row("auto f# = [p = &$A] { *p += $C; }; f#(); f#();"),
    Row(
        "int x# = $V; auto f# = [x#]() mutable { return x# += $C; }; f#(); $P = f#();",
        places="x#",
    ),
    Row("auto f# = [](auto $ONE`&|&&|`x, auto v) { x = v; }; f#($P, $V);"),
    Row("$P = [&] { if ($T) return $C; return $C; }();"),
    Row("auto f# = [&] {\n$LAMBDA\n};\n$P = $V; f#();", weight=2),
    Row("call#([&] {\n$LAMBDA\n});", "template <class F> void call#(F $ONE`&&|`f) { f(); }"),
    Row("twice#([&] { $A += $C; });", "template <class F> void twice#(F f) { f(); f(); }"),
    Row("never#([&] { $A = $C; });", "template <class F> void never#(F) {}"),
    Row("auto f# = [](int size) {\n$FORWARD`size`\n};\nf#($V); if ($T) f#($V);"),
    Row("int x# = $C;\nauto f# = [$ONE`=|&`] {\n$ALONE`x#`\n};\nx# = $V; f#();"),
    Row(
        "int (*f#)(int) = low#; if ($T) f# = &high#; $P = f#($V);",
        "int low#(int x) { return std::min(x, $C); }\nint high#(int x) { return x + $C; }",
    ),
    Row(
        "void (*t#[])(int &) = {set#, [](int &x) { x = $C; }}; t#[$I % 2]($P);",
        "void set#(int &x) { x = $C; }",
    ),
]

GLOBALS = [
    Row("g# = $V;", "$ONE`static |`int g# = $C;", places="g#"),
    Row(
        "g# = $C; set#($V);",
        "$ONE`static |`int g# = $C;\nvoid set#(int v) { g# = v; }",
        places="g#",
    ),
    Row("g# = &$A; poke#(); g# = nullptr;", "static int *g#;\nstatic void poke#() { *g# = $C; }"),
    Row(
        "one#().x = $V;",
        "struct S# { int x = $C; };\nS# &one#() { static S# s; return s; }",
        places="one#().x",
    ),
    Row("", "static $ONE`const |`int g# = $C;", values="g#"),
    Row("$P = g#; if ($T) g# = $C;", "$ONE`static |`int g# = $C;", needs="inputs"),
    Row("static int s# = $C; $P = s#; s# = std::min($V, 4096);", needs="inputs"),
    Row("static const int s# = std::min($V, 4096);", values="s#", needs="inputs"),
    Row(
        "$P = next#();",
        "int next#() { static int last = 256; last = last % 2048 + 256; return last; }",
        needs="inputs",
    ),
]

UNSEEN = [
    Row(body, top, hidden, places, needs="inputs")
    for body, top, hidden, places in [
        ("$P = ask#($V);", "int ask#(int);", "int ask#(int x) { return x % 7 * 400 + 1; }", ""),
        ("fill#(&$P);", "void fill#(int *);", "void fill#(int *x) { *x = $C; }", ""),
        ("int x# = 0; read#(x#);", "void read#(int &);", "void read#(int &x) { x = $C; }", "x#"),
        ("look#($P);", "void look#(const int &);", "void look#(const int &) {}", ""),
        (
            "S# s#; s#.load();",
            "struct S# { int x = $C; void load(); };",
            "void S#::load() { x = $C; }",
            "s#.x",
        ),
        (
            "S# s#{&$A}; follow#(s#);",
            "struct S# { int *to; };\nvoid follow#(const S# &);",
            "void follow#(const S# &s) { *s.to = $C; }",
            "",
        ),
        ("g# = $C; parse#();", "int g# = $C;\nvoid parse#();", "void parse#() { g# = $C; }", "g#"),
        ("$P = g#;", "extern int g#;", "int g# = $C;", ""),
        (
            "watch#(&$A); $A = $C; update#();",
            "void watch#(int *);\nvoid update#();",
            "int *kept#;\nvoid watch#(int *x) { kept# = x; }\nvoid update#() { *kept# = $C; }",
            "",
        ),
        (
            "each#([&] { $A = $C; });",
            "template <class F> void each#(F);",
            "template <class F> void each#(F f) { $ONE`f();|f();|` }",
            "",
        ),
        (
            "visit#([](void *x) { *static_cast<int *>(x) = $C; }, &$A);",
            "void visit#(void (*)(void *), void *);",
            "void visit#(void (*f)(void *), void *x) { f(x); }",
            "",
        ),
    ]
]

WRAPPERS = [
    Row(
        "start#($V); if ($T) start#($V);",
        "$ONE`static |`void start#(int size) {\n$FORWARD`size`\n}",
    ),
    Row(
        "model#($V);",
        "static void start#(int size) {\n$FORWARD`size`\n}\n"
        "static void pass#(const int &size) { start#(size); }\n"
        "template <class T> void send#(T size) "
        "{ pass#($ONE`size|size + 32|std::min(size, 1024)`); }\n"
        "$ONE`static |`void layer#(int size) { send#(size); }\n"
        "static void model#(int size) { layer#($ONE`size|size + 1|UP(size, 2)`); }",
        weight=2,
    ),
    Row("start#($ONE`|$V`);", "static void start#(int size = $C) {\n$ALONE`size`\n}"),
    Row(
        "S# s#{$V}; s#.start();",
        "struct S# {\nint size;\nvoid start() const {\n$FORWARD`size`\n}\n};",
    ),
    Row("S# s#{$V};", "struct S# {\nS#(int size) {\n$FORWARD`size`\n}\n};"),
    Row("{ S# s#{$C}; s#.size = $V; }", "struct S# {\nint size;\n~S#() {\n$FORWARD`size`\n}\n};"),
    Row(
        "S# s#{$C}; s#.size = $V; start#(&s#);",
        "struct S# { int size; };\nstatic void start#(const S# *s) {\n$FORWARD`s->size`\n}",
    ),
    Row(
        "B# b#; D# d#; B# *p# = &b#; if ($T) p# = &d#; p#->start($V);",
        "struct B# {\nvirtual void start(int size) {\n$FORWARD`size`\n}\n};\n"
        "struct D# : B# {\nvoid start(int size) override {\n$FORWARD`size`\n}\n};",
    ),
    Row("auto f# = &start#; f#($V);", "static void start#(int size) {\n$FORWARD`size`\n}"),
    Row(
        "step#($V, $P);",
        "$ONE`static |`void step#(int x#, int &y#) {\n$FUNCTION`x#, y#`\n}",
        weight=4,
    ),
    Row(
        "step#($V, $C); step#($C, $V);",
        "$ONE`static |`void step#(int x#, int y#) {\n$FUNCTION_TWICE`x#, y#`\n}",
    ),
]

FLOW = [
    Row("if ($T) {\n$BLOCK\n}", weight=5),
    Row("if ($T) {\n$BLOCK\n} else {\n$BLOCK\n}", weight=4),
    Row("if (int x# = $V; $T) {\n$BLOCK`x#`\n}"),
    Row("if ($T) return;", weight=2),
    Row(
        "const bool t# = $T;\nif ($ONE`|!`t#) return;\nunless#($ONE`|!`t#, $P);",
        "void unless#(bool skips, int &x) { if (!skips) { x = $C; return; } x += $C; }",
    ),
    Row("const bool t# = $T;\nif (t#) {\n$BLOCK\n}\nif ($ONE`|!`t#) {\n$BLOCK\n}"),
    Row("if ($T) $ONE`break|continue`;", needs="loop", weight=25),
    Row("if ($T) throw 1;", needs="try", weight=25),
    Row("check#($T);", "void check#(bool fine) { if (!fine) throw 2; }", needs="try", weight=15),
    Row(
        "switch ($ONE`$I|$I % 3`) {\ncase 1: {\n$BLOCK\n}\n$ONE`break;|[[fallthrough]];|`\n"
        "case 2: $P = $V; $ONE`break;|`\ndefault: $P = $V;\n}",
        weight=3,
    ),
    Row("switch ($I) {\ndefault: $A = $C;\ncase 3: $A += $C; break;\ncase 4: return;\n}"),
    Row("for (int i# = 1; i# <= $ONE`2|3|$I % 3`; i#++) {\n$LOOP`i#`\n}", weight=3),
    Row("int i# = 0;\nwhile (i#++ < $ONE`2|$I % 3`) {\n$LOOP`i#`\n}"),
    Row("int i# = 1;\ndo {\n$LOOP`i#`\n} while ($ONE`0|++i# < 3`);", values="i#"),
    Row("for (int x# : {$C, $C, $V}) {\n$LOOP`x#`\n}"),
    Row("int t#[] = {$C, $V}; for (auto $ONE`&|`x# : t#) x# += $C;", places="t#[0]; t#[1]"),
    Row("for (int i# = 0; i# < $ONE`4|40|300`; i#++) $P += $ONE`1|8|32`;"),
    Row(
        "int x# = 1; for (int v = $V; v > 1; v >>= 1) x#++;",
        values="x#; (1 << std::min(x#, 11))",
    ),
    Row("int x# = $ONE`1|32`; while (x# < $A && x# < $ONE`1024|2048`) x# *= 2;", places="x#"),
    Row("while ($A > $ONE`1024|2048`) $A /= 2;"),
    Row(
        "$P = 1 << bits#($C) % 13;",
        "constexpr int bits#(int x) { return x <= 1 ? 0 : 1 + bits#(x / 2); }",
    ),
    Row(
        "const int all# = $ONE`$I|std::min($V, 70000)`, most# = $ONE`1024|2048|65535`;\n"
        "for (int done = 0; done < all#; done += most#) {\n"
        "int part = std::min(most#, all# - done);\n$ALONE`part`\n}",
    ),
    Row(
        "for (int left = std::min($V, 9000); left > 0; left -= 1024) {\n"
        "int part = $ONE`left|left < 1024 ? left : 1024`;\n$ALONE`part`\n}",
    ),
    Row("try {\n$TRY\n} catch ($ONE`int|...`) {\n$BLOCK\n}", weight=2),
    Row("if ($T) goto done#;\n{\n$BLOCK\n}\ndone#:;", weight=0.5),
    Row("int i# = 0;\nagain#: {\n$AGAIN\n}\nif (++i# < 2) goto again#;", weight=0.5),
]

CONSTRUCTS = [
    *SCALARS,
    *ALIASES,
    *STRUCTS,
    *TEMPLATES,
    *NAMES,
    *LAMBDAS,
    *GLOBALS,
    *UNSEEN,
    *WRAPPERS,
    *FLOW,
]
