"""Sizes that the host's code ties to each other."""
import torch
import triton
import triton.language as tl


@triton.jit
def mark(x):
    tl.store(x, 1)


def starred(k, v):
    B, T, H, V = *k.shape, v.shape[-1]
    assert k.shape[1] <= 65535 and v.shape[-1] <= 65535
    mark[(B, T, V)](k)  # expect: hidden grid-dimension


def starred_and_fixed():
    k = torch.empty(4, 70000)
    B, T, V = *k.shape, 8
    mark[(B, T)](k)  # expect: invalid grid-dimension


def replaced_axis(x, dim):
    sizes = list(x.shape)
    sizes[dim] = triton.cdiv(sizes[dim], 2)
    mark[(1, sizes[dim])](x)  # expect: says x.shape[dim] <= 131070


def product_in_a_loop(x, dim):
    if dim is None:
        M = x.numel()
        mark[(M,)](x)  # expect: conditional
        return
    M = 1
    for i in range(dim):
        M *= x.shape[i]
    mark[(1, x.numel() // M)](x)  # expect: says x.numel() // M <= 65535


def loop_variable(x, n):
    for part in range(n):
        mark[(1, part + 1)](x)  # expect: breaks grid-dimension part=65535


def twelve_shares(x, M):
    BLOCK = triton.next_power_of_2(triton.cdiv(M, 12))
    mark[(1, triton.cdiv(M, BLOCK))](x)  # expect: valid


def item_deleted(x):
    sizes = list(x.shape)
    sizes[0] = 1
    del sizes[0]
    mark[(1, sizes[0])](x)  # expect: not valid


def large_item_deleted(x, dim):
    sizes = list(x.shape)
    sizes[dim] = 70000
    del sizes[dim]
    mark[(1, sizes[dim])](x)  # expect: not invalid


def list_handed_on(x, change):
    sizes = list(x.shape)
    sizes[0] = 1
    change(sizes)
    mark[(1, sizes[0])](x)  # expect: not valid


def largest_power_that_divides(x, n):
    tile = 1024
    while n % tile:
        tile //= 2
    mark[(1, tile * 64)](x)  # expect: conditional


def limit_of_a_type(x, n):
    assert n <= torch.iinfo(torch.int16).max
    mark[(1, 2 * n + 1)](x)  # expect: valid
    mark[(1, 2 * n + 2)](x)  # expect: breaks grid-dimension n=32767


def checked_by_torch(x, n):
    torch._check(n <= 65535)
    mark[(1, n)](x)  # expect: valid


def size_in_bytes():
    x = torch.empty(20000, dtype=torch.float32)
    mark[(1, x.nbytes)](x)  # expect: invalid grid-dimension


if torch.cuda.is_available():
    SHARE = 128

    def defined_under_a_test(x, n):
        mark[(1, triton.cdiv(n, SHARE))](x)  # expect: says n <= 8388480


def a_new_axis(x, n):
    rows = x.reshape(-1, n).unsqueeze(-1)
    mark[(1, rows.shape[2])](x)  # expect: valid
    mark[(1, rows.shape[1])](x)  # expect: says n <= 65535


def a_count_and_then_a_shape(x):
    n = x.numel()
    if x.shape == (100, 600):
        mark[(1, n)](x)  # expect: valid


def read_back(x):
    count = torch.empty(1, dtype=torch.int32)
    mark[(1,)](count)  # expect: valid
    mark[(1, x.item())](x)  # expect: conditional
    mark[(1, 1, count.item())](x)  # expect: unknown; because a kernel's result


def an_axis_with_no_name(x):
    _, n = x.shape
    mark[(1, x.shape[0])](x)  # expect: says x.shape[0] <= 65535


for is_small in (False, True):
    if (torch.cuda.device_count() < 1000) == is_small:

        def defined_twice(x):
            mark[(1, torch.cuda.device_count())](x)  # expect: not valid
