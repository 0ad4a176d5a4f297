__global__ void k() {}

template <class F, class... A> void timed(int times, F start, A &&...arguments)
{
    for (int i = 0; i < times; i++)
        start(arguments...);
}
void twice(void (*start)(int), int n) { start(n); start(2 * n); }
void (*kept)(int);
void call_and_keep(void (*start)(int), int n) { start(n); kept = start; }
void elsewhere(void (*)(int));
template <class F> void call_and_pass_on(F start) { start(1); elsewhere(start); }
template <class F> auto call_later(F start) { start(1); return [=](int n) { start(n); }; }
template <class F> void both(F first, F second, int n) { first(1); second(n); }

static void by_template(int n) { k<<<1, n>>>(); } // expect: valid
static void by_pointer(int n) { k<<<1, n>>>(); } // expect: valid
static void doubled(int n) { k<<<1, n>>>(); } // expect: invalid block-threads
static void with_any_size(int n) { k<<<1, n>>>(); } // expect: shown block-threads
static void stored(int n) { k<<<1, n>>>(); } // expect: shown block-threads
static void passed_on(int n) { k<<<1, n>>>(); } // expect: shown block-threads
static void captured(int n) { k<<<1, n>>>(); } // expect: shown block-threads
static void as_both(int n) { k<<<1, n>>>(); } // expect: shown block-threads

auto measure(int size)
{
    timed(1000, by_template, 1024);
    twice(&by_pointer, 512);
    twice(doubled, 513);
    with_any_size(1);
    twice(with_any_size, size);
    call_and_keep(stored, 1);
    call_and_pass_on(passed_on);
    both(as_both, as_both, size);
    return call_later(captured);
}

__global__ void namesake() {}
static void namesake(int n) { namesake<<<1, n>>>(); } // expect: valid
void call_namesake() { namesake(1024); }

static void overloaded(int) {}
static void overloaded(long n) { k<<<1, n>>>(); } // expect: invalid block-threads
void with_long(void (*start)(long)) { start(2048); }
static void not_meant(float) {}
static void not_meant(int n) { k<<<1, n>>>(); } // expect: not invalid
void with_float(void (*start)(float)) { start(2048); }
void pass_overloads()
{
    with_long(overloaded);
    with_float(not_meant);
}

__global__ void __launch_bounds__(64) bounded(float *) {}
void bounded(int)
{
    void (*kernel)(float *) = bounded;
    kernel<<<1, 128>>>(0); // expect: invalid launch-bounds
}
