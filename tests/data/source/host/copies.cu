// A copy runs the copy constructors of the parts.
#include <utility>
__global__ void k() {}
struct Doubling {
    int threads = 1024;
    Doubling() {}
    Doubling(const Doubling &other) : threads(2 * other.threads) {}
    Doubling &operator=(const Doubling &other) { threads = 4 * other.threads; return *this; }
};
struct Holder { Doubling part; int plain = 7; };
struct Derived : Doubling {};
struct Row { Doubling parts[2]; };
void member()
{
    Holder a;
    Holder b = a;
    k<<<1, b.part.threads>>>(); // expect: invalid block-threads
    k<<<1, b.plain>>>(); // expect: valid
    k<<<1, a.part.threads>>>(); // expect: valid
}
void assigned()
{
    Holder a, b;
    b = a;
    k<<<1, b.part.threads>>>(); // expect: invalid block-threads
}
void base()
{
    Derived a;
    Derived b(a);
    k<<<1, b.threads>>>(); // expect: invalid block-threads
}
void elements()
{
    Row a;
    Row b = a;
    k<<<1, b.parts[1].threads>>>(); // expect: not valid
}
void captured()
{
    Doubling a;
    [a] { k<<<1, a.threads>>>(); }(); // expect: invalid block-threads
}
struct Counted {
    int *count;
    Counted(int *place) : count(place) {}
    Counted(const Counted &other) : count(other.count) { *count *= 2; }
};
static void drop(Counted) {}
void unnamed_parameter()
{
    int threads = 1024;
    Counted a(&threads);
    drop(a);
    k<<<1, threads>>>(); // expect: invalid block-threads
}
void not_captured()
{
    int threads = 1024;
    Counted a(&threads);
    [=] { k<<<1, threads>>>(); }(); // expect: valid
    k<<<1, threads>>>(); // expect: valid
}
void mutable_lambda()
{
    int threads = 256;
    auto next = [threads]() mutable { return threads *= 2; };
    auto other = next;
    next();
    next();
    k<<<1, other()>>>(); // expect: valid
    k<<<1, next()>>>(); // expect: invalid block-threads
}
void converted_pair()
{
    std::pair<int, int> wide(256, 1);
    std::pair<unsigned char, int> narrow = wide;
    k<<<1, narrow.first>>>(); // expect: not valid
}
