// Kernels that the device's compiler sees otherwise than the host's.

// Overloads that stand elsewhere.
#ifdef __CUDA_ARCH__
__global__ void __launch_bounds__(64) twice(int) {}
__global__ void twice(float) {}
#else
__global__ void twice(float) {}
__global__ void twice(int) {}
#endif
void overloaded()
{
    twice<<<1, 128>>>(1); // expect: not valid
}

// An argument that is a class to one and an alias to the other.
struct Narrow { static constexpr int most = 64; };
#ifdef __CUDA_ARCH__
using Policy = Narrow;
#define MOST(T) T::most
#else
struct Policy { static constexpr int most = 1024; };
#define MOST(T) 1024
#endif
template <class T> __global__ void __launch_bounds__(MOST(T)) bounded() {}
void by_policy()
{
    bounded<Policy><<<1, 128>>>(); // expect: not valid
}
