template <int Side> void scale(int rows);
template <int Most> __global__ void bounded();
__global__ void tiled();
