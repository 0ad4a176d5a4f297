// The largest power of two in a size, as point-cloud code finds it.
#include <algorithm>
#include <cmath>
__global__ void k() {}
static int power_below(int size) { return 1 << (int)(std::log((double)size) / std::log(2.0)); }
void run(int n)
{
    k<<<1, std::min(power_below(n), 512)>>>(); // expect: valid
    k<<<1, power_below(n)>>>(); // expect: breaks block-threads n=2048
    k<<<1, power_below(3000)>>>(); // expect: invalid block-threads
}
