// At run time a constexpr function may read a variable, and so give another result.
__global__ void k() {}
static int scale;
constexpr int scaled(int threads) { return threads > 1 ? threads * scale : 1; }
constexpr int doubled(int threads) { return 2 * threads; }
void run()
{
    scale = 1;
    k<<<1, scaled(256)>>>(); // expect: valid
    scale = 8;
    k<<<1, scaled(256)>>>(); // expect: invalid block-threads
    k<<<1, doubled(512)>>>(); // expect: valid
    k<<<1, doubled(513)>>>(); // expect: invalid block-threads
}
