// C's integers and mathematics, and the shapes of a launch.
#include <limits.h>
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#define NULL nullptr
#define CHAR_BIT 8
#define SCHAR_MAX 127
#define UCHAR_MAX 255
#define SHRT_MAX 32767
#define USHRT_MAX 65535
#define INT_MIN (-2147483647 - 1)
#define INT_MAX 2147483647
#define UINT_MAX 4294967295U
#define LONG_MAX 9223372036854775807L
#define ULONG_MAX 18446744073709551615UL
#define LLONG_MAX 9223372036854775807LL
#define ULLONG_MAX 18446744073709551615ULL
#define INT8_MAX 127
#define UINT8_MAX 255
#define INT16_MAX 32767
#define UINT16_MAX 65535
#define INT32_MIN (-2147483647 - 1)
#define INT32_MAX 2147483647
#define UINT32_MAX 4294967295U
#define INT64_MAX 9223372036854775807L
#define UINT64_MAX 18446744073709551615UL
#define INTPTR_MAX 9223372036854775807L
#define UINTPTR_MAX 18446744073709551615UL
#define PTRDIFF_MAX 9223372036854775807L
#define SIZE_MAX 18446744073709551615UL
#define INT64_C(digits) digits##L
#define UINT32_C(digits) digits##U
#define UINT64_C(digits) digits##UL

typedef signed char int8_t;
typedef unsigned char uint8_t;
typedef short int16_t;
typedef unsigned short uint16_t, ushort;
typedef int int32_t;
typedef unsigned uint32_t, uint;
typedef long int64_t, ssize_t, ptrdiff_t, intptr_t, intmax_t, off_t;
typedef unsigned long uint64_t, size_t, uintptr_t, uintmax_t, ulong;

template <class A, class B> auto min(A a, B b) __means(min);
template <class A, class B> auto max(A a, B b) __means(max);
template <class T> auto ceil(T value) __means(ceil);
template <class T> auto floor(T value) __means(floor);
template <class T> auto round(T value) __means(round);
template <class T> auto sqrt(T value) __means(sqrt);
template <class T> auto log2(T value) __means(log2);
template <class T> auto log(T value) __means(log);
template <class A, class B> double pow(A base, B exponent) __means(pow);
float pow(float base, float exponent) __means(pow);
float ceilf(float value) __means(ceil);
float floorf(float value) __means(floor);
float roundf(float value) __means(round);
float sqrtf(float value) __means(sqrt);
float log2f(float value) __means(log2);
float powf(float base, float exponent) __means(pow);
long lround(double value) __means(round);
double fmin(double a, double b) __means(min);
double fmax(double a, double b) __means(max);
float fminf(float a, float b) __means(min);
float fmaxf(float a, float b) __means(max);
template <class T> auto abs(T value) { return value < 0 ? -value : value; }

struct uint3 {
    unsigned x, y, z;
};
// src/flow/dim3.c has its constructors.
struct dim3 {
    unsigned x, y, z;
    dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1);
    dim3(uint3 axes);
};
extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
const int warpSize = 32;

struct alignas(2) __half {
    unsigned short __bits;
    __half(...);
};
struct alignas(4) __half2 {
    __half x, y;
};
struct alignas(2) __nv_bfloat16 {
    unsigned short __bits;
    __nv_bfloat16(...);
};
struct alignas(4) __nv_bfloat162 {
    __nv_bfloat16 x, y;
};
typedef __half half, nv_half;
typedef __half2 half2;
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
