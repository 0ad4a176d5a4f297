#include <ATen/ATen.h>
#include <ATen/ceil_div.h>
#include <ATen/cuda/detail/KernelUtils.h>
#include <ATen/native/cuda/thread_constants.h>
#include <c10/util/irange.h>

__global__ void work() {}

void item_changes(at::Tensor count) {
    TORCH_CHECK(count.item<int>() > 0 && count.item<int>() <= 1024);
    count.mul_(2);
    work<<<1, count.item<int>()>>>(); // expect: not valid
}

void swaps_axes(at::Tensor t) {
    TORCH_CHECK(t.size(0) > 0 && t.size(0) <= 1024);
    work<<<1, t.size(0)>>>(); // expect: valid
    t.swapaxes_(0, 1);
    work<<<1, t.size(0)>>>(); // expect: not valid
}

void resizes_a_const_handle(const at::Tensor &t) {
    TORCH_CHECK(t.size(0) > 0 && t.size(0) <= 1024);
    t.resize_({2048});
    work<<<1, t.size(0)>>>(); // expect: not valid
}

void resizes_a_const_local(const at::Tensor &like) {
    const at::Tensor t = at::empty_like(like);
    TORCH_CHECK(t.size(0) > 0 && t.size(0) <= 1024);
    t.resize_({2048});
    work<<<1, t.size(0)>>>(); // expect: not valid
}

// PyTorch adds before it divides.
void rounds_up(int n) {
    if (n > 0)
        work<<<at::ceil_div(n, 256), 256>>>(); // expect: conditional
}

void ranges() {
    for (const auto i : c10::irange(3))
        work<<<i, 32>>>(); // expect: invalid zero-dimension
    for (const auto i : c10::irange(1, 3))
        work<<<1, 512 * i>>>(); // expect: valid
}

void open_range(int n) {
    for (const auto i : c10::irange(n))
        work<<<1, 32 * (i + 1)>>>(); // expect: not valid
}

void helpers() {
    using namespace at::cuda::detail;
    work<<<GET_BLOCKS(1025), 2 * CUDA_NUM_THREADS>>>(); // expect: invalid block-threads
    work<<<1, 512 * GET_BLOCKS(2048)>>>(); // expect: valid
    work<<<1, 512 * GET_BLOCKS(2049)>>>(); // expect: invalid block-threads
}

void shapes(at::Tensor t) {
    at::IntArrayRef shape = t.sizes();
    TORCH_CHECK(shape.back() > 0 && shape.back() <= 1024);
    work<<<1, shape.back()>>>(); // expect: valid
}
