// std::function converts to its own signature, whatever the callable takes and gives.
#include <cstdint>
#include <functional>
__global__ void k() {}
void run()
{
    std::function<int(int)> same = [](int threads) { return threads; };
    std::function<int(unsigned char)> narrow_in = [](int threads) { return threads; };
    std::function<unsigned char(int)> narrow_out = [](int threads) { return threads; };
    std::function<uint8_t(size_t)> named = [](int threads) { return threads; };
    k<<<1, named(256)>>>(); // expect: not valid
    k<<<1, same(256)>>>(); // expect: valid
    k<<<1, narrow_in(256)>>>(); // expect: not valid
    k<<<1, narrow_out(256)>>>(); // expect: not valid
}
