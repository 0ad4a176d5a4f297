__global__ void a() {}
static const int width = 2048;
static int threads() { return width; }
int threads_of_b();
void run_b() { a<<<1, threads_of_b()>>>(); } // expect: valid
void run_a() { a<<<1, threads_of_b() + threads()>>>(); } // expect: invalid block-threads
