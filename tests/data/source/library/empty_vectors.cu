// A vector starts empty, and can become so.
#include <utility>
#include <vector>
__global__ void k() {}
void load(std::vector<int> &all);
void fresh()
{
    std::vector<int> all;
    k<<<all.size(), 32>>>(); // expect: invalid zero-dimension
}
void filled_out_of_sight()
{
    std::vector<int> all;
    load(all);
    k<<<all.size(), 32>>>(); // expect: not invalid; never zero-dimension
}
void filled_in_a_loop(int n)
{
    std::vector<int> all;
    for (int i = 0; i < n; i++) all.push_back(i);
    k<<<all.size(), 32>>>(); // expect: not invalid; never zero-dimension
}
void counted()
{
    std::vector<int> all;
    all.push_back(2048);
    all.emplace_back(256);
    k<<<1, all.back()>>>(); // expect: valid
    all.pop_back();
    k<<<1, all.back()>>>(); // expect: invalid block-threads
}
void moved()
{
    std::vector<int> all(4), other(std::move(all));
    k<<<other.size(), 32>>>(); // expect: valid
    k<<<all.size(), 32>>>(); // expect: invalid zero-dimension
}
