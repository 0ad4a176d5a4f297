// A destructor runs wherever its object is held.
#include <memory>
#include <optional>
#include <vector>
__global__ void k() {}
struct Raise {
    int *place;
    Raise(int *own) : place(own) {}
    ~Raise() { *place = 2048; }
};
void in_pointer()
{
    int threads = 256;
    { auto held = std::make_unique<Raise>(&threads); }
    k<<<1, threads>>>(); // expect: not valid
}
void reset()
{
    int threads = 256;
    auto held = std::make_unique<Raise>(&threads);
    held.reset();
    k<<<1, threads>>>(); // expect: not valid
}
void in_vector()
{
    int threads = 256;
    { std::vector<Raise> all; all.emplace_back(&threads); threads = 256; }
    k<<<1, threads>>>(); // expect: not valid
}
void in_array()
{
    int threads = 256;
    { Raise all[1] = {&threads}; }
    k<<<1, threads>>>(); // expect: invalid block-threads
}
void by_deleter()
{
    int threads = 256, other;
    auto raise = [&](int *) { threads = 2048; };
    { std::unique_ptr<int, decltype(raise)> held(&other, raise); threads = 256; }
    k<<<1, threads>>>(); // expect: not valid
}
void harmless()
{
    int threads = 256;
    { auto held = std::make_unique<int *>(&threads); }
    k<<<1, threads>>>(); // expect: valid
}
