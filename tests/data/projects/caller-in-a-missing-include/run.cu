__global__ void k() {}
static void start(int n) { k<<<1, n>>>(); } // expect: conditional
void run()
{
    start(1);
#include "calls.inc"
}
