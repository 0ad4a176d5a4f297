__global__ void k() {}
int threads();
int lanes();
void differ() { k<<<1, threads()>>>(); } // expect: not valid; not invalid
void agree() { k<<<1, lanes()>>>(); } // expect: valid
