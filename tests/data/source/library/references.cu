// std::ref refers to its variable, however often it is copied.
#include <functional>
#include <tuple>

__global__ void work() {}

static void enlarge(int &threads) { threads = 2048; }

void through_a_copy() {
    int threads = 256;
    auto same = std::ref(threads);
    enlarge(same);
    work<<<1, threads>>>(); // expect: invalid block-threads; or unknown
}

void through_get() {
    int threads = 2048;
    auto same = std::ref(threads);
    same.get() = 256;
    work<<<1, threads>>>(); // expect: valid; or unknown
}

void in_a_tuple() {
    int threads = 256;
    auto both = std::make_tuple(std::ref(threads), 1);
    std::get<0>(both) = 2048;
    work<<<1, threads>>>(); // expect: invalid block-threads; or unknown
}

void in_a_pair() {
    int threads = 256;
    auto both = std::make_pair(std::ref(threads), 1);
    both.first = 2048;
    work<<<1, threads>>>(); // expect: invalid block-threads; or unknown
}
