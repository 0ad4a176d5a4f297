// Values that are no inputs, and so must not become conditions.
// args: -d h100 -D rows=65536..65537
#include <cstring>
#include "absent.h" // has `typedef long Wide;` and the suffix _threads
__global__ void k() {}
void literals()
{
    k<<<1, '\n'>>>(); // expect: valid; or unknown
    k<<<1, 32_threads>>>(); // expect: valid; or unknown
    k<<<1, strcmp("a", "a") + 32>>>(); // expect: valid; or unknown
}

// A fraction is no size that starts at 1.
void fraction(float share)
{
    k<<<1, share > 0.25f && share < 0.75f ? 2048 : 32>>>(); // expect: because floating-point
}

// What C++ leaves undefined.
void undefined()
{
    int none = 0, blank;
    k<<<1, 32 + 1 / none>>>(); // expect: not valid
    k<<<1, 1 / none ? 2048 : 32>>>(); // expect: not valid
    k<<<blank, 32>>>(); // expect: not valid
}

// A type out of sight may be wider than int.
void wider()
{
    Wide n = 65536;
    k<<<n * n / 65536, 32>>>(); // expect: not invalid
}

// Two reads of what may have changed between them.
void changed(int n)
{
    int before = n;
    unseen(&n);
    k<<<1, n - before + 32>>>(); // expect: unknown
}
template <int N> static void run() { k<<<1, N>>>(); } // expect: not valid
void chosen_by_change(int n)
{
    int before = n;
    unseen(&n);
    if (n != before)
        run<2048>();
}

// Sizes are taken to start at 1, but code for others is still judged.
void negative(int n)
{
    if (n < -5)
        k<<<1, 2048>>>(); // expect: not valid
}

// Guards that are not followed may never hold.
void behind_unseen()
{
    int threads = 2048;
    if (is_supported(threads))
        k<<<1, threads>>>(); // expect: not invalid
}
void overflow_behind_unseen()
{
    int n = 65536;
    if (is_supported(n))
        k<<<n * n + 1, 32>>>(); // expect: unknown
}
void picked_by_unseen()
{
    k<<<1, is_supported(2048) ? 2048 : 32>>>(); // expect: unknown
}
void after_failure()
{
    int threads = 2048;
    if (threads > 1024)
        fail("too many");
    k<<<1, threads>>>(); // expect: not invalid
}
void never(int n)
{
    if (n > 5 && n < 3)
        k<<<1, 2048>>>(); // expect: not invalid
}

// No such numbers exist, but no search can show it.
void fermat(long a, long b, long c)
{
    if (a > 0 && b > 0 && c > 0 && a < 1000000 && b < 1000000 && c < 1000000 &&
        a * a * a + b * b * b == c * c * c)
        k<<<1, 2048>>>(); // expect: not invalid
}
// 1000003 * 1000033 is hard to find.
void factors(long a, long b)
{
    if (a > 1 && b > 1 && a < 2000000 && b < 2000000 && a * b == 1000036000099)
        k<<<1, 2048>>>(); // expect: not valid
}
void factors_in_block(int a, int b)
{
    k<<<1, (long)a * b == 1000036000099 ? 2048 : 32>>>(); // expect: not valid
}
void factors_avoid(int a, int b)
{
    k<<<1, (long)a * b == 1000036000099 ? 32 : 2048>>>(); // expect: not invalid
}
void fermat_in_guard(int a, int b, int c)
{
    if (a > 0 && b > 0 && c > 0 && a < 1000000 && b < 1000000 && c < 1000000 &&
        (long)a * a * a + (long)b * b * b == (long)c * c * c)
        k<<<1, a + 2048>>>(); // expect: not invalid
}
void factors_overflow(int a, int b)
{
    int n = (long)a * b == 1000036000099 ? 65536 : 1;
    k<<<1, n * n / n + 31>>>(); // expect: not valid
}

// Overflows that only some inputs lead to.
template <int N> static void square() { int n = N; k<<<n * n + 1, 32>>>(); } // expect: not valid
void chosen_overflow(bool is_large)
{
    if (is_large)
        square<65536>();
}
void overflow_in_one_arm(bool is_large, int rows)
{
    k<<<is_large ? rows * 65536 + 1 : 1, 32>>>(); // expect: conditional; or unknown
}
void guard_overflows(int a, int b)
{
    if (a * b <= 65535)
        k<<<dim3(1, a * b), 32>>>(); // expect: not valid
}

// No launch at all.
void no_block()
{
    k<<<1>>>(); // expect: not valid
}
