// A type's spelling need not show that it refers.
#include <cstddef>
__global__ void k() {}
using Place = int &;
struct Holder { int &held; };
struct Raiser { Raiser(int &threads) { threads = 2048; } };
static int by_alias = 256, by_braces = 256, by_local = 256, by_argument = 256, by_class = 256, kept = 256;
static void set(Place place) { place = 2048; }
static Holder hold() { return {by_braces}; }
template <class T> void fill(T place) { place = 2048; }
static void take(Raiser) {}
template <class T> T twice(T value) { return 2 * value; }
static size_t bytes(size_t count) { return 4 * count; }
void raise()
{
    set(by_alias);
    hold().held = 2048;
    fill<int &>(by_argument);
    take(by_class);
    twice(kept);
    bytes(kept);
}
void raise_again()
{
    using Own = int &;
    Own own = by_local;
    own = 2048;
}
void a() { k<<<1, by_alias>>>(); } // expect: not valid
void b() { k<<<1, by_braces>>>(); } // expect: not valid
void c() { k<<<1, by_local>>>(); } // expect: not valid
void d() { k<<<1, by_argument>>>(); } // expect: not valid
void e() { k<<<1, by_class>>>(); } // expect: not valid
void f() { k<<<1, kept>>>(); } // expect: valid
