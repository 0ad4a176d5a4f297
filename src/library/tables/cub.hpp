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

} // namespace cub

namespace thrust
{
using std::max;
using std::min;
template <class T, class Allocator = void> using host_vector = std::vector<T>;
template <class T, class Allocator = void> struct __attribute__((opaque, container)) device_vector {
    T __items[];
    size_t __size;
    device_vector();
    device_vector(size_t size, ...) : __size(size) { __fill(__items); }
    device_vector(const std::vector<T> &host) : __size(host.size()) { __fill(__items); }
    size_t size() const { return __size; }
    void resize(size_t size, ...) { __size = size; }
    T *data() const;
    T *begin() const;
    T *end() const;
};
template <class Pointer> auto raw_pointer_cast(Pointer pointer) __means(itself);
} // namespace thrust
