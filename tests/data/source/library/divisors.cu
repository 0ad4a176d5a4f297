#include <numeric>
__global__ void k() {}
void vector_width(unsigned n)
{
    static const int lanes = 128;
    static const int wide = 2 * lanes;
    k<<<1, lanes * std::gcd(8, n)>>>(); // expect: valid
    k<<<1, wide * std::gcd(n, 6)>>>(); // expect: breaks block-threads n=6
    k<<<1, std::gcd(n, n + 2)>>>(); // expect: unknown
}

template <class T> void by_element(unsigned n)
{
    if (n > 16)
        return;
    k<<<1, 64 * std::gcd(16 / sizeof(T), n)>>>(); // expect: valid
    k<<<1, 65 * std::gcd(16 / sizeof(T), n)>>>(); // expect: breaks block-threads n=16
}
