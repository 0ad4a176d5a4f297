// PyTorch's tensors and helpers.
#include <ATen/ATen.h>
#include <ATen/AccumulateType.h>
#include <ATen/Dispatch.h>
#include <ATen/OpMathType.h>
#include <ATen/ceil_div.h>
#include <ATen/cuda/ApplyGridUtils.cuh>
#include <ATen/cuda/CUDAContext.h>
#include <ATen/cuda/detail/IndexUtils.cuh>
#include <ATen/cuda/detail/KernelUtils.h>
#include <ATen/native/cuda/LaunchUtils.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/util/irange.h>
#include <torch/extension.h>

namespace c10
{

enum class ScalarType : int8_t {
    Byte,
    Char,
    Short,
    Int,
    Long,
    Half,
    Float,
    Double,
    ComplexHalf,
    ComplexFloat,
    ComplexDouble,
    Bool,
    QInt8,
    QUInt8,
    QInt32,
    BFloat16,
    QUInt4x2,
    QUInt2x4,
    Bits1x8,
    Bits2x4,
    Bits4x2,
    Bits8,
    Bits16,
    Float8_e5m2,
    Float8_e4m3fn,
    Float8_e5m2fnuz,
    Float8_e4m3fnuz,
    UInt16,
    UInt32,
    UInt64,
    __others = 127,
};
constexpr ScalarType kByte = ScalarType::Byte, kChar = ScalarType::Char, kShort = ScalarType::Short,
                     kInt = ScalarType::Int, kLong = ScalarType::Long, kHalf = ScalarType::Half,
                     kFloat = ScalarType::Float, kDouble = ScalarType::Double,
                     kBool = ScalarType::Bool, kBFloat16 = ScalarType::BFloat16,
                     kComplexFloat = ScalarType::ComplexFloat,
                     kComplexDouble = ScalarType::ComplexDouble,
                     kFloat8_e5m2 = ScalarType::Float8_e5m2,
                     kFloat8_e4m3fn = ScalarType::Float8_e4m3fn;

struct alignas(2) Half {
    unsigned short x;
    Half(...);
};
struct alignas(2) BFloat16 {
    unsigned short x;
    BFloat16(...);
};
template <class T> struct alignas(2 * sizeof(T)) complex {
    T __real, __imag;
    complex(...);
};
struct __attribute__((opaque, reads_only)) Scalar {
    Scalar(...);
};
struct __attribute__((opaque, reads_only)) Device {
    Device(...);
};
using std::nullopt;
using std::optional;

template <class T> struct __attribute__((opaque, reads_only, container)) ArrayRef {
    T __items[];
    size_t __size;
    size_t size() const { return __size; }
    bool empty() const { return __size == 0; }
    const T &operator[](size_t place) const { return __items[place]; }
    const T &front() const { return __items[0]; }
    const T &back() const { return __items[__size - 1]; }
    const T *data() const { return __items; }
    const T *begin() const { return __items; }
    const T *end() const { return __items + __size; }
};
using IntArrayRef = ArrayRef<int64_t>;

// A loop over a longer range, or one that turns on inputs, is not followed.
template <class T> struct __range {
    T __items[];
    size_t __size;
};
template <class A, class B> auto irange(A begin, B end)
{
    __range<B> all = {};
    all.__size = B(begin) < end ? end - B(begin) : 0;
    if (!__is_short(all.__size))
        __spoil(all.__items);
    else
        for (size_t i = 0; i < all.__size; i++)
            all.__items[i] = begin + i;
    return all;
}
template <class T> auto irange(T end) { return irange(T(0), end); }

template <class... A> std::string str(const A &...parts);
const char *toString(ScalarType kind);
size_t elementSize(ScalarType kind) __means(type_size);

namespace cuda
{
struct __attribute__((opaque, reads_only)) CUDAStream {
    operator cudaStream_t() const;
    cudaStream_t stream() const;
};
CUDAStream getCurrentCUDAStream(int device = -1);
struct __attribute__((opaque, reads_only)) CUDAGuard {
    CUDAGuard(...) {}
};
struct __attribute__((opaque, reads_only)) OptionalCUDAGuard {
    OptionalCUDAGuard(...) {}
};
int8_t current_device();
} // namespace cuda

} // namespace c10

namespace at
{
using namespace c10;

struct __attribute__((opaque, reads_only)) DeprecatedTypeProperties {
    ScalarType __kind;
    bool __is_cuda;
    ScalarType scalarType() const { return __kind; }
    operator ScalarType() const { return __kind; }
    bool is_cuda() const { return __is_cuda; }
};

struct __attribute__((opaque, reads_only)) TensorOptions {
    TensorOptions(...);
};

// Of its other methods, only these that are not const here change its shape.
struct __attribute__((opaque, reads_only)) Tensor {
    Tensor();
    int64_t size(int64_t axis) const;
    int64_t stride(int64_t axis) const;
    int64_t numel() const;
    int64_t dim() const;
    int64_t ndimension() const;
    int64_t element_size() const __means(type_size);
    size_t itemsize() const __means(type_size);
    size_t nbytes() const;
    IntArrayRef sizes() const;
    IntArrayRef strides() const;
    ScalarType scalar_type() const;
    ScalarType dtype() const { return scalar_type(); }
    DeprecatedTypeProperties type() const
    {
        auto type = __input<DeprecatedTypeProperties>();
        type.__kind = scalar_type();
        type.__is_cuda = is_cuda();
        return type;
    }
    TensorOptions options() const;
    bool defined() const;
    Device device() const;
    int8_t get_device() const;
    int64_t storage_offset() const;
    bool is_cuda() const;
    bool is_contiguous(...) const;
    Tensor contiguous(...) const;
    Tensor view(...) const;
    Tensor reshape(...) const;
    Tensor transpose(...) const;
    Tensor permute(...) const;
    Tensor squeeze(...) const;
    Tensor unsqueeze(...) const;
    Tensor flatten(...) const;
    Tensor expand(...) const;
    Tensor narrow(...) const;
    Tensor slice(...) const;
    Tensor select(...) const;
    Tensor to(...) const;
    Tensor cpu() const;
    Tensor cuda() const;
    Tensor clone(...) const;
    Tensor operator[](int64_t place) const;
    template <class T = void> T *data_ptr() const;
    template <class T = void> T *mutable_data_ptr() const;
    template <class T = void> const T *const_data_ptr() const;
    // An operation in place changes the items, so each reading may differ.
    template <class T> T item() const { return __input<T>(); }
    Scalar item() const { return __input<Scalar>(); }
    Tensor &resize_(...) { return __reshape(); }
    Tensor &resize_as_(...) { return __reshape(); }
    Tensor &resize_as_sparse_(...) { return __reshape(); }
    Tensor &sparse_resize_(...) { return __reshape(); }
    Tensor &sparse_resize_and_clear_(...) { return __reshape(); }
    Tensor &set_(...) { return __reshape(); }
    Tensor &set_data(...) { return __reshape(); }
    Tensor &squeeze_(...) { return __reshape(); }
    Tensor &unsqueeze_(...) { return __reshape(); }
    Tensor &transpose_(...) { return __reshape(); }
    Tensor &swapaxes_(...) { return __reshape(); }
    Tensor &swapdims_(...) { return __reshape(); }
    Tensor &t_(...) { return __reshape(); }
    Tensor &as_strided_(...) { return __reshape(); }
    // A const tensor is only a const handle, so this stores where a bodiless method would not.
    Tensor &__reshape() { return *this = __input<Tensor>(); }
    void reset();
};
using TensorList = ArrayRef<Tensor>;

Tensor empty(...);
Tensor zeros(...);
Tensor ones(...);
Tensor full(...);
Tensor empty_like(...);
Tensor zeros_like(...);
Tensor ones_like(...);
Tensor full_like(...);
Tensor empty_strided(...);
Tensor arange(...);
Tensor from_blob(...);
TensorOptions dtype(...);
TensorOptions device(...);
optional<Device> device_of(const Tensor &tensor);

// The sum can overflow.
template <class T> T ceil_div(T a, T b) { return (a + b - 1) / b; }
template <class T> T round_up(T a, T b) { return ceil_div(a, b) * b; }

template <class T, class From, class To, class Else>
using __if_same = std::conditional_t<std::is_same_v<T, From>, To, Else>;
template <class T>
using opmath_type =
    __if_same<T, Half, float,
              __if_same<T, BFloat16, float, __if_same<T, complex<Half>, complex<float>, T>>>;
template <class T>
using __on_cuda =
    std::conditional_t<std::is_integral_v<T> && !std::is_same_v<T, bool>, int64_t, opmath_type<T>>;
template <class T, bool IS_CUDA>
using acc_type = std::conditional_t<
    IS_CUDA, __on_cuda<T>,
    __if_same<T, float, double, __if_same<T, complex<float>, complex<double>, __on_cuda<T>>>>;

namespace cuda
{
using namespace c10::cuda;
cudaDeviceProp *getCurrentDeviceProperties();
cudaDeviceProp *getDeviceProperties(int8_t device);
int warp_size() { return 32; }
template <class T> T ATenCeilDiv(T a, T b) { return ceil_div(a, b); }
namespace detail
{
constexpr int CUDA_NUM_THREADS = 1024;
int GET_BLOCKS(int64_t count, int64_t threads = CUDA_NUM_THREADS)
{
    if (count <= 0 || (count - 1) / threads >= INT_MAX)
        throw 0;
    return (count - 1) / threads + 1;
}
bool canUse32BitIndexMath(const Tensor &tensor, int64_t most = INT_MAX)
{
    return tensor.numel() < most && __input<bool>();
}
} // namespace detail
} // namespace cuda

namespace native
{
int lastPow2(unsigned value) { return int(value) > 0 ? 1 << (31 - __builtin_clz(value)) : 1; }
} // namespace native

} // namespace at

namespace torch
{
using namespace at;
using Dtype = ScalarType;
constexpr Dtype kUInt8 = kByte, kInt8 = kChar, kInt16 = kShort, kInt32 = kInt, kInt64 = kLong,
                kFloat16 = kHalf, kFloat32 = kFloat, kFloat64 = kDouble;
} // namespace torch

// The C++ type that each ScalarType stands for.
template <c10::ScalarType> struct __scalar;
template <> struct __scalar<c10::kByte> {
    using type = uint8_t;
};
template <> struct __scalar<c10::kChar> {
    using type = int8_t;
};
template <> struct __scalar<c10::kShort> {
    using type = short;
};
template <> struct __scalar<c10::kInt> {
    using type = int;
};
template <> struct __scalar<c10::kLong> {
    using type = int64_t;
};
template <> struct __scalar<c10::kHalf> {
    using type = c10::Half;
};
template <> struct __scalar<c10::kFloat> {
    using type = float;
};
template <> struct __scalar<c10::kDouble> {
    using type = double;
};
template <> struct __scalar<c10::kBool> {
    using type = bool;
};
template <> struct __scalar<c10::kBFloat16> {
    using type = c10::BFloat16;
};
template <> struct __scalar<c10::ScalarType::ComplexFloat> {
    using type = c10::complex<float>;
};
template <> struct __scalar<c10::ScalarType::ComplexDouble> {
    using type = c10::complex<double>;
};
