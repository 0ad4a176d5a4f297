// Where the function that is meant turns on a type out of sight, no one of them may be assumed.
#include <type_traits>
#include "absent.h" // has `typedef int Index;`, `typedef float Real;` and `struct Leaf;`
__global__ void k() {}

// Either overload may be the one, whichever is declared first.
static int wide_first(int) { return 2048; }
static int wide_first(float) { return 32; }
static int wide_last(float) { return 32; }
static int wide_last(int) { return 2048; }
void either(Index i, Real x)
{
    k<<<1, wide_first(i)>>>(); // expect: not valid
    k<<<1, wide_last(i)>>>(); // expect: not valid
    k<<<1, wide_first(x)>>>(); // expect: not invalid
    k<<<1, wide_last(x)>>>(); // expect: not invalid
}

// Pointers and braces that may fit.
static int by_pointer(int *) { return 2048; }
static int by_pointer(...) { return 32; }
static int by_braces(int) { return 2048; }
static int by_braces(dim3) { return 2048; }
void may_fit(Index *p)
{
    k<<<1, by_pointer(p)>>>(); // expect: not valid
    k<<<1, by_braces({})>>>(); // expect: invalid block-threads; or unknown
}
template <class T> static int by_template(T *) { return 32; }
static int by_template(Index *) { return 2048; }
static int by_rank(long) { return 32; }
template <class = void> static int by_rank(Index) { return 2048; }
static int by_conversion(short) { return 32; }
static int by_conversion(Leaf) { return 2048; }
void ranks(int *p)
{
    k<<<1, by_template(p)>>>(); // expect: not valid
    k<<<1, by_rank(1)>>>(); // expect: not valid
    k<<<1, by_conversion(1)>>>(); // expect: not invalid
}

// More rivals than are run.
static int many(int) { return 2048; }
static int many(char) { return 32; }
static int many(short) { return 32; }
static int many(long) { return 32; }
static int many(float) { return 32; }
void five(Index i)
{
    k<<<1, many(i)>>>(); // expect: not valid
}
template <int N> static void run(int) { k<<<1, N>>>(); } // expect: not valid
template <int N> static void run(char) {}
template <int N> static void run(short) {}
template <int N> static void run(long) {}
template <int N> static void run(float) {}
void five_templates(Index i)
{
    run<32>(1);
    run<2048>(i);
}

// A template that may be ruled out by a trait.
template <class T> struct IfDouble {};
template <> struct IfDouble<double> { using type = int; };
template <class T> static typename IfDouble<Real>::type by_result(T) { return 32; }
static int by_result(long) { return 2048; }
template <class T, std::enable_if_t<is_wide<T>::value, int> = 0> static int by_default(T) { return 32; }
static int by_default(long) { return 2048; }
template <class T> static int by_clause(T) requires is_wide<T>::value { return 32; }
static int by_clause(long) { return 2048; }
void traits() // is_wide<int> is false
{
    k<<<1, by_result(1)>>>(); // expect: not valid
    k<<<1, by_default(1)>>>(); // expect: not valid
    k<<<1, by_clause(1)>>>(); // expect: not valid
}

// Two kernels of one name.
__global__ void __launch_bounds__(64) narrow_first(int) {}
__global__ void narrow_first(float) {}
__global__ void narrow_last(float) {}
__global__ void __launch_bounds__(64) narrow_last(int) {}
void kernels(Index i, Real x)
{
    narrow_first<<<1, 128>>>(i); // expect: not valid
    narrow_last<<<1, 128>>>(i); // expect: not valid
    narrow_first<<<1, 128>>>(x); // expect: not invalid
}

// A method of an object whose type is out of sight may be the template in sight.
struct Runner {
    template <int N> void start() { k<<<1, N>>>(); } // expect: not valid
};
void seen_object(Runner r) { r.start<32>(); }
void unseen_object(RunnerHandle r) { r->start<2048>(); }

// One of several conversions.
struct Either {
    operator long() const { return 2048; }
    operator const char *() const { return ""; }
};
void conversion()
{
    k<<<1, (int)Either()>>>(); // expect: invalid block-threads; or unknown
}
