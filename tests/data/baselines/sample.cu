// One entry of each kind, for the sample baselines beside this file.
__global__ void k(float *p) {}
void out_of_sight(int &n);

void error(float *p) { k<<<1, 2048>>>(p); }
void warning(float *p) { k<<<(2, 4), 256>>>(p); }
void upper_bound(float *p, int n) { k<<<dim3(1, n), 32>>>(p); }
void lower_bound(float *p, int n) { k<<<n / 256, 256>>>(p); }
void quiet(float *p, long n) { k<<<n, 256>>>(p); }
void unknown(float *p)
{
    int n = 32;
    out_of_sight(n);
    k<<<1, n>>>(p);
}
#ifdef USE_WIDE
void skipped(float *p) { k<<<1, 1024>>>(p); }
#endif
