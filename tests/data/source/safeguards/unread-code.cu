// Code that is no C++ without the macros of a missing header may do what its words allow.
#include "absent.h"
__global__ void k() {}
int width;

// Statements and expressions that may write.
void statement()
{
    int threads = 32;
    WITH_LOCK threads = 2048 END_LOCK;
    k<<<1, threads>>>(); // expect: not valid
}
void expression()
{
    int threads = 32;
    APPLY(threads *=, 64);
    k<<<1, threads>>>(); // expect: not valid
    k<<<1, PICK(+, 16, 16)>>>(); // expect: valid; or unknown
}
void global()
{
    width = 32;
    asm volatile("call widen" ::: "memory");
    k<<<1, width>>>(); // expect: not valid
}
struct Plan {
    int threads;
    void field()
    {
        threads = 32;
        threads = 2048 UNLESS_DRY_RUN;
        k<<<1, threads>>>(); // expect: not valid
    }
};
static int only_here = 32;
void writes_static() { WITH_LOCK only_here = 2048 END_LOCK; }
void reads_static()
{
    k<<<1, only_here>>>(); // expect: not valid
}

// Statements that may jump.
static int early()
{
    ALWAYS return 64 END;
    return 32;
}
void returns()
{
    k<<<1, early()>>>(); // expect: valid; or unknown
}
void leaves()
{
    ALWAYS return END;
    k<<<1, 2048>>>(); // expect: not invalid
}
void skips()
{
    int threads = 2048;
    ALWAYS goto launch END;
    threads = 32;
launch:
    k<<<1, threads>>>(); // expect: not valid
}
static int by_macro(bool is_small)
{
    if (is_small)
        return 32;
    RETURN_WIDE;
}
void returned_by_macro(bool is_small)
{
    k<<<1, by_macro(is_small)>>>(); // expect: not valid
}

// A loop that a macro makes.
void macro_loop()
{
    int threads = 512;
    REPEAT(2) {
        threads *= 2;
    }
    k<<<1, threads>>>(); // expect: not valid
}
void launch_in_macro_loop()
{
    FOR_EACH_DEVICE() {
        k<<<1, 2048>>>(); // expect: invalid block-threads; or unknown
    }
}

// Launches and opt-ins within it.
template <int N> static void run() { k<<<1, N>>>(); } // expect: not valid
void read_call() { run<32>(); }
void unread_call() { run<2048>() UNLESS_DRY_RUN; }
__global__ void large() {}
void unread_opt_in()
{
    WITH_LOCK cudaFuncSetAttribute(large, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536) END_LOCK;
    large<<<1, 32, 65536>>>(); // expect: not invalid
}
struct Unread {
    HANDLER(+) = { k<<<1, 2048>>>() }; // expect: not valid
};

// A branch after the one that is taken.
void other_branch()
{
#ifndef WIDE
    k<<<1, 32>>>(); // expect: valid
#else
    k<<<1, 2048>>>(); // expect: skipped
#endif
}
