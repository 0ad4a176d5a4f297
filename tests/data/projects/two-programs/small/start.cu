__global__ void k() {}
void start(int n) { k<<<1, n>>>(); } // expect: conditional; met block-threads
