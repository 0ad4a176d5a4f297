// The standard library's algorithms. They are given pointers, as the tables' iterators are those.
#include <functional>

bool __is_short(long count) { return __is_constant(count) && count <= 32; }

namespace std
{

template <class T = void> struct plus {
    T operator()(const T &a, const T &b) const { return a + b; }
};
template <> struct plus<void> {
    template <class A, class B> auto operator()(A a, B b) const { return a + b; }
};
template <class T = void> struct multiplies {
    T operator()(const T &a, const T &b) const { return a * b; }
};
template <> struct multiplies<void> {
    template <class A, class B> auto operator()(A a, B b) const { return a * b; }
};

template <class It, class T, class Op> T accumulate(It first, It last, T total, Op combine)
{
    for (long i = 0; i < last - first; i++)
        total = combine(total, first[i]);
    return total;
}
template <class It, class T> T accumulate(It first, It last, T total)
{
    return accumulate(first, last, total, plus<>());
}
template <class It, class Test> bool any_of(It first, It last, Test holds)
{
    for (long i = 0; i < last - first; i++)
        if (holds(first[i]))
            return true;
    return false;
}
template <class It, class Test> bool none_of(It first, It last, Test holds)
{
    return !any_of(first, last, holds);
}
template <class It, class Test> bool all_of(It first, It last, Test holds)
{
    for (long i = 0; i < last - first; i++)
        if (!holds(first[i]))
            return false;
    return true;
}
template <class T> T *max_element(T *first, T *last)
{
    long best = 0;
    for (long i = 1; i < last - first; i++)
        best = first[best] < first[i] ? i : best;
    return first + best;
}
template <class T> T *min_element(T *first, T *last)
{
    long best = 0;
    for (long i = 1; i < last - first; i++)
        best = first[i] < first[best] ? i : best;
    return first + best;
}

template <class A, class B> B *copy(A *first, A *last, B *to)
{
    memmove(to, first, (last - first) * sizeof(B));
    return to + (last - first);
}
template <class T, class U> void fill(T *first, T *last, const U &value)
{
    if (!__is_short(last - first))
        __spoil(first);
    else
        for (long i = 0; i < last - first; i++)
            first[i] = value;
}
template <class T, class U> void iota(T *first, T *, U) { __spoil(first); }

} // namespace std
