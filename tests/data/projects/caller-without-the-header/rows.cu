__global__ void k() {}
void clear(int rows) { k<<<dim3(1, rows), 32>>>(); } // expect: shown grid-dimension
void warm_up() { clear(1); }
