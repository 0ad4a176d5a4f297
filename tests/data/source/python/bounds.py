"""Tiles that leave their data, and correct ones that look as though they did."""
import cupy
import torch
import triton
import triton.language as tl
from numba import cuda


@triton.jit
def row(out, width, TILE: tl.constexpr, MASKED: tl.constexpr):
    cols = tl.arange(0, TILE)
    where = out + tl.program_id(0).to(tl.int64) * width + cols
    if MASKED:
        tl.store(where, 1, mask=cols < width)
    else:
        tl.store(where, 1)


def rows(x):
    height, width = x.shape
    tile = triton.next_power_of_2(width)
    row[(height,)](x, width, tile, False)  # expect: breaks out-of-bounds width=3
    row[(height,)](x, width, tile, True)  # expect: never out-of-bounds
    row[(height,)](torch.empty_like(x), width, tile, False)  # expect: breaks out-of-bounds width=3


def tile_by_element_size(x):
    width = x.numel()
    tile = min(65536 // x.element_size(), triton.next_power_of_2(width))
    assert width <= tile
    row[(1,)](x, width, tile, True)  # expect: never triton-tile


@triton.jit
def looped(out, width, pitch, TILE: tl.constexpr):
    for start in range(0, width, TILE):
        tl.store(out + tl.program_id(0).to(tl.int64) * pitch + start + tl.arange(0, TILE), 1)


@triton.jit
def advanced(out, width, TILE: tl.constexpr):
    where = out + tl.arange(0, TILE)
    for _ in range(tl.cdiv(width, TILE)):
        tl.store(where, 1)
        where += TILE


def loops(x):
    height, width = x.shape
    looped[(height,)](x, width, x.stride(0), 64)  # expect: breaks out-of-bounds width=1
    advanced[(1,)](x, width, 64)  # expect: breaks out-of-bounds width=1
    assert width % 64 == 0
    looped[(height,)](x, width, x.stride(0), 64)  # expect: never out-of-bounds


@triton.jit
def backward(out, n, TILE: tl.constexpr):
    first = tl.program_id(0).to(tl.int64) * TILE
    for start in range(first + TILE - 32, first - 32, -32):
        at = start + tl.arange(0, 32)
        tl.store(out + at, 1, mask=at < n)


@triton.jit
def masks_lanes(out, n, TILE: tl.constexpr):
    lanes = tl.arange(0, TILE)
    tl.store(out + tl.program_id(0).to(tl.int64) * TILE + lanes, 1, mask=lanes < n)


@triton.jit
def flat(out, width, TILE: tl.constexpr):
    across = tl.cdiv(width, TILE)
    program = tl.program_id(0).to(tl.int64)
    tl.store(out + program // across * width + program % across * TILE + tl.arange(0, TILE), 1)


def other_forms(x, other):
    n = x.numel()
    backward[(triton.cdiv(n, 1024),)](x, n, 1024)  # expect: never out-of-bounds
    masks_lanes[(triton.cdiv(n, 1024),)](x, n, 1024)  # expect: breaks out-of-bounds n=1025; never coverage
    flat[(2 * triton.cdiv(n, 64),)](other, n, 64)  # expect: unchecked out-of-bounds; unchecked coverage
    row[(1,)](torch.empty(1024)[24:], 1024, 1024, False)  # expect: invalid out-of-bounds


@triton.autotune([triton.Config({"A": a, "B": b}) for a in (16, 32, 64, 128, 96) for b in (1, 2, 4, 8)], key=[])
@triton.jit
def many_configs(out, A: tl.constexpr, B: tl.constexpr):
    tl.store(out + tl.arange(0, A), 0)


def late_config(x):
    many_configs[(1,)](x)  # expect: invalid triton-tile


@cuda.jit
def takes_next(a):
    i = cuda.grid(1)
    if i < a.size:
        a[i] = a[i + 1]


def by_size(a):
    takes_next[(a.size + 255) // 256, 256](a)  # expect: warns out-of-bounds


def opted_in(total, n):
    kernel = cupy.RawKernel('extern "C" __global__ void k(int *p) { *p = 1; }', "k")
    kernel.max_dynamic_shared_size_bytes = 65536
    kernel((1,), (1,), (total,), shared_mem=4 * n)  # expect: breaks shared-memory-opt-in n=16385


@triton.jit
def static_rows(out, ROWS: tl.constexpr, PITCH: tl.constexpr):
    for r in tl.static_range(ROWS):
        tl.store(out + r * PITCH, 1)


def constexpr_products_do_not_wrap(x):
    static_rows[(1,)](x, 4, 1 << 30)  # expect: valid; never index-overflow
    static_rows[(1,)](x, 40, x.stride(0))  # expect: never index-overflow


CORES = triton.runtime.driver.active.utils.get_device_properties(0)["cores"]


@triton.jit
def per_core(out):
    tl.store(out + tl.program_id(0) * 4096, 1)


def no_machine_has_so_many(x):
    per_core[(min(CORES, x.shape[0]),)](x)  # expect: hidden index-overflow


@triton.heuristics(triton.runtime.heuristics_of("fill"))
@triton.jit
def masked_by_heuristic(out, n, TILE: tl.constexpr, EVEN: tl.constexpr):
    at = tl.program_id(0).to(tl.int64) * TILE + tl.arange(0, TILE)
    mask = None if EVEN else at < n
    tl.store(out + at, 1, mask)


def heuristic_out_of_sight(n):
    out = torch.empty(n)
    masked_by_heuristic[(triton.cdiv(n, 64),)](out, n, 64)  # expect: never out-of-bounds; unchecked out-of-bounds


def length_is_a_parameter(n):
    out = torch.empty(n)
    masks_lanes[(triton.cdiv(n, 64) + 1,)](out, 64, 64)  # expect: warns out-of-bounds


def the_first_raises(x, n):
    per_core[(1, n)](x)  # expect: breaks grid-dimension n=65536
    per_core[(1, n)](x)  # expect: valid
    per_core[(1, 2 * n)](x)  # expect: breaks grid-dimension n=32768


def in_fours(tensors):
    i = 0
    while i < len(tensors):
        per_core[(1, len(tensors[i : i + 4]))](tensors[0])  # expect: valid
        i += 4


def padded(x):
    n = x.numel()
    x = torch.nn.functional.pad(x, (0, -n % 64)).view(-1)
    advanced[(1,)](x, n, 64)  # expect: never out-of-bounds; unchecked out-of-bounds
