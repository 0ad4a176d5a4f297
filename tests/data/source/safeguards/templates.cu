// Templates whose arguments are out of sight.
#include <type_traits>
#include "absent.h" // has `typedef double Real;` and `constexpr int RANK = 2;`
__global__ void k() {}

// A specialisation may be the one.
template <class T> struct ByType {
    static constexpr int threads = 32;
    static int get() { return 32; }
    template <int N> static void run() {}
};
template <> struct ByType<double> {
    static constexpr int threads = 2048;
    static int get() { return 2048; }
    template <int N> static void run() { k<<<1, N>>>(); } // expect: not valid
};
template <int N> struct ByNumber { static constexpr int threads = 32; };
template <> struct ByNumber<2> { static constexpr int threads = 2048; };
template <class T> constexpr int threads_for = 32;
template <> constexpr int threads_for<double> = 2048;
void specialised()
{
    k<<<1, ByType<Real>::threads>>>(); // expect: invalid block-threads; or unknown
    k<<<1, ByType<Real>::get()>>>(); // expect: invalid block-threads; or unknown
    k<<<1, ByNumber<RANK>::threads>>>(); // expect: not valid
    k<<<1, threads_for<ByType<Real>>>>>(); // expect: valid; or unknown
    k<<<1, sizeof(ByType<Real>)>>>(); // expect: valid; or unknown
    k<<<1, alignof(Real)>>>(); // expect: valid; or unknown
    ByType<double>::run<32>();
    ByType<Real>::run<2048>();
}

// A member that the type may lack.
template <class T, class = void> struct Detected { static constexpr int threads = 2048; };
template <class T> struct Detected<T, std::void_t<typename T::tag>> { static constexpr int threads = 32; };
void detected()
{
    k<<<1, Detected<Real>::threads>>>(); // expect: not valid
}

// Two types that are not followed need not be the same.
typedef float Two __attribute__((vector_size(8)));
typedef float Four __attribute__((vector_size(16)));
void two_vectors()
{
    k<<<1, std::is_same_v<Two, Four> ? 32 : 2048>>>(); // expect: not valid
}

// A pack of which the length is not known.
template <class... T> void never_called()
{
    k<<<1, 1024 * sizeof...(T)>>>(); // expect: not valid
}
template <class... T> struct List {};
template <class... T> static int length(List<T...>) { return sizeof...(T); }
void unseen_pack(TwoTypes two)
{
    k<<<1, 1 + 1023 * length(two)>>>(); // expect: not valid
}

// A branch that may not be compiled.
void not_compiled()
{
    if constexpr (RANK == 3)
        k<<<1, 2048>>>(); // expect: not invalid
}
void jump_not_compiled(int n)
{
    if constexpr (RANK == 3) {
        if (n > 5)
            goto wide;
    }
    return;
wide:
    k<<<1, 2048>>>(); // expect: not invalid
}
void two_jumps_not_compiled(int n)
{
    if (n > 5) {
        if constexpr (RANK == 3)
            goto wide;
    }
    if constexpr (RANK == 4)
        goto wide;
    return;
wide:
    k<<<1, 2048>>>(); // expect: not invalid
}
void one_jump_not_compiled(int n)
{
    if (n > 5) {
        if (n < 3)
            goto wide;
    }
    if constexpr (RANK == 4)
        goto wide;
    return;
wide:
    k<<<1, 2048>>>(); // expect: not invalid
}

// Folds whose order matters.
template <class... T> static int difference(T... x) { return (x - ...); }
int width;
static int widen(int n) { return width = n; }
template <class... T> static int widen_all(T... x) { return (widen(x) - ...); }
void folds()
{
    width = 32;
    widen_all(2048, 2048);
    k<<<1, width>>>(); // expect: not valid
    k<<<1, difference(1100, 100, 99)>>>(); // expect: not valid
}

// A result whose type turns on such a branch.
struct Wide { int threads = 2048; };
struct Narrow {
    int threads = 32;
    Narrow() {}
    Narrow(Wide) {}
};
template <int N> static auto pick()
{
    if constexpr (N == 3)
        return Narrow();
    else
        return Wide();
}
void picked()
{
    k<<<1, pick<RANK>().threads>>>(); // expect: not valid
}

// Members of two instances are two values.
template <int A, int B> void two_instances()
{
    if (Config<A>::threads <= 1024)
        k<<<1, Config<B>::threads>>>(); // expect: not valid
}

// Instances for a local class, which are read after its function.
template <class T> static void run_for() { k<<<1, T().threads>>>(); } // expect: not valid
template <class T> struct Runner {
    static void run() { k<<<1, T().threads>>>(); } // expect: not valid
};
void local_class()
{
    constexpr int most = 2048;
    struct Local { int threads = most; };
    on_event(run_for<Local>);
    on_event(Runner<Local>::run);
}
