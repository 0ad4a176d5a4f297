// What nvcc 13.0 predefines for the host, with GCC on x86-64 Linux.
#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#define CUDART_VERSION 13000
#define CUDA_VERSION 13000
#define __cplusplus 201703L
#define __STDC__ 1
#define __STDC_HOSTED__ 1
#define __GNUC__ 12
#define __GNUG__ 12
#define __EXCEPTIONS 1
#define _GNU_SOURCE 1
#define __linux__ 1
#define __linux 1
#define __gnu_linux__ 1
#define __unix__ 1
#define __unix 1
#define __ELF__ 1
#define __x86_64__ 1
#define __x86_64 1
#define __amd64__ 1
#define __LP64__ 1
#define _LP64 1
#define __CHAR_BIT__ 8
#define __SIZEOF_POINTER__ 8
#define __SIZEOF_SIZE_T__ 8
#define __SIZEOF_LONG__ 8
#define __SIZEOF_INT__ 4
#define __SIZEOF_INT128__ 16
#define __INT_MAX__ 2147483647
#define __LONG_MAX__ 9223372036854775807L
#define __ORDER_LITTLE_ENDIAN__ 1234
#define __ORDER_BIG_ENDIAN__ 4321
#define __BYTE_ORDER__ 1234

#define __cpp_alias_templates 200704L
#define __cpp_aligned_new 201606L
#define __cpp_constexpr 201603L
#define __cpp_decltype_auto 201304L
#define __cpp_deduction_guides 201703L
#define __cpp_exceptions 199711L
#define __cpp_fold_expressions 201603L
#define __cpp_generic_lambdas 201304L
#define __cpp_if_constexpr 201606L
#define __cpp_init_captures 201304L
#define __cpp_inline_variables 201606L
#define __cpp_lambdas 200907L
#define __cpp_return_type_deduction 201304L
#define __cpp_rtti 199711L
#define __cpp_rvalue_references 200610L
#define __cpp_static_assert 201411L
#define __cpp_structured_bindings 201606L
#define __cpp_variable_templates 201304L
#define __cpp_variadic_templates 200704L

// These are known not to be defined: later standards, other platforms, and other compilers.
#undef __CUDA_ARCH__
#undef __cpp_concepts
#undef __cpp_consteval
#undef __cpp_char8_t
#undef _WIN32
#undef _WIN64
#undef WIN32
#undef WIN64
#undef __WIN32__
#undef _MSC_VER
#undef __MINGW32__
#undef __CYGWIN__
#undef __APPLE__
#undef __MACH__
#undef __ANDROID__
#undef __FreeBSD__
#undef __QNX__
#undef __i386__
#undef __arm__
#undef __aarch64__
#undef __powerpc64__
#undef __clang__
#undef __INTEL_COMPILER
#undef __NVCOMPILER
#undef __INTELLISENSE__
#undef __CUDACC_RTC__
#undef __HIP__
#undef __HIPCC__
#undef __HIP_DEVICE_COMPILE__
#undef __HIP_PLATFORM_AMD__
#undef __HIP_PLATFORM_HCC__
#undef __SYCL_DEVICE_ONLY__

// The compiler's own words, in those that the parser knows.
#define and &&
#define or ||
#define not !
#define not_eq !=
#define bitand &
#define bitor |
#define xor ^
#define compl ~
#define _Pragma(text)
#define __extension__
#define __restrict
#define __restrict__
#define __inline inline
#define __inline__ inline
#define __asm asm
#define __asm__ asm
#define __volatile__ volatile
#define __typeof__ decltype
#define __alignof__ alignof
#define __FILE__ "..."
#define __func__ "..."
#define __FUNCTION__ "..."
#define __PRETTY_FUNCTION__ "..."
#define __builtin_expect(value, expected) (value)
#define __builtin_assume(truth) void()

#define __forceinline__ inline
#define __noinline__
#define __grid_constant__
#define __maxnreg__(count)
#define __constant__ __device__
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __cluster_dims__(...) __attribute__((cluster_dims(__VA_ARGS__)))
#define __block_size__(...) __attribute__((block_size(__VA_ARGS__)))

typedef int wchar_t;
typedef unsigned short char16_t;
typedef unsigned char32_t;

// What the tables are written with.
#define __means(name) __attribute__((means(name)))
long __unknown() __means(unknown);
template <class T> bool __is_constant(T value) __means(is_constant);
template <class T> bool __is_given(T input) __means(is_given);
template <class T> T __dividend(T value) __means(dividend);
bool __is_repeated() __means(is_repeated);
template <class T> T __input();
void __fill(void *place);

void __builtin_unreachable() __attribute__((noreturn));
void __builtin_trap() __attribute__((noreturn));
