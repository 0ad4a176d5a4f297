"""Each function has one launch, which breaks at one n, and tells whether its result was right.

tests/gpu/python_thresholds.py runs them there and one below.
"""
import cupy
import cupyx.jit
import torch
import triton
import triton.language as tl


@triton.jit
def count_programs(total):
    tl.atomic_add(total, 1)


@triton.autotune([triton.Config({"TILE": tile}) for tile in (16, 64)], key=[])
@triton.jit
def fill_along_y(out, n, TILE: tl.constexpr):
    at = tl.program_id(1) * TILE + tl.arange(0, TILE)
    tl.store(out + at, 1, mask=at < n)


@triton.jit
def fill(out, n, TILE: tl.constexpr):
    at = tl.program_id(0) * TILE + tl.arange(0, TILE)
    tl.store(out + at, 1, mask=at < n)


@triton.jit
def fill_rows(out, WIDTH: tl.constexpr):
    tl.store(out + tl.program_id(0) * WIDTH + tl.arange(0, WIDTH), 1)


@triton.jit
def fill_backward(out, n, TILE: tl.constexpr):
    at = n - 1 - (tl.program_id(0) * TILE + tl.arange(0, TILE))
    tl.store(out + at, 1, mask=at >= 0)


@triton.jit
def shape_only(out, ROWS: tl.constexpr, COLUMNS: tl.constexpr):
    tile = tl.zeros((ROWS, COLUMNS), tl.int32)
    tl.store(out, 1)


@triton.jit
def mark_last(out):
    if tl.program_id(0) == tl.num_programs(0) - 1 and tl.program_id(1) == 0:
        tl.store(out, 1)


@triton.jit
def number(out):
    tl.store(out + tl.program_id(0), 12345)


@triton.jit
def fill_in_turns(out, n, TILE: tl.constexpr):
    at = tl.arange(0, TILE)
    for _ in range(0, n, TILE):
        tl.store(out + at, 1, mask=at < n)
        at += TILE


@triton.jit
def fill_part(out, each, TILE: tl.constexpr):
    at = tl.arange(0, TILE)
    tl.store(out + tl.program_id(0) * each + at, 1, mask=at < each)


def zeros(n):
    return torch.zeros(n, dtype=torch.int8, device="cuda")


def axis_1(n):
    total = torch.zeros(1, dtype=torch.int32, device="cuda")
    count_programs[(1, n)](total)  # expect: breaks grid-dimension n=65536
    return total.item() == n


def axis_2(n):
    total = torch.zeros(1, dtype=torch.int32, device="cuda")
    count_programs[(1, 1, triton.cdiv(n, 64))](total)  # expect: breaks grid-dimension n=4194241
    return total.item() == triton.cdiv(n, 64)


def smallest_config(n):
    out = zeros(n)
    fill_along_y[lambda meta: (1, triton.cdiv(n, meta["TILE"]))](out, n)  # expect: breaks grid-dimension n=1048561
    return out.all()


def flat_offset(n):
    out = zeros(n)
    fill[(triton.cdiv(n, 1024),)](out, n, TILE=1024)  # expect: breaks index-overflow n=2147483649
    return out.all()


def row_offset(n):
    out = zeros(n * 4096)
    fill_rows[(n,)](out, WIDTH=4096)  # expect: breaks index-overflow n=524289
    return out.all()


def offset_from_the_end(n):
    out = zeros(n)
    fill_backward[(triton.cdiv(n, 1024),)](out, n, TILE=1024)  # expect: breaks index-overflow n=2147483649
    return out.all()


def carried_offset(n):
    out = zeros(n)
    fill_in_turns[(1,)](out, n, TILE=16384)  # expect: breaks index-overflow n=2147483649
    return out.all()


def rest_of_a_split(n):
    assert 64 <= n <= 128
    out = zeros(n)
    fill_part[(8,)](out, n // 8, TILE=16)  # expect: breaks coverage n=65
    return out.all()


def large_tile(n):
    out = zeros(1)
    shape_only[(1,)](out, ROWS=64, COLUMNS=triton.next_power_of_2(n))  # expect: breaks triton-tile n=16385
    return out.all()


def odd_tile(n):
    out = zeros(1)
    shape_only[(1,)](out, ROWS=1, COLUMNS=n)  # expect: breaks triton-tile n=3
    return out.all()


def many_warps(n):
    out = zeros(1)
    mark_last[(1,)](out, num_warps=triton.next_power_of_2(n))  # expect: breaks block-threads n=33
    return out.all()


def odd_warps(n):
    out = zeros(1)
    mark_last[(1,)](out, num_warps=n)  # expect: breaks triton-warps n=3
    return out.all()


def product_of_axes(n):
    out = zeros(1)
    mark_last[(n, 32768)](out, num_warps=1)  # expect: breaks host-overflow n=65536
    return out.all()


def past_the_end(n):
    out = torch.zeros(1000, dtype=torch.int32, device="cuda")
    number[(n,)](out)  # expect: breaks out-of-bounds n=1001
    beyond = cupy.cuda.MemoryPointer(cupy.cuda.UnownedMemory(out.data_ptr() + 4000, 4, out), 0)
    return cupy.ndarray(1, cupy.int32, beyond).item() != 12345


SOURCE = r"""
extern "C" __global__ void count(int *total) { atomicAdd(total, 1); }
extern "C" __global__ void __launch_bounds__(128) bounded(int *total) { atomicAdd(total, 1); }
extern "C" __global__ void mark(signed char *out, long long n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = 1;
}
"""
count = cupy.RawKernel(SOURCE, "count")
module = cupy.RawModule(code=SOURCE)


def grid_y(n):
    total = cupy.zeros(1, cupy.int32)
    count((1, (n + 7) // 8), (1,), (total,))  # expect: breaks grid-dimension n=524281
    return total.item() == (n + 7) // 8


def block_size(n):
    total = cupy.zeros(1, cupy.int32)
    count((1,), (32, n), (total,))  # expect: breaks block-threads n=33
    return total.item() == 32 * n


def launch_bounds(n):
    total = cupy.zeros(1, cupy.int32)
    module.get_function("bounded")((1,), (32 * n,), (total,))  # expect: breaks launch-bounds n=5
    return total.item() == 32 * n


def shared_memory(n):
    total = cupy.zeros(1, cupy.int32)
    module.get_function("count")((1,), (1,), (total,), shared_mem=4 * n)  # expect: breaks shared-memory-opt-in n=12289
    return total.item() == 1


def int_index(n):
    out = cupy.zeros(n, cupy.int8)
    module.get_function("mark")(((n + 255) // 256,), (256,), (out, n))  # expect: breaks index-overflow n=2147483649
    return out.all()


def empty_grid_runs_a_block(n):
    total = cupy.zeros(1, cupy.int32)
    count((0,), (n,), (total,))  # expect: breaks block-threads n=1025
    return total.item() == n


@cupyx.jit.rawkernel()
def count_in_python(total):
    cupyx.jit.atomic_add(total, 0, 1)


def empty_block_runs_a_thread(n):
    total = cupy.zeros(1, cupy.int32)
    count_in_python[(1, n), 0](total)  # expect: breaks grid-dimension n=65536
    return total.item() == n
