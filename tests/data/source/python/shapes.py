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
