"""What an earlier launch rules out, as it raises where it fails."""
import triton
import triton.language as tl


@triton.jit
def in_a_loop(x, rows, WIDTH: tl.constexpr):
    for row in range(tl.program_id(0), rows):
        tl.store(x + tl.arange(0, WIDTH), row)


@triton.jit
def either_way(x, WIDTH: tl.constexpr, ONES: tl.constexpr):
    if ONES:
        tl.store(x + tl.arange(0, WIDTH), 1)
    else:
        tl.store(x + tl.arange(0, WIDTH), 0)


@triton.jit
def one_way(x, WIDTH: tl.constexpr, WIDE: tl.constexpr):
    if WIDE:
        tl.store(x + tl.arange(0, WIDTH), 1)


@triton.jit
def flat(x, WIDTH: tl.constexpr):
    tl.store(x + tl.arange(0, WIDTH), 1)


@triton.jit
def of_four_rows(x, WIDTH: tl.constexpr):
    columns = tl.arange(0, WIDTH)
    tl.store(x + tl.arange(0, 4)[:, None] * WIDTH + columns[None, :], 1)


def after_a_loop(x, rows):
    width = triton.next_power_of_2(x.shape[1])
    in_a_loop[(1,)](x, rows, width)  # expect: breaks triton-tile =1048577
    flat[(1,)](x, width)  # expect: never triton-tile


def after_both_ways(x, ones: bool):
    width = triton.next_power_of_2(x.shape[1])
    either_way[(1,)](x, width, ones)  # expect: breaks triton-tile =1048577
    flat[(1,)](x, width)  # expect: never triton-tile


def after_one_way(x, wide: bool):
    width = triton.next_power_of_2(x.shape[1])
    one_way[(1,)](x, width, wide)  # expect: breaks triton-tile =1048577
    flat[(1,)](x, width)  # expect: breaks triton-tile =1048577


def the_whole_tile_sets_the_limit(x):
    width = triton.next_power_of_2(x.shape[1])
    of_four_rows[(1,)](x, width)  # expect: says x.shape[1] <= 262144


@triton.jit
def whole_row(x, n, WIDTH: tl.constexpr):
    places = tl.arange(0, WIDTH)
    tl.store(x + places, 1, mask=places < n)


@triton.jit
def row_if_short(x, n, WIDTH: tl.constexpr, IS_SHORT: tl.constexpr):
    if IS_SHORT and tl.program_id(0) == 0:
        whole_row(x, n, WIDTH)


@triton.jit
def row_unrolled(x, n, WIDTH: tl.constexpr, TIMES: tl.constexpr):
    for _ in tl.static_range(TIMES):
        whole_row(x, n, WIDTH)


def a_tile_that_is_not_compiled_sets_no_limit(x, n):
    width = triton.next_power_of_2(n)
    row_if_short[(2,)](x, n, width, n <= 4096)  # expect: not invalid
    row_unrolled[(1,)](x, n, width, 4096 // n)  # expect: not invalid
    whole_row[(1,)](x, n, width)  # expect: breaks triton-tile n=1048577


@triton.jit
def row_from_the_third_pass(x, n, WIDTH: tl.constexpr, TIMES: tl.constexpr):
    for each in tl.static_range(TIMES):
        if each >= 2:
            whole_row(x, n, WIDTH)


def nor_does_one_that_only_later_passes_have(x, n, times):
    width = triton.next_power_of_2(n)
    row_from_the_third_pass[(1,)](x, n, width, times)  # expect: not invalid
    whole_row[(1,)](x, n, width)  # expect: breaks triton-tile n=1048577
