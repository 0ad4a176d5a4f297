"""Python's own rules. Each launch would get a wrong answer if one of them were passed over."""
import contextlib
import functools
from dataclasses import dataclass

import numpy as np
import torch
import triton
import triton.language as tl
from elsewhere import unseen
from numba import cuda
from numba.cuda import local as scratch


@cuda.jit
def plain(a):
    pass


@triton.jit
def fill(out, TILE: tl.constexpr):
    tl.store(out + tl.arange(0, TILE), 0)


WARPS = 3


@triton.autotune([triton.Config({}, num_warps=WARPS)], key=[])
@triton.jit
def tuned_early(out):
    pass


WARPS = 4


def decorators_run_at_the_definition(a):
    tuned_early[(1,)](a)  # expect: invalid triton-warps


def defaults_too(a):
    n = 2048
    block = lambda n=n: n
    n = 32
    plain[1, block()](a)  # expect: invalid block-threads


def eightfold(function):
    def wrapper():
        return function() * 8
    return wrapper


def logged(function):
    def wrapper(*args, **kwargs):
        unseen(args)
        return function(*args, **kwargs)
    return wrapper


@eightfold
def wrapped_block():
    return 256


@logged
def logged_block():
    return 256


def wrappers(a):
    plain[1, wrapped_block()](a)  # expect: invalid block-threads
    plain[1, logged_block()](a)  # expect: valid


class Base:
    def __init__(self):
        self.block = 2048

    def width(self):
        return 32

    def run(self, a):
        plain[1, self.width()](a)  # expect: not valid


class Derived(Base):
    def __init__(self):
        self.block = 32
        super().__init__()

    def width(self):
        return 2048


@dataclass
class Grid:
    grid: int


@dataclass
class Launch(Grid):
    block: int

    def __post_init__(self):
        self.block //= 8


def classes(a):
    launch = Launch(5000, 4096)
    plain[launch.grid, launch.block](a)  # expect: valid
    plain[1, Derived().block](a)  # expect: invalid block-threads


SETTINGS = {"block": 32}


def enlarge(settings):
    settings["block"] = 2048


def start():
    enlarge(SETTINGS)


def changed_global(a):
    plain[1, SETTINGS["block"]](a)  # expect: conditional


def escaping_closure(a):
    n = 256

    def grow():
        nonlocal n
        n = 2048

    unseen(grow)
    plain[1, n](a)  # expect: unknown


def target_is_evaluated_once(a):
    places, blocks = [0], [32, 32]

    def next_place():
        places[0] += 1
        return places[0] - 1

    blocks[next_place()] += 2048
    plain[1, blocks[0]](a)  # expect: invalid block-threads


def after_a_return(a, n):
    try:
        if n > 1024:
            return
    finally:
        plain[1, n](a)  # expect: not valid


def raised_midway(a):
    block = 32
    try:
        if a:
            block = 2048
            unseen()
            block = 32
    except Exception:
        pass
    plain[1, block](a)  # expect: not valid


def suppressed(a, n):
    with contextlib.suppress(AssertionError):
        assert n <= 1024
    plain[1, n](a)  # expect: breaks block-threads n=1025


def is_hopper():
    try:
        return torch.cuda.get_device_capability()[0] >= 9
    except Exception:
        return False


def either_machine(a, n):
    block = 1024 if is_hopper() else 512
    plain[(n + block - 1) // block, block](a)  # expect: conditional; never block-threads


def containers(a):
    plain[1, 32 if [1] is [1] else 2048](a)  # expect: invalid block-threads
    plain[1, 32 if (1, 2) == [1, 2] else 2048](a)  # expect: invalid block-threads
    plain[1, 512 * len({1, 1, 1})](a)  # expect: valid


def resized(a):
    x = torch.empty(0)
    torch.add(a, a, out=x)
    fill[(1,)](x, 128)  # expect: valid
    y = np.zeros(4)
    y.resize(2048)
    plain[1, y.size](y)  # expect: not valid


def prepared(a):
    functools.partial(fill[(1,)], TILE=100)(a)  # expect: invalid triton-tile


def handed_in(a, kernel):
    kernel[(1, 70000)](a, TILE=128)  # expect: invalid grid-dimension


@cuda.jit
def ring(a, shift):
    slots = cuda.shared.array(32, np.float32)
    slots[(cuda.threadIdx.x - 1) % 32 + shift] = 0


@cuda.jit
def from_the_end(a, back):
    slots = cuda.shared.array(32, np.float32)
    slots[cuda.threadIdx.x - back] = 0


@cuda.jit
def large_local(a):
    own = scratch.array(20000, np.float32)
    own[0] = 0


@cuda.jit
def of_another_library(a):
    a[tl.num_programs(0)] = 1


def numba_indices(a):
    ring[1, 32](a, 0)  # expect: valid; never out-of-bounds
    ring[1, 32](a, 1)  # expect: invalid out-of-bounds
    from_the_end[1, 32](a, 32)  # expect: valid; never out-of-bounds
    from_the_end[1, 32](a, 33)  # expect: invalid out-of-bounds
    large_local[1, 32](a)  # expect: valid
    of_another_library[1, 32](a)  # expect: unchecked index-overflow
