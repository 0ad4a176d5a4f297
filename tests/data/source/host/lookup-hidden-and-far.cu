// What is caught hides an outer name, namespaces of one name differ, and all that are used count.
__global__ void k() {}
void caught()
{
    int threads = 256;
    try {
        throw 2048;
    } catch (int threads) {
        k<<<1, threads>>>(); // expect: unknown; because exception
    } catch (...) {
        k<<<1, threads>>>(); // expect: valid
    }
}
namespace a { namespace detail {} }
namespace b { namespace detail {} }
void unseen()
{
    if (a::detail::N > 1024) return;
    k<<<1, a::detail::N>>>(); // expect: valid
    k<<<1, b::detail::N>>>(); // expect: conditional
}
namespace far { int pick(int) { return 2048; } }
int pick(long) { return 256; }
using namespace far;
#define USE(name) namespace name {} using namespace name;
#define USE8(name) USE(name##0) USE(name##1) USE(name##2) USE(name##3) USE(name##4) USE(name##5) USE(name##6) USE(name##7)
USE8(c) USE8(d) USE8(e) USE8(f) USE8(g)
void used() { k<<<1, pick(1)>>>(); } // expect: invalid block-threads
