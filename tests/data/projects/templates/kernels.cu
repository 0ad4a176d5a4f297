#include "scale.h"
template <int Most> __global__ void __launch_bounds__(Most) bounded() {}
template __global__ void bounded<128>();

template <int Side> void scale(int rows) { bounded<128><<<dim3(1, rows * Side), 32>>>(); } // expect: invalid grid-dimension
template void scale<2>(int);
