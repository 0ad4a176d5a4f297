// A missing header may write a global, though the file has main.
#include "absent.h"
__global__ void k() {}
int threads = 32;
int main()
{
    read_options();
    k<<<1, threads>>>(); // expect: not valid
}
