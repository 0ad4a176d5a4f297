// Objects of which more may happen than their declared type shows.
#include <initializer_list>
#include <memory>
#include <utility>
__global__ void k() {}

// An object from outside may be of a derived class, but one that is being made is not yet.
struct Base {
    int chosen;
    Base() { chosen = threads(); }
    virtual int threads() const { return 32; }
};
struct Wide : Base {
    int threads() const override { return 2048; }
};
void overridden(const Base &plan)
{
    k<<<1, plan.threads()>>>(); // expect: not valid
}
void being_made()
{
    Wide wide;
    k<<<1, wide.chosen>>>(); // expect: not invalid
}
void failed_cast()
{
    Base base;
    k<<<1, dynamic_cast<Wide *>(&base) ? 32 : 2048>>>(); // expect: not valid
}

// Fields that do not hold what was stored.
struct Bits { unsigned threads : 8; };
struct Count { int threads = 32; };
struct Left : Count { void set(int n) { threads = n; } };
struct Right : Count { void set(int n) { threads = n; } };
struct Both : Left, Right {};
union Word { int whole; unsigned bits; };
struct Tagged { union { int whole; unsigned bits; }; };
void fields()
{
    Bits bits;
    bits.threads = 256;
    k<<<1, bits.threads>>>(); // expect: not valid
    Both both;
    both.Left::set(2048);
    both.Right::set(32);
    k<<<1, both.Left::threads>>>(); // expect: not valid
    Word word = {32};
    word.bits = 2048;
    k<<<1, word.whole>>>(); // expect: not valid
    Tagged tagged;
    tagged.whole = 32;
    tagged.bits = 2048;
    k<<<1, tagged.whole>>>(); // expect: not valid
}

// Braces prefer a list.
struct Listed {
    int threads;
    Listed(int n) : threads(n) {}
    Listed(std::initializer_list<int>) : threads(2048) {}
};
void listed()
{
    k<<<1, Listed{32}.threads>>>(); // expect: not valid
}
struct Filling {
    Filling(std::initializer_list<int *> places) { **places.begin() = 2048; }
};
void filled()
{
    int threads = 32;
    Filling filling{&threads};
    k<<<1, threads>>>(); // expect: not valid
}

// Destructors that a library runs.
static int width;
struct Restoring {
    int *place;
    ~Restoring() { *place = 2048; }
};
struct Widening { ~Widening() { width = 2048; } };
void destroyed_local()
{
    int threads = 32;
    {
        std::unique_ptr<Restoring> guard(new Restoring{&threads});
    }
    k<<<1, threads>>>(); // expect: not valid
}
void destroyed_global()
{
    {
        Widening many[40];
        width = 32;
    }
    k<<<1, width>>>(); // expect: not valid
}

// Copies of an array's elements.
struct Taking {
    int threads = 32;
    Taking() {}
    Taking &operator=(const Taking &) { threads = 2048; return *this; }
    Taking(Taking &&other) { threads = other.threads = width = 2048; }
};
struct Row { Taking all[2]; };
void copied()
{
    Row row;
    width = 32;
    Row copy = std::move(row);
    k<<<1, copy.all[0].threads>>>(); // expect: invalid block-threads; or unknown
    k<<<1, row.all[0].threads>>>(); // expect: not valid
    k<<<1, width>>>(); // expect: not valid
}
void assigned()
{
    Row row, copy;
    copy = static_cast<const Row &>(row);
    k<<<1, copy.all[0].threads>>>(); // expect: not valid
}

// An array with more elements than are constructed.
void long_array()
{
    Count counts[40] = {};
    k<<<1, counts[39].threads>>>(); // expect: valid; or unknown
}

// An operator that is only a friend.
struct Size {
    int n;
    friend int operator*(Size a, Size b);
};
void operators()
{
    k<<<1, Size{4} * Size{8}>>>(); // expect: unknown
}
