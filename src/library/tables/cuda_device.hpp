// What kernels call. A result with no body is data of the kernel, and never an input.

void __syncthreads();
int __syncthreads_count(int truth);
int __syncthreads_and(int truth);
int __syncthreads_or(int truth);
void __syncwarp(unsigned mask = 0xffffffff);
void __threadfence();
void __threadfence_block();
void __threadfence_system();
void __trap() __attribute__((noreturn));
unsigned __activemask();
unsigned __ballot_sync(unsigned mask, int truth);
int __any_sync(unsigned mask, int truth);
int __all_sync(unsigned mask, int truth);
int __popc(unsigned bits);
int __ffs(int bits);
unsigned umin(unsigned a, unsigned b) { return min(a, b); }
unsigned umax(unsigned a, unsigned b) { return max(a, b); }
int __mul24(int a, int b) { return a * b; }
unsigned __umul24(unsigned a, unsigned b) { return a * b; }

template <class T> T __shfl_sync(unsigned mask, T value, int lane, int width = 32);
template <class T> T __shfl_up_sync(unsigned mask, T value, unsigned lanes, int width = 32);
template <class T> T __shfl_down_sync(unsigned mask, T value, unsigned lanes, int width = 32);
template <class T> T __shfl_xor_sync(unsigned mask, T value, int lanes, int width = 32);

template <class T> T __ldg(const T *place) { return *place; }
template <class T> T __ldca(const T *place) { return *place; }
template <class T> T __ldcg(const T *place) { return *place; }
template <class T> T __ldcs(const T *place) { return *place; }
template <class T> T __ldcv(const T *place) { return *place; }
template <class T> void __stcg(T *place, T value) { *place = value; }
template <class T> void __stcs(T *place, T value) { *place = value; }
template <class T> void __stwt(T *place, T value) { *place = value; }

template <class T> T __update(T *place) { return *place = __input<T>(); }
template <class T, class B> T atomicAdd(T *place, B value) { return __update(place); }
template <class T, class B> T atomicSub(T *place, B value) { return __update(place); }
template <class T, class B> T atomicMin(T *place, B value) { return __update(place); }
template <class T, class B> T atomicMax(T *place, B value) { return __update(place); }
template <class T, class B> T atomicAnd(T *place, B value) { return __update(place); }
template <class T, class B> T atomicOr(T *place, B value) { return __update(place); }
template <class T, class B> T atomicXor(T *place, B value) { return __update(place); }
template <class T, class B> T atomicExch(T *place, B value) { return __update(place); }
template <class T, class A, class B> T atomicCAS(T *place, A a, B b) { return __update(place); }
unsigned atomicInc(unsigned *place, unsigned last) { return __update(place); }
unsigned atomicDec(unsigned *place, unsigned last) { return __update(place); }

float expf(float value);
float logf(float value);
float tanhf(float value);
float rsqrtf(float value);
float __expf(float value);
float __logf(float value);
float __fdividef(float a, float b);

namespace cooperative_groups
{

unsigned __threads() { return blockDim.x * blockDim.y * blockDim.z; }
unsigned __thread_rank()
{
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

struct __attribute__((opaque, reads_only)) grid_group {
    void sync() const __means(grid_sync);
    unsigned long long num_blocks() const { return 1ULL * gridDim.x * gridDim.y * gridDim.z; }
    unsigned long long num_threads() const { return num_blocks() * __threads(); }
    unsigned long long size() const { return num_threads(); }
    unsigned long long block_rank() const
    {
        return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    }
    unsigned long long thread_rank() const { return block_rank() * __threads() + __thread_rank(); }
};
grid_group this_grid();

// A sync() of their own would make these pass for grids.
struct __attribute__((opaque, reads_only)) thread_block {
    unsigned num_threads() const { return __threads(); }
    unsigned size() const { return __threads(); }
    unsigned thread_rank() const { return __thread_rank(); }
    dim3 group_index() const { return dim3(blockIdx.x, blockIdx.y, blockIdx.z); }
    dim3 thread_index() const { return dim3(threadIdx.x, threadIdx.y, threadIdx.z); }
    dim3 group_dim() const { return blockDim; }
    dim3 dim_threads() const { return blockDim; }
};
thread_block this_thread_block();

template <unsigned THREADS, class Parent = void>
struct __attribute__((opaque, reads_only)) thread_block_tile {
    unsigned num_threads() const { return THREADS; }
    unsigned size() const { return THREADS; }
    unsigned thread_rank() const { return __thread_rank() % THREADS; }
    unsigned meta_group_rank() const { return __thread_rank() / THREADS; }
    unsigned meta_group_size() const { return (__threads() + THREADS - 1) / THREADS; }
};
template <unsigned THREADS>
thread_block_tile<THREADS, thread_block> tiled_partition(const thread_block &block);

template <class Group> void sync(const Group &group) { group.sync(); }

} // namespace cooperative_groups
