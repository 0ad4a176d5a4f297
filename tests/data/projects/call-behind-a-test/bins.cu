__global__ void k() {}
void bin(int threads) { k<<<1, threads>>>(); } // expect: conditional; says !is_large
