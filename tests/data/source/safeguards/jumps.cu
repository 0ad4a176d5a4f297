// Loops, gotos and exceptions.
#include <vector>
#include "absent.h"
__global__ void k() {}
void may_throw();
void tune(int *threads);

// Gotos.
void into_block(bool skips)
{
    int threads = 2048;
    if (skips)
        goto inside;
    threads = 32;
    {
    inside:
        k<<<1, threads>>>(); // expect: not valid
    }
}
void back()
{
    int threads = 512;
again:
    k<<<1, threads>>>(); // expect: not valid
    threads *= 2;
    if (threads <= 2048)
        goto again;
}
void never_entered()
{
    return;
again:
    k<<<1, 2048>>>(); // expect: not invalid
    goto again;
}
void past_declaration()
{
    int threads = 2048;
    switch (1) {
        int threads;
    case 1:
        threads = 32;
    }
    k<<<1, threads>>>(); // expect: not valid
}

// Exceptions.
void half_done()
{
    int threads = 32;
    try {
        threads = 2048;
        may_throw();
        threads = 32;
    } catch (...) {
    }
    k<<<1, threads>>>(); // expect: not valid
}
void never_caught()
{
    try {
    } catch (...) {
        k<<<1, 2048>>>(); // expect: not invalid
    }
}

// Counters that do not get as far as their test allows.
void stopped_by_break()
{
    for (int i = 1; i < 2000; i++) {
        k<<<1, i>>>(); // expect: not invalid
        if (i == 1024)
            break;
    }
}
void stopped_by_return()
{
    for (int i = 1; i < 2000; i++) {
        k<<<1, i>>>(); // expect: not invalid
        if (i == 1024)
            return;
    }
}
void stopped_by_goto()
{
    for (int i = 1; i < 2000; i++) {
        k<<<1, i>>>(); // expect: not invalid
        if (i == 1024)
            goto done;
    }
done:;
}
void moved_in_body()
{
    for (int i = 1; i < 2000; i++) {
        k<<<1, i>>>(); // expect: not invalid
        if (i == 1024)
            i = 2000;
    }
}
void stopped_by_input(int n)
{
    for (int i = 1; i < n; i++)
        k<<<1, i>>>(); // expect: conditional; or unknown
}

// What passes change.
void changed_by_unseen(int n)
{
    int threads = 32;
    for (int i = 0; i < n; i++) {
        k<<<1, threads>>>(); // expect: not valid
        tune(&threads);
    }
}
void may_not_leave(int n)
{
    int threads = 2048;
    for (int i = 1; i < n; i++) {
        threads = 32;
        break;
    }
    k<<<1, threads>>>(); // expect: not valid
}
void ranges()
{
    std::vector<int> sizes(100, 32);
    for (int &size : sizes)
        size = 2048;
    k<<<1, sizes[0]>>>(); // expect: not valid
}
struct Two {
    int all[2];
    int *begin() { return all; }
    int *end() { return all + 2; }
};
void own_range()
{
    Two two = {{32, 32}};
    for (int &size : two)
        size = 2048;
    k<<<1, two.all[0]>>>(); // expect: not valid
}
void own_elements()
{
    Two two = {{1024, 1024}};
    for (int size : two)
        k<<<1, size + 32>>>(); // expect: not valid
}
static int wide_unless_empty(const Sizes &all)
{
    for (int each : all)
        return 2048;
    return 32;
}
void may_be_empty(const Sizes &all)
{
    k<<<1, wide_unless_empty(all)>>>(); // expect: not valid
}

// Each round of the loop moves the value one variable on.
void long_chain(int n)
{
    int a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0, i = 0, threads = 32;
    int *place = &threads;
    while (n--) {
        if (i) *place = 2048;
        if (h) i = 1;
        if (g) h = 1;
        if (f) g = 1;
        if (e) f = 1;
        if (d) e = 1;
        if (c) d = 1;
        if (b) c = 1;
        if (a) b = 1;
        a = 1;
    }
    k<<<1, threads>>>(); // expect: not valid
}
void long_chain_in_lambda()
{
    int a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0, i = 0, threads = 32;
    on_event([&] {
        if (i) threads = 2048;
        if (h) i = 1;
        if (g) h = 1;
        if (f) g = 1;
        if (e) f = 1;
        if (d) e = 1;
        if (c) d = 1;
        if (b) c = 1;
        if (a) b = 1;
        a = 1;
    });
    k<<<1, threads>>>(); // expect: not valid
}

// A counter that wraps has no defined end, so the passes before it tell all.
void next_power(int n)
{
    int threads = 1;
    while (threads < n)
        threads *= 2;
    k<<<1, threads>>>(); // expect: breaks block-threads n=1025
}

// Recursion.
static int doubled(int n) { return n > 0 ? 2 * doubled(n - 1) : 1; }
void recursion(int n)
{
    k<<<1, doubled(n)>>>(); // expect: not valid
}
void lambda_recursion()
{
    int threads = 32;
    auto widen = [&](auto self, int n) -> void {
        if (n)
            self(self, n - 1);
        else
            threads = 2048;
    };
    widen(widen, 20);
    k<<<1, threads>>>(); // expect: not valid
}
void lambda_recursion_with_argument()
{
    int threads = 32;
    auto widen = [](auto self, int n, int *place) -> void {
        if (n)
            self(self, n - 1, place);
        else
            *place = 2048;
    };
    widen(widen, 20, &threads);
    k<<<1, threads>>>(); // expect: not valid
}
