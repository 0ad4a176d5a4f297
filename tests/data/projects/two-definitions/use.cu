__global__ void k() {}
int threads_for(int n);
void run() { k<<<1, threads_for(64)>>>(); } // expect: unknown
