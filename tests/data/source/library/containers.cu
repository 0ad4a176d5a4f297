#include <array>
#include <memory>
#include <optional>
#include <thrust/device_vector.h>
#include <tuple>
#include <vector>

__global__ void work() {}

void device_vectors() {
    thrust::device_vector<int> listed{2048, 1, 2};
    work<<<1, listed.size()>>>(); // expect: valid
    std::vector<int> host(2048);
    thrust::device_vector<int> copy = host;
    work<<<1, copy.size()>>>(); // expect: invalid block-threads
}

void filled() {
    std::vector<int> sizes(2048, 7);
    work<<<1, sizes.size()>>>(); // expect: invalid block-threads
    work<<<1, std::size(sizes)>>>(); // expect: invalid block-threads
    work<<<1, sizes[0]>>>(); // expect: valid; or unknown
    sizes.clear();
    work<<<1, sizes.size()>>>(); // expect: invalid zero-dimension
}

void few_filled() {
    std::vector<int> sizes(4, 600);
    work<<<1, sizes[3]>>>(); // expect: valid
    work<<<1, sizes[0] + sizes[1]>>>(); // expect: invalid block-threads
}

void grown() {
    std::vector<int> sizes{32};
    sizes.resize(2);
    work<<<1, sizes[1] % 1024>>>(); // expect: not valid
}

void arrays() {
    std::array<int, 2> sizes{32, 64};
    sizes.fill(2048);
    work<<<1, sizes[1]>>>(); // expect: invalid block-threads
    int a[2] = {32, 32}, b[2] = {2048, 2048};
    std::swap(a, b);
    work<<<1, b[0]>>>(); // expect: valid; or unknown
    work<<<1, a[0]>>>(); // expect: invalid block-threads; or unknown
}

void optionals() {
    std::optional<int> threads = 256;
    threads = std::nullopt;
    work<<<1, threads.value_or(2048)>>>(); // expect: invalid block-threads
    threads = 256;
    threads.reset();
    work<<<1, threads.value_or(2048)>>>(); // expect: invalid block-threads
}

void moved() {
    auto first = std::make_unique<int>(2048);
    auto second = std::move(first);
    work<<<1, first ? 32 : *second>>>(); // expect: invalid block-threads
    first = std::move(second);
    work<<<1, second ? 32 : *first>>>(); // expect: invalid block-threads
}

void shared() {
    auto first = std::make_shared<int>(32);
    auto second = first;
    *second = 2048;
    work<<<1, first ? *first : 1>>>(); // expect: invalid block-threads
}

void pointer_to_array() {
    auto sizes = std::make_unique<int[]>(4);
    work<<<1, sizes[0]>>>(); // expect: not valid
}

// 8 bytes each, so exactly 48 KiB.
void size_of_tuple() {
    work<<<1, 32, 6144 * sizeof(std::tuple<int, int>)>>>(); // expect: not invalid
}
