template <class T> __global__ void __launch_bounds__(128) work(T *p) {}
template <> __global__ void __launch_bounds__(512) work<double>(double *p) {}
template <> __global__ void work<int>(int *p) {}
__global__ void __launch_bounds__(64) declared();
__global__ void declared() {}

void run(float *floats, double *doubles, int *ints) {
    work<<<1, 256>>>(floats); // expect: invalid launch-bounds
    work<<<1, 256>>>(doubles); // expect: valid
    work<<<1, 256>>>(ints); // expect: invalid launch-bounds
    declared<<<1, 128>>>(); // expect: invalid launch-bounds
}
