// A braced list holds the values that its items had when it was made.
#include <initializer_list>
#include <vector>
__global__ void k() {}
void in_loop()
{
    int last = 2048;
    for (int threads : {32, last}) {
        last = 64;
        k<<<1, threads>>>(); // expect: invalid block-threads
    }
}
void kept()
{
    int last = 2048;
    auto deduced = {32, last};
    std::initializer_list<int> typed = {32, last};
    last = 64;
    for (int threads : deduced) k<<<1, threads>>>(); // expect: not valid
    for (int threads : typed) k<<<1, threads>>>(); // expect: not valid
}
static int lower(int &threads) { return threads = 64; }
void in_order()
{
    int first = 2048;
    int both[] = {first, lower(first)};
    k<<<1, both[0]>>>(); // expect: not valid
    first = 2048;
    for (int threads : {first, lower(first)}) k<<<1, threads>>>(); // expect: not valid
    first = 2048;
    struct { int a, b; } pair = {first, lower(first)};
    k<<<1, pair.a>>>(); // expect: not valid
}
