// CUB and Thrust.
#include <cub/cub.cuh>
#include <thrust/device_vector.h>
#include <thrust/extrema.h>
#include <thrust/host_vector.h>

namespace cub
{

template <class A, class B> A DivideAndRoundUp(A a, B b) __means(ceil_div);

// Given no storage, a collective takes static shared memory of its own.
#define __COLLECTIVE(name, ...)                                                                    \
    template <__VA_ARGS__> struct __attribute__((opaque)) name {                                   \
        struct __attribute__((opaque)) TempStorage {                                               \
        };                                                                                         \
        name(TempStorage &storage) {}                                                              \
        name()                                                                                     \
        {                                                                                          \
            __shared__ TempStorage storage;                                                        \
            (void)storage;                                                                         \
        }                                                                                          \
    };
__COLLECTIVE(BlockReduce, class T, int THREADS, auto... REST)
__COLLECTIVE(BlockScan, class T, int THREADS, auto... REST)
__COLLECTIVE(BlockLoad, class T, int THREADS, int ITEMS, auto... REST)
__COLLECTIVE(BlockStore, class T, int THREADS, int ITEMS, auto... REST)
__COLLECTIVE(BlockExchange, class T, int THREADS, int ITEMS, auto... REST)
__COLLECTIVE(BlockDiscontinuity, class T, int THREADS, auto... REST)
__COLLECTIVE(BlockRadixSort, class T, int THREADS, int ITEMS, class Value = void, auto... REST)
__COLLECTIVE(BlockMergeSort, class T, int THREADS, int ITEMS, class Value = void, auto... REST)

#define __OF_A_WARP(name)                                                                          \
    template <class T, auto... REST> struct __attribute__((opaque)) name {                         \
        struct __attribute__((opaque)) TempStorage {                                               \
        };                                                                                         \
        name(TempStorage &storage) {}                                                              \
    };
__OF_A_WARP(WarpReduce)
__OF_A_WARP(WarpScan)

// The other arguments are numbers, or lead to the device's memory.
#define __ON_DEVICE(name) static cudaError_t name(void *storage, size_t &bytes, ...)
struct __attribute__((opaque)) DeviceReduce {
    __ON_DEVICE(Reduce);
    __ON_DEVICE(Sum);
    __ON_DEVICE(Min);
    __ON_DEVICE(Max);
};
struct __attribute__((opaque)) DeviceScan {
    __ON_DEVICE(ExclusiveScan);
    __ON_DEVICE(ExclusiveSum);
    __ON_DEVICE(InclusiveScan);
    __ON_DEVICE(InclusiveSum);
};
struct __attribute__((opaque)) DeviceRadixSort {
    __ON_DEVICE(SortKeys);
    __ON_DEVICE(SortPairs);
    __ON_DEVICE(SortPairsDescending);
};
struct __attribute__((opaque)) DeviceSelect {
    __ON_DEVICE(Flagged);
    __ON_DEVICE(If);
    __ON_DEVICE(Unique);
};

} // namespace cub

namespace thrust
{
using std::max;
using std::min;
template <class T, class Allocator = void> using host_vector = std::vector<T>;
template <class T, class Allocator = void> struct __attribute__((opaque, container)) device_vector {
    T __items[];
    size_t __size;
    T *__data;
    device_vector();
    device_vector(size_t size, ...) { __allocate(size); }
    device_vector(const std::vector<T> &host) { __allocate(host.size()); }
    template <class Item> device_vector(Item *first, Item *last) { __fill(this); }
    size_t size() const { return __size; }
    // It may keep a larger allocation.
    void resize(size_t size, ...)
    {
        __size = size;
        __fill(&__data);
    }
    void __allocate(size_t size)
    {
        __size = size;
        __fill(__items);
        cudaMalloc(&__data, size * sizeof(T));
    }
    T *data() const { return __data; }
    T *begin() const;
    T *end() const;
};
template <class Pointer> auto raw_pointer_cast(Pointer pointer) __means(itself);
} // namespace thrust
