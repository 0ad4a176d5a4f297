"""Random kernels with one fault of the index each, and their launches. Sizes are n and m."""

import random
from collections.abc import Callable
from typing import NamedTuple


class Program(NamedTuple):
    rule: str
    kernel: str  # `data` is bytes
    launch: str
    data_bytes: str = "0"  # 0: as many as any index can reach


def thread(draw: random.Random, block: int, axis: str = "x") -> str:
    width = draw.choice([f"blockDim.{axis}", str(block)])
    terms = [f"blockIdx.{axis} * {width}", f"threadIdx.{axis}"]
    draw.shuffle(terms)
    return " + ".join(terms)


def rounded_up(draw: random.Random, size: str, share: int) -> str:
    return draw.choice(
        [
            f"({size} + {share - 1}) / {share}",
            f"({size} + {share} - 1) / {share}",
            f"({size} - 1) / {share} + 1",
        ]
    )


def guarded(draw: random.Random, test: tuple[str, str], statement: str) -> str:
    if draw.random() < 0.5:
        return f"if ({test[0]} < {test[1]}) {statement}"
    return f"if ({test[0]} >= {test[1]}) return;\n{statement}"


def flat_index(draw: random.Random, block: int) -> Program:
    kind = draw.choice(["int", "unsigned", "size_t"])
    body = f"{kind} i = {thread(draw, block)};\n" + guarded(draw, ("i", "n"), "data[i] = 1;")
    return Program(
        "index-overflow",
        f"__global__ void k(char *data, int64_t n) {{\n{body}\n}}",
        f"k<<<{rounded_up(draw, 'n', block)}, {block}>>>(data, n);",
    )


def scaled_index(draw: random.Random, block: int) -> Program:
    kind, scale = draw.choice(["int", "unsigned"]), draw.randint(3, 40)
    store = f"data[i * {scale} + {draw.randrange(scale)}] = 1;"
    body = f"{kind} i = {thread(draw, block)};\n" + guarded(draw, ("i", "n"), store)
    return Program(
        "index-overflow",
        f"__global__ void k(char *data, {kind} n) {{\n{body}\n}}",
        f"if (n > 2000000000) return;\nk<<<{rounded_up(draw, 'n', block)}, {block}>>>(data, n);",
    )


def rows(draw: random.Random, block: int) -> Program:
    """By a product in the kernel, in a function, or in a functor."""
    kind, width = draw.choice(["int", "unsigned"]), draw.randint(3, 9000)
    helper, place = draw.choice(
        [
            ("", f"row * {width} + c"),
            (f"__device__ {kind} at({kind} r, int c) {{ return r * {width} + c; }}", "at(row, c)"),
            (
                f"template <int W> __device__ void set(char *p, {kind} r, int c) {{\n"
                "p[r * W + c] = 1;\n}",
                "",
            ),
        ]
    )
    store = f"data[{place}] = 1;" if place else f"set<{width}>(data, row, c);"
    return Program(
        "index-overflow",
        f"{helper}\n__global__ void k(char *data) {{\n{kind} row = blockIdx.x;\n"
        f"for (int c = threadIdx.x; c < {width}; c += blockDim.x) {store}\n}}",
        f"k<<<n, {block}>>>(data);",
    )


def matrix(draw: random.Random, block: int) -> Program:
    store = draw.choice(
        ["p.data[y * p.w + x] = 1;", "char *line = p.data + y * p.w;\nline[x] = 1;"]
    )
    return Program(
        "index-overflow",
        "struct Image { char *data; int w, h; };\n__global__ void k(Image p) {\n"
        f"int x = {thread(draw, block // 8)};\nint y = {thread(draw, 8, 'y')};\n"
        f"if (x >= p.w || y >= p.h) return;\n{store}\n}}",
        "if (n > 1000000 || m > 100000) return;\nImage p = {data, (int)n, (int)m};\n"
        f"k<<<dim3({rounded_up(draw, 'n', block // 8)}, {rounded_up(draw, 'm', 8)}), "
        f"dim3({block // 8}, 8)>>>(p);",
    )


def grid_stride(draw: random.Random, block: int) -> Program:
    return Program(
        "index-overflow",
        "__global__ void k(char *data, int n) {\nint step = gridDim.x * blockDim.x;\n"
        f"for (int i = {thread(draw, block)}; i < n; i += step) data[i] = 1;\n}}",
        f"if (n > 2147483647) return;\nk<<<{draw.randint(20000, 60000)}, {block}>>>(data, n);",
    )


def narrowed_stride(draw: random.Random, block: int) -> Program:
    return Program(
        "index-overflow",
        f"__global__ void k(char *data, {draw.choice(['int', 'unsigned'])} stride) {{\n"
        "data[(int64_t)blockIdx.x * stride + threadIdx.x] = 1;\n}",
        f"k<<<{draw.randint(2, 5)}, {block}>>>(data, n);",
    )


def unguarded_tail(draw: random.Random, block: int) -> Program:
    each = draw.randint(1, 4)
    guard = draw.choice(["", "if (i > n) return;"]) if each == 1 else ""
    return Program(
        "out-of-bounds",
        f"__global__ void k(char *data, int64_t n) {{\nfor (int j = 0; j < {each}; j++) {{\n"
        f"int64_t i = (int64_t)blockIdx.x * {block * each} + j * {block} + threadIdx.x;\n"
        f"{guard}\ndata[i] = 1;\n}}\n}}",
        f"if (n < {block * each * draw.randint(1, 9)}) return;\n"
        f"k<<<{rounded_up(draw, 'n', block * each)}, {block}>>>(data, n);",
        "n",
    )


def shared_array(draw: random.Random, block: int) -> Program:
    index = f"threadIdx.x * {draw.randint(1, 3)} + {draw.randint(0, 9)}"
    return Program(
        "out-of-bounds",
        f"__global__ void k(char *data) {{\n__shared__ volatile int tile[{block}];\n"
        f"tile[{index}] = 1;\n}}",
        "if (n > 1024) return;\nk<<<4, n>>>(data);",
    )


def dynamic_memory(draw: random.Random, block: int) -> Program:
    kind = draw.choice(["short", "float", "double"])
    return Program(
        "out-of-bounds",
        f"__global__ void k(char *data, int n) {{\nextern __shared__ {kind} words[];\n"
        f"for (int i = threadIdx.x; i < n; i += {block}) words[i * {draw.randint(1, 3)}] = 1;\n}}",
        f"if (n > 100000) return;\nk<<<2, {block}, {8 * draw.randint(9, 4000)}>>>(data, n);",
    )


KINDS: list[Callable[[random.Random, int], Program]] = [
    flat_index,
    scaled_index,
    rows,
    matrix,
    grid_stride,
    narrowed_stride,
    unguarded_tail,
    shared_array,
    dynamic_memory,
]


def generate(seed: int) -> Program:
    draw = random.Random(seed)
    return KINDS[seed % len(KINDS)](draw, 32 * draw.randint(1, 32))
