__global__ void k() {}

static void by_lambda(int n) { k<<<1, n>>>(); } // expect: shown block-threads
auto make_lambda()
{
    auto start = [](int n) { by_lambda(n); };
    start(1);
    return start;
}

static void by_override(int n) { k<<<1, n>>>(); } // expect: shown block-threads
struct Base { virtual void go(int n) = 0; };
template <class T> struct Derived : Base { void go(int n) override { by_override(n); } };
Base *make_object()
{
    Derived<int> *object = new Derived<int>;
    object->go(1);
    return object;
}

extern "C" void by_c_linkage(int n) { k<<<1, n>>>(); } // expect: not valid; shown block-threads
void beside_an_overload(int n) { k<<<1, n>>>(); } // expect: invalid block-threads
void small() { by_c_linkage(1); beside_an_overload(1); }
