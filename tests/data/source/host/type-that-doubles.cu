// The last type has 2^40 parts.
template <class T> __global__ void k() {}
template <class A, class B> struct Pair {};
template <int N, class T> void nest()
{
    if constexpr (N > 0)
        nest<N - 1, Pair<T, T>>();
    else
        k<T><<<1, 256>>>(); // expect: valid; or unknown
}
void run() { nest<40, int>(); }
