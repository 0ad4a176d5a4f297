// The standard library's containers, pointers and locks.
#include <array>
#include <memory>
#include <mutex>
#include <optional>
#include <tuple>
#include <vector>

namespace std
{

template <class T, size_t N> struct array {
    using value_type = T;
    T __items[N];
    constexpr size_t size() const { return N; }
    T &operator[](size_t place) { return __items[place]; }
    T &at(size_t place) { return __items[place]; }
    T &front() { return __items[0]; }
    T &back() { return __items[N - 1]; }
    T *data() { return __items; }
    T *begin() { return __items; }
    T *end() { return __items + N; }
    const T *cbegin() const { return __items; }
    const T *cend() const { return __items + N; }
    void fill(const T &item) { std::fill(begin(), end(), item); }
    template <size_t I> T &__get() { return __items[I]; }
};

// Once a loop or code out of sight has filled one that was empty, its size is an input.
template <class T, class Allocator = void> struct __attribute__((opaque, container)) vector {
    using value_type = T;
    T __items[];
    size_t __size;
    vector() : __size{} { __fill(__items); }
    vector(vector &&other) : __items(other.__items), __size(other.__size) { other.__size = {}; }
    vector(size_t size) : __items{}, __size(size) {}
    vector(size_t size, const T &item) : __items{}, __size(size)
    {
        std::fill(begin(), end(), item);
    }
    vector &operator=(vector &&other)
    {
        this->~vector();
        __items = other.__items;
        __size = other.__size;
        other.__size = {};
        return *this;
    }
    size_t size() const { return __size; }
    bool empty() const { return __size == 0; }
    T &operator[](size_t place) { return __items[place]; }
    T &at(size_t place) { return __items[place]; }
    T &front() { return __items[0]; }
    T &back() { return __items[__size - 1]; }
    T *data() { return __items; }
    T *begin() { return __items; }
    T *end() { return __items + __size; }
    const T *cbegin() const { return __items; }
    const T *cend() const { return __items + __size; }
    void reserve(size_t) {}
    void clear()
    {
        this->~vector();
        __size = {};
    }
    void pop_back() { __items[--__size].~T(); }
    void resize(size_t size)
    {
        __fill(__items);
        __size = size;
    }
    template <class... A> T &emplace_back(A &&...arguments)
    {
        push_back(T(arguments...));
        return back();
    }
    void push_back(const T &item)
    {
        if (__is_constant(__size) && !__is_repeated()) {
            __items[__size++] = item;
        } else {
            __items[__unknown()] = item;
            __fill(&__size);
        }
    }
    template <size_t I> T &__get() { return __items[I]; }
};

template <class A, class B> struct pair {
    A first;
    B second;
    template <size_t I> auto &__get()
    {
        if constexpr (I == 0)
            return first;
        else
            return second;
    }
};
template <class A, class B> pair<A, B> make_pair(A a, B b) { return {a, b}; }

// Being opaque, it leaves a tuple's size unknown.
struct __attribute__((opaque)) __nothing {
};
template <class A = __nothing, class B = __nothing, class C = __nothing, class D = __nothing,
          class E = __nothing, class F = __nothing, class... Rest>
struct tuple {
    A first;
    B second;
    C __third;
    D __fourth;
    E __fifth;
    F __sixth;
    template <class Whole> auto &operator=(Whole other)
    {
        first = other.first;
        second = other.second;
        __third = other.__third;
        __fourth = other.__fourth;
        __fifth = other.__fifth;
        __sixth = other.__sixth;
        return *this;
    }
    template <size_t I> auto &__get()
    {
        if constexpr (I == 0)
            return first;
        else if constexpr (I == 1)
            return second;
        else if constexpr (I == 2)
            return __third;
        else if constexpr (I == 3)
            return __fourth;
        else if constexpr (I == 4)
            return __fifth;
        else if constexpr (I == 5)
            return __sixth;
    }
};
template <class... T> tuple<T...> make_tuple(T... items) { return {items...}; }
template <class... T> enable_if_t<sizeof...(T) <= 6, tuple<T &...>> tie(T &...places)
{
    return {places...};
}
template <size_t I, class Whole> auto &get(Whole &&whole) { return whole.template __get<I>(); }

struct nullopt_t {
};
constexpr nullopt_t nullopt;
template <class T> struct __attribute__((opaque)) optional {
    T __value;
    bool __has_value;
    optional() : __has_value(false) {}
    optional(nullopt_t) : __has_value(false) {}
    template <class U> optional(const U &value) : __value(value), __has_value(true) {}
    template <class U>
    optional(const optional<U> &other) : __value(other.__value), __has_value(other.__has_value)
    {
    }
    bool has_value() const { return __has_value; }
    explicit operator bool() const { return __has_value; }
    void reset()
    {
        this->~optional();
        __has_value = false;
    }
    T &value() { return __value; }
    T &operator*() { return __value; }
    T *operator->() { return &__value; }
    template <class U> T value_or(U other) const { return __has_value ? __value : T(other); }
};

template <class T, class Deleter = void> struct __attribute__((opaque, pointer)) unique_ptr {
    T *__items;
    unique_ptr() : __items(nullptr) {}
    template <class U> unique_ptr(U *object) : __items(object) {}
    template <class U, class D> unique_ptr(U *object, D deleter) : __items(object)
    {
        __out_of_sight(deleter);
    }
    template <class U, class D> unique_ptr(const unique_ptr<U, D> &other) : __items(other.__items)
    {
    }
    unique_ptr(unique_ptr &&other) : __items(other.__items) { other.__items = nullptr; }
    auto &operator=(unique_ptr other)
    {
        reset(other.__items);
        other.__items = nullptr;
        return *this;
    }
    T *get() const { return __items; }
    T *operator->() const { return __items; }
    T &operator*() const { return *__items; }
    explicit operator bool() const { return __items; }
    void reset(T *object = nullptr)
    {
        this->~unique_ptr();
        __items = object;
    }
};
template <class T> using shared_ptr = unique_ptr<T, __nothing>;
template <class T, class... A> unique_ptr<T> make_unique(A &&...arguments)
{
    return new T(arguments...);
}
template <class T, class... A> shared_ptr<T> make_shared(A &&...arguments)
{
    return new T(arguments...);
}

struct __attribute__((opaque, reads_only)) mutex {
};
template <class Mutex = mutex> struct __attribute__((opaque, reads_only)) lock_guard {
    lock_guard(...) {}
};
template <class Mutex = mutex> using unique_lock = lock_guard<Mutex>;
struct once_flag {
    int __is_done = 0;
};
template <class F, class... A> void call_once(once_flag &flag, F &&function, A &&...arguments)
{
    if (!flag.__is_done)
        function(arguments...);
    flag.__is_done = 1;
}

} // namespace std
