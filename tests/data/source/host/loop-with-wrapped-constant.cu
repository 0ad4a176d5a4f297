// A constant that has wrapped is an ordinary number, and the loop still ends.
#include <cstddef>
__global__ void k() {}
void sentinel(size_t n)
{
    const size_t npos = -1;
    while (n != npos && n > 1) n /= 2;
    k<<<1, 2048>>>(); // expect: not valid
}
void hashed(unsigned n)
{
    unsigned most = 2654435761u * 31u;
    while (n > most) n >>= 1;
    k<<<1, 2048>>>(); // expect: not valid
}
void tripled(unsigned n)
{
    unsigned h = 1u << 30;
    if (n != 1u << 29) return;
    while (h != n) h = h * 4 + (1u << 29);
    k<<<1, 2048>>>(); // expect: not valid
}
