#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>
#include <vector>

__global__ void work() {}

void sums() {
    int shape[] = {32, 8, 8};
    work<<<1, std::accumulate(shape, shape + 3, 0)>>>(); // expect: valid
    work<<<1, std::accumulate(shape, shape + 3, 1, std::multiplies<int>())>>>(); // expect: invalid block-threads
    work<<<1, std::accumulate(shape, shape + 2, 1, std::multiplies<>())>>>(); // expect: valid
}

void extremes() {
    std::vector<int> sizes{64, 2048, 32};
    work<<<1, *std::max_element(sizes.begin(), sizes.end())>>>(); // expect: invalid block-threads
    work<<<1, *std::min_element(sizes.begin(), sizes.end())>>>(); // expect: valid
}

void reads_and_writes() {
    int threads = 2048, from[] = {2048, 2048}, to[] = {32, 32};
    std::copy(from, from + 2, to);
    work<<<1, from[0]>>>(); // expect: invalid block-threads
    work<<<1, to[0]>>>(); // expect: invalid block-threads; or unknown
    std::fill(from, from + 2, threads / 2);
    work<<<1, from[1]>>>(); // expect: valid
    std::iota(to, to + 2, threads);
    work<<<1, threads>>>(); // expect: invalid block-threads
}

void fills_many() {
    int sizes[100] = {};
    std::fill(sizes, sizes + 100, 1000);
    work<<<1, 1 + sizes[0] + sizes[1]>>>(); // expect: invalid block-threads; or unknown
}

void mathematics() {
    float threads = 2048;
    if (std::isfinite(threads) && std::tanh(threads) > std::fmod(threads, 2.F))
        threads = std::trunc(threads);
    work<<<1, int(threads)>>>(); // expect: invalid block-threads
}

template <size_t... I> constexpr size_t total(std::integer_sequence<size_t, I...>) {
    return (I + ...);
}

void sequences() {
    work<<<1, 103 * total(std::make_index_sequence<5>())>>>(); // expect: invalid block-threads
    work<<<1, 102 * total(std::make_index_sequence<5>())>>>(); // expect: valid
}
