#include "inner.h"
__global__ void k() {}
void Inner::draw(int rows) { k<<<dim3(1, rows), 32>>>(); } // expect: shown grid-dimension
