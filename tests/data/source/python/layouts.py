"""A tensor's axes, strides and views, as bounds of what a kernel does with it."""
import torch
import triton
import triton.language as tl


@triton.jit
def tiles(x, stride, ROWS: tl.constexpr, COLUMNS: tl.constexpr):
    rows = tl.program_id(0).to(tl.int64) * ROWS + tl.arange(0, ROWS)
    columns = tl.program_id(1) * COLUMNS + tl.arange(0, COLUMNS)
    tl.store(x + rows[:, None] * stride + columns[None, :], 0)


def tiles_that_fit(x):
    M, N = x.shape
    assert M % 32 == 0 and N % 32 == 0
    tiles[(M // 32, N // 32)](x, x.stride(0), 32, 32)  # expect: never out-of-bounds


def tile_is_twice_the_share(x):
    M, N = x.shape
    assert M % 32 == 0 and N % 32 == 0
    tiles[(M // 32, N // 32)](x, x.stride(0), 32, 64)  # expect: warns out-of-bounds


def axes_swapped(x):
    M, N = x.shape
    assert M % 32 == 0 and N % 32 == 0
    tiles[(N // 32, M // 32)](x, x.stride(0), 32, 32)  # expect: shown out-of-bounds


def row_may_be_shorter_than_its_tile(x):
    M, N = x.shape
    assert M <= 4096 and N <= 1024
    tiles[(M,)](x, x.stride(0), 1, 1024)  # expect: says N >= 1024


@triton.jit
def heads(q, stride, WIDTH: tl.constexpr):
    tl.store(q + tl.program_id(0).to(tl.int64) * stride + tl.arange(0, WIDTH), 0)


def two_axes_merged(q):
    B, H, D = q.shape
    assert D == 64
    heads[(B * H,)](q, q.stride(1), 64)  # expect: never out-of-bounds


@triton.jit
def first_of_each_row(x, stride):
    tl.store(x + tl.program_id(0) * stride, 0)


def contiguous_and_small(x):
    assert x.is_contiguous() and x.numel() < 2**31
    first_of_each_row[(x.shape[0],)](x, x.stride(0))  # expect: valid


def small_but_strided(x):
    assert x.numel() < 2**31
    first_of_each_row[(x.shape[0],)](x, x.stride(0))  # expect: warns index-overflow


def strides_that_are_given(x):
    y = x.as_strided((256, 256), (1, 256))
    first_of_each_row[(256,)](y, y.stride(1))  # expect: valid


@triton.jit
def flat(x, n, TILE: tl.constexpr):
    places = tl.program_id(0).to(tl.int64) * TILE + tl.arange(0, TILE)
    tl.store(x + places, 0, mask=places < n)


def sizes_that_were_not_followed(x, n):
    flat[(8,)](torch.empty(x.shape[:-1]), 1024, 128)  # expect: unchecked out-of-bounds
    flat[(8,)](torch.empty(1).expand(1024), 1024, 128)  # expect: unchecked out-of-bounds
    octets = torch.empty(1024, dtype=torch.uint8)
    flat[(8,)](octets.view(torch.float32), 1024, 128)  # expect: unchecked out-of-bounds


@triton.jit
def differences(x, out, TILE: tl.constexpr):
    places = tl.arange(0, TILE)
    tl.store(out + places, tl.load(x + places) - tl.load(x + places - 1))


def the_element_before_a_slice(out):
    differences[(1,)](torch.zeros(129)[1:], out, 128)  # expect: valid


def the_element_before_an_allocation(out):
    differences[(1,)](torch.zeros(128), out, 128)  # expect: invalid out-of-bounds


@triton.jit
def masked_by_address(x, n, TILE: tl.constexpr):
    places = x + tl.program_id(0).to(tl.int64) * TILE + tl.arange(0, TILE)
    tl.store(places, 0, mask=places < x + n)


def a_mask_of_pointers(x, n):
    masked_by_address[(triton.cdiv(n, 128),)](x, n, 128)  # expect: never out-of-bounds


def the_element_before_other_views(x, out):
    differences[(1,)](x[1:][:128], out, 128)  # expect: valid
    differences[(1,)](torch.zeros(200)[0:128], out, 128)  # expect: invalid out-of-bounds


@triton.jit
def one_further(x, n, TILE: tl.constexpr):
    places = tl.program_id(0) * TILE + tl.arange(0, TILE)
    tl.store(x + places + 1, 0, mask=places < n)


def a_stride_is_asked_of_a_flat_tensor(x):
    n = x.numel()
    y = torch.empty_like(x)
    print(y.stride(0))
    one_further[(triton.cdiv(n, 128),)](y, n, 128)  # expect: warns out-of-bounds


def a_short_grid_on_a_slice(x):
    flat[(996 // 128,)](x[4:], 996, 128)  # expect: unchecked coverage


def rows_of_a_slice(x):
    y = x[:2]
    first_of_each_row[(8,)](y, y.stride(0))  # expect: unchecked out-of-bounds


@triton.jit
def windows(x, row, column, within):
    at = tl.arange(0, 4)
    start = x + tl.program_id(0) * row + tl.program_id(1) * column
    tl.store(start + at * within, 0, mask=at < 3)


def a_sliding_window(x):
    M, N = x.shape
    row, column = x.stride()
    y = x.as_strided((M, N - 2, 3), (row, column, column))
    windows[(M, N - 2)](y, *y.stride())  # expect: never out-of-bounds


@triton.jit
def either_of_two(a, b, n, m, TILE: tl.constexpr):
    places = tl.program_id(0) * TILE + tl.arange(0, TILE)
    if tl.program_id(1) == 0:
        x, size = a, n
    else:
        x, size = b, m
    tl.store(x + places, 0, mask=places < size)


def each_has_its_own_size(a, b, n, m, longest):
    either_of_two[(triton.cdiv(longest, 128), 2)](a, b, n, m, 128)  # expect: never out-of-bounds
