// A pointer that is in doubt may lead wherever it was ever made to.
__global__ void k() {}
void risky();
void in_loop(int n)
{
    int threads = 32, other = 0, *place = &other;
    for (int i = 0; i < n; i++) place = &threads;
    *place = 2048;
    k<<<1, threads>>>(); // expect: not valid
}
void before_exception()
{
    int threads = 32, other = 0, *place = &other;
    try {
        place = &threads;
        risky();
        return;
    } catch (...) {
    }
    *place = 2048;
    k<<<1, threads>>>(); // expect: not valid
}
template <int N> struct Link {
    Link<N - 1> next;
    Link<N - 1> operator->() { return next; }
};
struct Config { int threads; };
template <> struct Link<0> {
    Config *config;
    Config *operator->() { return config; }
};
void through_links()
{
    Config config = {32};
    Link<9> link;
    link.next.next.next.next.next.next.next.next.next.config = &config;
    link->threads = 2048;
    k<<<1, config.threads>>>(); // expect: not valid
}
