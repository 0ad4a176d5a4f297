#include <cstdarg>
#include <initializer_list>
__global__ void k() {}
struct Listed {
    int threads;
    Listed(int a, int b) : threads(a + b) {}
    Listed(std::initializer_list<int> all) : threads(2048) {}
};
void list_constructor_wins()
{
    Listed braced{1, 2}, round(1, 2);
    k<<<1, braced.threads>>>(); // expect: not valid
    k<<<1, round.threads>>>(); // expect: valid
}
static int &itself(int &n) { return n; }
void decltype_auto()
{
    int threads = 256;
    decltype(auto) copy = threads;
    copy = 2048;
    k<<<1, threads>>>(); // expect: valid
    decltype(auto) same = itself(threads);
    same = 2048;
    k<<<1, threads>>>(); // expect: invalid block-threads
}
void byte_distance()
{
    int row[512];
    k<<<1, (char *)(row + 511) - (char *)row>>>(); // expect: not valid
    k<<<1, (row + 511) - row>>>(); // expect: valid
}
typedef float wide __attribute__((vector_size(32)));
void vector_type() { k<<<1, 64 * sizeof(wide)>>>(); } // expect: not valid
static void raise_all(int count, ...)
{
    va_list all;
    va_start(all, count);
    *va_arg(all, int *) = 2048;
    va_end(all);
}
void variable_arguments()
{
    int threads = 256;
    raise_all(1, &threads);
    k<<<1, threads>>>(); // expect: not valid
}
struct Top { int threads; Top(int own) : threads(own) {} };
struct Left : virtual Top { Left() : Top(256) {} };
struct Bottom : Left { Bottom() : Top(2048) {} };
void virtual_base()
{
    Bottom b;
    k<<<1, b.threads>>>(); // expect: not valid
}
struct Count { int threads = 256; };
struct One : Count {};
struct Other : Count {};
struct Both : One, Other {};
void repeated_base()
{
    Both b;
    static_cast<One &>(b).threads = 2048;
    static_cast<Other &>(b).threads = 256;
    k<<<1, static_cast<One &>(b).threads>>>(); // expect: not valid
}
struct Base {
    virtual int hidden() const { return 2048; }
    virtual int given(int threads = 2048) { return threads; }
};
struct Child : Base {
    int hidden() { return 256; }
    int given(int threads = 256) override { return threads; }
};
void no_override()
{
    Child child;
    Base &base = child;
    k<<<1, base.hidden()>>>(); // expect: not valid
    k<<<1, base.given()>>>(); // expect: not valid
    k<<<1, child.given()>>>(); // expect: valid
}
