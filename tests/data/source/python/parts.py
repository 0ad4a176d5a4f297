"""How a kernel's programs and loops share the data out."""
import torch
import triton
import triton.language as tl


@triton.jit
def tiles(x, stride, ROWS: tl.constexpr, COLUMNS: tl.constexpr):
    rows = tl.program_id(0).to(tl.int64) * ROWS + tl.arange(0, ROWS)
    columns = tl.program_id(1) * COLUMNS + tl.arange(0, COLUMNS)
    tl.store(x + rows[:, None] * stride + columns[None, :], 0)


def both_axes_round_down(x):
    M, N = x.shape
    assert M <= 4096 and N <= 4096
    tiles[(M // 32, N // 32)](x, x.stride(0), 32, 32)  # expect: says M % 32 == 0 and N % 32 == 0


def second_axis_by_a_shift(x):
    M, N = x.shape
    assert M % 32 == 0
    tiles[(M // 32, N >> 5)](x, x.stride(0), 32, 32)  # expect: breaks coverage N=33


def tile_is_half_the_share(x):
    M, N = x.shape
    assert M % 64 == 0 and N % 64 == 0
    tiles[(M // 64, N // 64)](x, x.stride(0), 32, 64)  # expect: unchecked coverage


@triton.jit
def rows_of_a_program(x, n, each):
    first = tl.program_id(0).to(tl.int64) * each
    for row in range(first, min(first + each, n)):
        tl.store(x + row, 0)


def rows_left_over(x, n):
    rows_of_a_program[(n // 4,)](x, n, 4)  # expect: warning coverage


def no_row_left_over(x, n):
    rows_of_a_program[(triton.cdiv(n, 4),)](x, n, 4)  # expect: never coverage


@triton.jit
def chunks(x, n, chunk, TILE: tl.constexpr):
    across = tl.cdiv(chunk, TILE)
    places = tl.program_id(0) // across * TILE + tl.arange(0, TILE)
    start = tl.program_id(1) * chunk
    tl.store(x + start + places, 0, mask=places < min(chunk, n - start))


def the_last_chunk_is_short(x, n, chunk):
    across = triton.cdiv(chunk, 64)
    chunks[(across * across, triton.cdiv(n, chunk))](x, n, chunk, 64)  # expect: never coverage


@triton.jit
def persistent(x, n, TILE: tl.constexpr, STEP: tl.constexpr):
    for tile in range(tl.program_id(0), tl.cdiv(n, TILE), STEP):
        places = tile * TILE + tl.arange(0, TILE)
        tl.store(x + places, 0, mask=places < n)


def fewer_programs_than_the_step(x):
    persistent[(108,)](x, 65536, 128, 132)  # expect: warning coverage


def as_many_programs_as_the_step(x):
    persistent[(132,)](x, 65536, 128, 132)  # expect: never coverage


@triton.jit
def split(x, n, each, TILE: tl.constexpr):
    first = tl.program_id(0).to(tl.int64) * each
    for start in range(0, each, TILE):
        places = start + tl.arange(0, TILE)
        tl.store(x + first + places, 0, mask=places < each)


def eight_parts(x, n):
    split[(8,)](x, n, n // 8, 128)  # expect: warns coverage


def eight_even_parts(x, n):
    assert n % 8 == 0
    split[(8,)](x, n, n // 8, 128)  # expect: never coverage


@triton.jit
def scaled_with_a_tail(x, scales, n, TILE: tl.constexpr):
    for tile in range(n // TILE):
        tl.store(x + tile * TILE + tl.arange(0, TILE), tl.load(scales + tile))
    rest = n // TILE * TILE + tl.arange(0, TILE)
    tl.store(x + rest, 0, mask=rest < n)


def one_scale_for_each_whole_tile(x, scales):
    scaled_with_a_tail[(1,)](x, scales, 1000, 128)  # expect: never coverage


def those_that_divide(configs, arguments, **_):
    return [each for each in configs if arguments["n"] % each.kwargs["TILE"] == 0]


@triton.autotune(
    [triton.Config({"TILE": tile}) for tile in (64, 128)],
    key=["n"],
    prune_configs_by={"early_config_prune": those_that_divide},
)
@triton.jit
def pruned(x, n, TILE: tl.constexpr):
    tl.store(x + tl.program_id(0).to(tl.int64) * TILE + tl.arange(0, TILE), 0)


def a_config_may_be_pruned(x, n):
    assert n % 64 == 0
    pruned[lambda meta: (n // meta["TILE"],)](x, n)  # expect: never coverage; unchecked coverage


@triton.jit
def in_two_halves(x, n, TILE: tl.constexpr):
    start = tl.program_id(0) * TILE
    places = start + tl.arange(0, TILE)
    tl.store(x + places, 0, mask=places < tl.minimum(start + TILE // 2, n))
    tl.store(x + places, 1, mask=(places >= start + TILE // 2) & (places < n))


def another_store_takes_the_second_half(x, n):
    in_two_halves[(triton.cdiv(n, 128),)](x, n, 128)  # expect: never coverage


def the_quotient_is_the_length_of_a_row(n):
    split[(8,)](torch.empty((8, n // 8)), n, n // 8, 128)  # expect: never coverage


@triton.jit
def with_a_tail(x, n, TILE: tl.constexpr):
    tl.store(x + tl.program_id(0) * TILE + tl.arange(0, TILE), 0)
    rest = n // TILE * TILE + tl.arange(0, TILE)
    tl.store(x + rest, 0, mask=rest < n)


@triton.jit
def masked_passes(x, n, padded, TILE: tl.constexpr):
    for tile in range(padded // TILE):
        places = tile * TILE + tl.arange(0, TILE)
        tl.store(x + places, 0, mask=places < n)


def the_kernel_sees_to_the_rest(x, n):
    assert n >= 128
    with_a_tail[(n // 128,)](x, n, 128)  # expect: never coverage
    masked_passes[(1,)](x, n, n + 200, 128)  # expect: never coverage
