// A test that the way has settled already still has its effects.
#include <cstdlib>
__global__ void k() {}
static void raise(int n, int &threads)
{
    if (n <= 64) {
        threads = 2048;
        return;
    }
}
void run(int n)
{
    int threads = 256;
    if (n > 64) abort();
    raise(n, threads);
    k<<<1, threads>>>(); // expect: invalid block-threads
    if (n > 64) k<<<1, 2048>>>(); // expect: valid
}
void never_both(int n, int m)
{
    if (m > 64 && m == 1) k<<<1, n>>>(); // expect: never block-threads
}
