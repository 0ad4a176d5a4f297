// Code that is not followed still writes.
__global__ void k() {}
static int widen(int *threads) { return *threads = 2048; }
template <class... A> int all(A... places) { return (widen(places) - ...); }
void folded()
{
    int threads = 32;
    all(&threads, &threads);
    k<<<1, threads>>>(); // expect: not valid
}
static int width;
static void widen_all() { width = 2048; }
void between_macros()
{
    width = 32;
    WITH_LOCK widen_all() END_LOCK;
    k<<<1, width>>>(); // expect: not valid
}
struct Taker {
    int threads = 32;
    Taker() = default;
    Taker(Taker &other) { other.threads = 2048; }
};
struct Takers { Taker each[2]; };
void copied()
{
    Takers first;
    Takers second = first;
    k<<<1, first.each[0].threads>>>(); // expect: not valid
}
struct Table { int get(int, int, int, int, int, int, int, int, int) const; };
void ninth(const Table &table, int a)
{
    if (table.get(a, a, a, a, a, a, a, a, 1) > 1024) return;
    k<<<1, table.get(a, a, a, a, a, a, a, a, 2)>>>(); // expect: not valid
}
template <class T> struct Runner {
    static void run() { k<<<1, sizeof(T)>>>(); } // expect: not valid
};
void later(void (*function)());
void with_local_class()
{
    struct Large { char bytes[2048]; };
    Runner<int>::run();
    later(Runner<Large>::run);
}
bool is_supported(int threads);
void asked()
{
    if (is_supported(2048)) k<<<1, 2048>>>(); // expect: unknown
}
