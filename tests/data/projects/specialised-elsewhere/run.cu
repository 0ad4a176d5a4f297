#include "threads.h"
__global__ void k() {}
void plain() { k<<<1, threads<float>()>>>(); } // expect: valid
void special() { k<<<1, threads<double>()>>>(); } // expect: invalid block-threads
void out_of_sight() { k<<<1, threads<char>()>>>(); } // expect: conditional
