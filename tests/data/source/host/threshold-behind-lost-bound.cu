// No threshold is named for a size that a lost value may bound.
__global__ void k() {}
int limit_for(int mode);
void run(int n)
{
    k<<<1, (n < limit_for(3) ? n : 256)>>>(); // expect: unknown
    k<<<1, (limit_for(3) > 5 ? n : 256)>>>(); // expect: breaks block-threads n=1025
}
