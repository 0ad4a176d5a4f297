"""Slips that are common in tutorials' kernels, with their correct twins."""
import math

import cupy
import numpy as np
import torch
import triton
import triton.language as tl
from numba import cuda


@triton.jit
def total(x, n, TILE: tl.constexpr, MOVES: tl.constexpr):
    lanes = tl.arange(0, TILE)
    for k in range(tl.cdiv(n, TILE)):
        tl.load(x + k * TILE + lanes, mask=lanes < (n - k * TILE if MOVES else n))


def mask_in_a_loop(x):
    n = x.shape[0]
    total[(1,)](x, n, 64, False)  # expect: breaks out-of-bounds n=65
    total[(1,)](x, n, 64, True)  # expect: never out-of-bounds


@triton.jit
def masked_by_tile(x, TILE: tl.constexpr):
    lanes = tl.arange(0, TILE)
    tl.store(x + lanes, 1, mask=lanes < TILE)


def vain_mask(x):
    n = x.shape[0]
    masked_by_tile[(1,)](x, triton.next_power_of_2(n))  # expect: breaks out-of-bounds n=3


@triton.jit
def fill(x, TILE: tl.constexpr):
    tl.store(x + tl.program_id(0).to(tl.int64) * TILE + tl.arange(0, TILE), 1)


def rounded_down(x):
    n = x.numel()
    fill[(n // 256,)](x, 256)  # expect: breaks coverage n=257
    fill[(1000 // 256,)](torch.empty(1000), 256)  # expect: warning coverage
    assert n % 256 == 0
    fill[(n // 256,)](x, 256)  # expect: never coverage


def last_axis_divides(x):
    assert x.shape[-1] % 128 == 0
    fill[(triton.cdiv(x.numel(), 128),)](x, 128)  # expect: never out-of-bounds


def allocations():
    fill[(4,)](torch.empty(10, 100).view(-1), 256)  # expect: invalid out-of-bounds
    fill[(4,)](torch.randint(0, 9, (1000,)), 256)  # expect: invalid out-of-bounds
    fill[(1,)](torch.tensor([1, 2, 3]), 4)  # expect: invalid out-of-bounds
    fill[(1,)](torch.arange(0, 4), 4)  # expect: valid


@triton.jit
def shifted(x, n, SHIFT: tl.constexpr):
    at = tl.program_id(0).to(tl.int64) * 256 + tl.arange(0, 256)
    tl.load(x + at + SHIFT, mask=at < n)


def past_the_mask(x):
    n = x.numel()
    shifted[(triton.cdiv(n, 256),)](x, n, 1)  # expect: warns out-of-bounds
    shifted[(triton.cdiv(n, 256),)](x, n, 0)  # expect: never out-of-bounds


@cuda.jit
def by_thread(a):
    i = cuda.threadIdx.x
    if i < a.size:
        a[i] = 1


@cuda.jit
def chained(a):
    i, j = cuda.grid(2)
    if i < a.shape[0]:
        a[i][j] = 1


def numba_slips(a):
    by_thread[4, 256](np.random.random(1000))  # expect: warning coverage
    chained[(7, 7), (16, 16)](np.zeros((100, 100)))  # expect: invalid out-of-bounds
    block = (16, 16)
    grid = tuple(math.ceil(size / share) for size, share in zip(a.shape, block))
    chained[grid, block](a)  # expect: conditional; warns out-of-bounds


small = cupy.RawKernel('extern "C" __global__ void small(float *p) {}', "small")
large = cupy.RawKernel('extern "C" __global__ void large(float *p) {}', "large")


def opts_in(x):
    large.max_dynamic_shared_size_bytes = 100000
    large((1,), (32,), (x,), shared_mem=100000)  # expect: valid


def needs_no_opt_in(x):
    small((1,), (32,), (x,))  # expect: valid


class Wrapper:
    def __call__(self, x):
        self.kernel(self.grid, self.block, (x,))  # expect: conditional


def count_before_rank(x):
    n = x.numel()
    if x.ndim == 1 and x.shape[0] <= 100:
        masked_by_tile[(1, n)](x, 1)  # expect: valid


@triton.jit
def diagonal(x, height, width, shift: tl.constexpr):
    at = tl.program_id(0) * 128 + tl.arange(0, 128)
    if shift >= 0:
        row, col = at, at + shift
    else:
        row, col = at + tl.abs(shift), at
    tl.load(x + row * width + col, mask=(row < height) & (col < width))


def shorter_side(x, shift=0):
    height, width = x.shape
    length = min(height, width - shift) if shift >= 0 else min(height + shift, width)
    diagonal[(triton.cdiv(length, 128),)](x, height, width, shift)  # expect: never coverage


@triton.jit
def whole_tiles(x, n, TILE: tl.constexpr):
    for tile in range(n // TILE):
        tl.store(x + tile * TILE + tl.arange(0, TILE), 0)


@triton.jit
def whole_tiles_and_the_rest(x, n, TILE: tl.constexpr):
    for tile in range(n // TILE):
        tl.store(x + tile * TILE + tl.arange(0, TILE), 0)
    rest = n // TILE * TILE + tl.arange(0, TILE)
    tl.store(x + rest, 0, mask=rest < n)


def loops_that_round_down(x, n):
    whole_tiles[(1,)](x, n, 128)  # expect: says n % 128 == 0
    whole_tiles[(1,)](x, 1000, 128)  # expect: warning coverage
    whole_tiles[(1,)](x, 1024, 128)  # expect: never coverage
    whole_tiles_and_the_rest[(1,)](x, n, 128)  # expect: never coverage
    assert n % 128 == 0
    whole_tiles[(1,)](x, n, 128)  # expect: never coverage
