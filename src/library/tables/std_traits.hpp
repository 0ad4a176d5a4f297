// The standard library's traits, limits and functions of numbers.
#include <algorithm>
#include <cassert>
#include <climits>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda/cmath>
#include <limits>
#include <numeric>
#include <type_traits>
#include <utility>

namespace std
{

template <class T, T V> struct integral_constant {
    using value_type = T;
    using type = integral_constant;
    static constexpr T value = V;
    constexpr operator T() const { return V; }
    constexpr T operator()() const { return V; }
};
template <bool V> using bool_constant = integral_constant<bool, V>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;
template <class...> using void_t = void;
template <class T, T... V> struct integer_sequence {
    static constexpr size_t size() { return sizeof...(V); }
};
template <size_t... V> using index_sequence = integer_sequence<size_t, V...>;
template <class T, size_t LEFT, T... V> struct __counted {
    using type = typename __counted<T, LEFT - 1, LEFT - 1, V...>::type;
};
template <class T, T... V> struct __counted<T, 0, V...> {
    using type = integer_sequence<T, V...>;
};
template <class T, T N> using make_integer_sequence = typename __counted<T, N>::type;
template <size_t N> using make_index_sequence = make_integer_sequence<size_t, N>;

template <bool IS_ON, class T = void> struct enable_if {
};
template <class T> struct enable_if<true, T> {
    using type = T;
};
template <bool B, class T = void> using enable_if_t = typename enable_if<B, T>::type;
template <bool IS_FIRST, class T, class F> struct conditional {
    using type = F;
};
template <class T, class F> struct conditional<true, T, F> {
    using type = T;
};
template <bool B, class T, class F> using conditional_t = typename conditional<B, T, F>::type;

template <class T> struct remove_reference {
    using type = T;
};
template <class T> struct remove_reference<T &> {
    using type = T;
};
template <class T> struct remove_reference<T &&> {
    using type = T;
};
template <class T> using remove_reference_t = typename remove_reference<T>::type;
template <class T> struct remove_const {
    using type = T;
};
template <class T> struct remove_const<const T> {
    using type = T;
};
template <class T> using remove_const_t = typename remove_const<T>::type;
template <class T> using remove_cv = remove_const<T>;
template <class T> using remove_cv_t = remove_const_t<T>;
template <class T> struct remove_pointer {
    using type = T;
};
template <class T> struct remove_pointer<T *> {
    using type = T;
};
template <class T> struct remove_pointer<T *const> {
    using type = T;
};
template <class T> using remove_pointer_t = typename remove_pointer<T>::type;
template <class T> T declval();
template <class T> T __by_value(T value);
template <class T> struct decay {
    using type = decltype(__by_value(declval<T>()));
};
template <class T> using decay_t = typename decay<T>::type;

template <class A, class B> struct is_same : false_type {
};
template <class T> struct is_same<T, T> : true_type {
};
template <class A, class B> constexpr bool is_same_v = is_same<A, B>::value;
template <class T> struct is_pointer : false_type {
};
template <class T> struct is_pointer<T *> : true_type {
};
template <class T> struct is_pointer<T *const> : true_type {
};
template <class T> constexpr bool is_pointer_v = is_pointer<T>::value;
template <class T> struct is_void : is_same<remove_cv_t<T>, void> {
};
template <class T> constexpr bool is_void_v = is_void<T>::value;
template <class T, class... U>
using __is_among = bool_constant<(is_same_v<remove_cv_t<T>, U> || ...)>;
template <class T> struct is_floating_point : __is_among<T, float, double, long double> {
};
template <class T> constexpr bool is_floating_point_v = is_floating_point<T>::value;
template <class T>
struct is_unsigned
    : __is_among<T, bool, uint8_t, uint16_t, uint32_t, uint64_t, unsigned long long> {
};
template <class T> constexpr bool is_unsigned_v = is_unsigned<T>::value;
template <class T>
struct is_signed
    : __is_among<T, char, int8_t, short, int, long, long long, float, double, long double> {
};
template <class T> constexpr bool is_signed_v = is_signed<T>::value;
template <class T> struct is_arithmetic : bool_constant<is_signed_v<T> || is_unsigned_v<T>> {
};
template <class T> constexpr bool is_arithmetic_v = is_arithmetic<T>::value;
template <class T>
struct is_integral : bool_constant<is_arithmetic_v<T> && !is_floating_point_v<T>> {
};
template <class T> constexpr bool is_integral_v = is_integral<T>::value;

template <class T> struct __attribute__((opaque)) numeric_limits {
    static T min() { return __unknown(); }
    static T max() { return __unknown(); }
    static T lowest() { return __unknown(); }
};
template <class T, T HIGH, T LOW = -HIGH - 1> struct __attribute__((opaque)) __limits {
    static constexpr T min() { return LOW; }
    static constexpr T max() { return HIGH; }
    static constexpr T lowest() { return LOW; }
};
template <> struct numeric_limits<int8_t> : __limits<int8_t, INT8_MAX> {
};
template <> struct numeric_limits<uint8_t> : __limits<uint8_t, UINT8_MAX, 0> {
};
template <> struct numeric_limits<short> : __limits<short, SHRT_MAX> {
};
template <> struct numeric_limits<uint16_t> : __limits<uint16_t, USHRT_MAX, 0> {
};
template <> struct numeric_limits<int> : __limits<int, INT_MAX> {
};
template <> struct numeric_limits<unsigned> : __limits<unsigned, UINT_MAX, 0> {
};
template <> struct numeric_limits<long> : __limits<long, LONG_MAX> {
};
template <> struct numeric_limits<size_t> : __limits<size_t, ULONG_MAX, 0> {
};
template <> struct numeric_limits<long long> : __limits<long long, LLONG_MAX> {
};
template <>
struct numeric_limits<unsigned long long> : __limits<unsigned long long, ULLONG_MAX, 0> {
};

// std::ref is left out, as a write through its result would not be followed.
template <class T> T &&move(T &&value) __means(move);
template <class T> T &&forward(T &&value) __means(forward);
template <class T> const T &as_const(T &value) { return value; }
template <class T> void swap(T &a, T &b)
{
    T first = a;
    a = b;
    b = first;
}
template <class T, class U> T exchange(T &place, U next)
{
    T before = place;
    place = next;
    return before;
}
template <class T, size_t N> constexpr size_t size(const T (&)[N]) { return N; }
template <class Container> size_t size(const Container &all) { return all.size(); }

template <class T> T min(T a, T b) __means(min);
template <class T> T max(T a, T b) __means(max);
template <class T> T min(initializer_list<T> values) __means(min);
template <class T> T max(initializer_list<T> values) __means(max);
template <class T> T clamp(T value, T low, T high) { return ::min(::max(value, low), high); }
template <class A, class B> auto gcd(A a, B b)
{
    using Both = decltype(a + b);
    if (__is_constant(a) && __is_constant(b))
        return b ? gcd(abs(b), abs(a) % abs(b)) : abs(a) + b;
    if (!__dividend(a) && __dividend(b))
        return gcd(b, a);
    if (__dividend(a) < 1 || __dividend(a) > 128)
        return Both(__unknown());
    if (a == 0)
        return Both(b);
    for (Both divisor = __dividend(a); divisor > 1; divisor--)
        if (a % divisor == 0 && b % divisor == 0)
            return divisor;
    return Both(1);
}
template <class A, class B> auto lcm(A a, B b) { return a && b ? abs(a) / gcd(a, b) * abs(b) : 0; }

void terminate() __attribute__((noreturn));

} // namespace std

namespace cuda
{
namespace std = ::std;
template <class A, class B> auto ceil_div(A a, B b) __means(ceil_div);
template <class A, class B> auto round_up(A a, B b) { return ceil_div(a, b) * b; }
} // namespace cuda
