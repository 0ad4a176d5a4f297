// PyTorch's checks, launch bounds and dispatch on a tensor's type.
#define C10_WARP_SIZE 32
#define C10_HOST_DEVICE __host__ __device__
#define C10_DEVICE __device__
#define C10_HOST __host__
#define C10_ALWAYS_INLINE inline
#define C10_UNUSED
#define C10_LIKELY(truth) (truth)
#define C10_UNLIKELY(truth) (truth)
#define C10_MAX_THREADS_PER_BLOCK(threads) ((threads) <= 1024 ? (threads) : 256)
#define C10_LAUNCH_BOUNDS_0 __launch_bounds__(256)
#define C10_LAUNCH_BOUNDS_1(threads) __launch_bounds__(C10_MAX_THREADS_PER_BLOCK(threads))
#define C10_LAUNCH_BOUNDS_2(threads, blocks) __launch_bounds__(C10_MAX_THREADS_PER_BLOCK(threads))

// A check's message is not evaluated, as the path ends there.
#define __REQUIRE(...)                                                                             \
    if (!(__VA_ARGS__)) {                                                                          \
        throw 0;                                                                                   \
    }
#define __REQUIRE_IN_DEBUG(...)                                                                    \
    if (!__is_defined(NDEBUG) && !(__VA_ARGS__)) {                                                 \
        throw 0;                                                                                   \
    }
#define TORCH_CHECK(truth, ...) __REQUIRE(truth)
#define TORCH_CHECK_INDEX(truth, ...) __REQUIRE(truth)
#define TORCH_CHECK_VALUE(truth, ...) __REQUIRE(truth)
#define TORCH_CHECK_TYPE(truth, ...) __REQUIRE(truth)
#define TORCH_CHECK_NOT_IMPLEMENTED(truth, ...) __REQUIRE(truth)
#define TORCH_CHECK_LINALG(truth, ...) __REQUIRE(truth)
#define TORCH_INTERNAL_ASSERT(truth, ...) __REQUIRE(truth)
#define STD_TORCH_CHECK(truth, ...) __REQUIRE(truth)
#define AT_ASSERT(truth, ...) __REQUIRE(truth)
#define AT_ASSERTM(truth, ...) __REQUIRE(truth)
#define TORCH_CHECK_WITH(error, truth, ...) __REQUIRE(truth)
#define TORCH_INTERNAL_ASSERT_DEBUG_ONLY(truth, ...) __REQUIRE_IN_DEBUG(truth)
#define __COMPARE(truth)                                                                           \
    if (!(truth))                                                                                  \
    __builtin_trap(), std::cerr
#define TORCH_CHECK_EQ(a, b) __COMPARE((a) == (b))
#define TORCH_CHECK_NE(a, b) __COMPARE((a) != (b))
#define TORCH_CHECK_LE(a, b) __COMPARE((a) <= (b))
#define TORCH_CHECK_LT(a, b) __COMPARE((a) < (b))
#define TORCH_CHECK_GE(a, b) __COMPARE((a) >= (b))
#define TORCH_CHECK_GT(a, b) __COMPARE((a) > (b))
#define TORCH_DCHECK_EQ(a, b) __COMPARE(__is_defined(NDEBUG) || (a) == (b))
#define TORCH_DCHECK_NE(a, b) __COMPARE(__is_defined(NDEBUG) || (a) != (b))
#define TORCH_DCHECK_LE(a, b) __COMPARE(__is_defined(NDEBUG) || (a) <= (b))
#define TORCH_DCHECK_LT(a, b) __COMPARE(__is_defined(NDEBUG) || (a) < (b))
#define TORCH_DCHECK_GE(a, b) __COMPARE(__is_defined(NDEBUG) || (a) >= (b))
#define TORCH_DCHECK_GT(a, b) __COMPARE(__is_defined(NDEBUG) || (a) > (b))
#define AT_ERROR(...) throw 0
#define C10_THROW_ERROR(error, ...) throw 0
#define TORCH_WARN(...) ;
#define TORCH_WARN_ONCE(...) ;
#define C10_CUDA_CHECK(...) __REQUIRE((__VA_ARGS__) == cudaSuccess)
#define AT_CUDA_CHECK(...) C10_CUDA_CHECK(__VA_ARGS__)
#define C10_CUDA_KERNEL_LAUNCH_CHECK() C10_CUDA_CHECK(cudaGetLastError())
#define CUDA_KERNEL_ASSERT(truth) __REQUIRE(truth)

#define __CASE(alias, kind, ...)                                                                   \
    case kind: {                                                                                   \
        using alias = typename __scalar<kind>::type;                                               \
        return __VA_ARGS__();                                                                      \
    }
#define AT_DISPATCH_CASE(kind, ...) __CASE(scalar_t, kind, __VA_ARGS__)
#define AT_DISPATCH_SWITCH(type, name, ...)                                                        \
    [&] {                                                                                          \
        switch (type) {                                                                            \
            __VA_ARGS__ default : throw 0;                                                         \
        }                                                                                          \
    }()
#define AT_DISPATCH_INDEX_TYPES(type, name, ...)                                                   \
    AT_DISPATCH_SWITCH(type, name,                                                                 \
                       __CASE(index_t, ::at::kInt, __VA_ARGS__)                                    \
                           __CASE(index_t, ::at::kLong, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_TYPES(...)                                                       \
    AT_DISPATCH_CASE(::at::kDouble, __VA_ARGS__) AT_DISPATCH_CASE(::at::kFloat, __VA_ARGS__)
#define AT_DISPATCH_CASE_INTEGRAL_TYPES(...)                                                       \
    AT_DISPATCH_CASE(::at::kByte, __VA_ARGS__)                                                     \
    AT_DISPATCH_CASE(::at::kChar, __VA_ARGS__)                                                     \
    AT_DISPATCH_CASE(::at::kInt, __VA_ARGS__)                                                      \
    AT_DISPATCH_CASE(::at::kLong, __VA_ARGS__) AT_DISPATCH_CASE(::at::kShort, __VA_ARGS__)
#define AT_DISPATCH_CASE_COMPLEX_TYPES(...)                                                        \
    AT_DISPATCH_CASE(::at::ScalarType::ComplexDouble, __VA_ARGS__)                                 \
    AT_DISPATCH_CASE(::at::ScalarType::ComplexFloat, __VA_ARGS__)
#define AT_DISPATCH_CASE_REDUCED_FLOATING_TYPES(...)                                               \
    AT_DISPATCH_CASE(::at::kHalf, __VA_ARGS__) AT_DISPATCH_CASE(::at::kBFloat16, __VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES(...)                                                            \
    AT_DISPATCH_CASE_INTEGRAL_TYPES(__VA_ARGS__) AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES(...)                                           \
    AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__) AT_DISPATCH_CASE_COMPLEX_TYPES(__VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX(...)                                                \
    AT_DISPATCH_CASE_ALL_TYPES(__VA_ARGS__) AT_DISPATCH_CASE_COMPLEX_TYPES(__VA_ARGS__)

// The cases of a family of types, and of up to three more.
#define __DISPATCH(family, type, name, ...)                                                        \
    AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_##family(__VA_ARGS__))
#define __DISPATCH1(family, a, type, name, ...)                                                    \
    AT_DISPATCH_SWITCH(type, name,                                                                 \
                       AT_DISPATCH_CASE_##family(__VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__))
#define __DISPATCH2(family, a, b, type, name, ...)                                                 \
    AT_DISPATCH_SWITCH(type, name,                                                                 \
                       AT_DISPATCH_CASE_##family(__VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__)     \
                           AT_DISPATCH_CASE(b, __VA_ARGS__))
#define __DISPATCH3(family, a, b, c, type, name, ...)                                              \
    AT_DISPATCH_SWITCH(type, name,                                                                 \
                       AT_DISPATCH_CASE_##family(__VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__)     \
                           AT_DISPATCH_CASE(b, __VA_ARGS__) AT_DISPATCH_CASE(c, __VA_ARGS__))
#define AT_DISPATCH_FLOATING_TYPES(...) __DISPATCH(FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND(...) __DISPATCH1(FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND2(...) __DISPATCH2(FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND3(...) __DISPATCH3(FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_INTEGRAL_TYPES(...) __DISPATCH(INTEGRAL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_INTEGRAL_TYPES_AND(...) __DISPATCH1(INTEGRAL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_COMPLEX_TYPES(...) __DISPATCH(COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_COMPLEX_TYPES_AND(...) __DISPATCH1(COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_REDUCED_FLOATING_TYPES(...) __DISPATCH(REDUCED_FLOATING_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES(...) __DISPATCH(ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND(...) __DISPATCH1(ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND2(...) __DISPATCH2(ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND3(...) __DISPATCH3(ALL_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES(...)                                                \
    __DISPATCH(FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND1(...)                                           \
    __DISPATCH1(FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND2(...)                                           \
    __DISPATCH2(FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND3(...)                                           \
    __DISPATCH3(FLOATING_AND_COMPLEX_TYPES, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX(...) __DISPATCH(ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND(...) __DISPATCH1(ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND2(...) __DISPATCH2(ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND3(...) __DISPATCH3(ALL_TYPES_AND_COMPLEX, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND_HALF(...)                                                   \
    AT_DISPATCH_FLOATING_TYPES_AND(::at::kHalf, __VA_ARGS__)
