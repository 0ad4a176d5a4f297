__global__ void k() {}
void start(int n, int most)
{
    if (n > most)
        return;
    k<<<1, n>>>(); // expect: conditional; says most < 2048
}
