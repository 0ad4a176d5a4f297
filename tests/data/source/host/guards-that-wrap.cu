// A guard lets through what its own arithmetic has lost.
__global__ void k() {}
void narrowed(int n)
{
    unsigned char low = n;
    if (low > 128) return;
    k<<<1, n>>>(); // expect: breaks block-threads n=1025
}
void unsigned_sum(unsigned n)
{
    if (n + 31 > 1024) return;
    k<<<1, n>>>(); // expect: breaks block-threads n=4294967265
}
void unsigned_difference(unsigned n)
{
    if (n - 1 < 1024) k<<<1, n>>>(); // expect: valid
}
void narrowed_after_its_guard(long n)
{
    if (n > 1024) return;
    int own = n;
    if (own > 512) return;
    k<<<1, n>>>(); // expect: valid
}
