static __global__ void k() {}
template <class T> void start(T threads) { k<<<1, threads>>>(); } // expect: invalid block-threads
