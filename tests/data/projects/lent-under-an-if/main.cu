__global__ void k() {}
void keep(void (*)(int));

void maybe_larger(void (*start)(int))
{
    start(32);
#ifdef LARGE
    start(2048);
#endif
}

static void lent(int n) { k<<<1, n>>>(); } // expect: shown block-threads
static void maybe_kept(int n) { k<<<1, n>>>(); } // expect: shown block-threads

void measure()
{
    maybe_larger(lent);
    maybe_kept(32);
#ifdef KEEP
    keep(maybe_kept);
#endif
}
