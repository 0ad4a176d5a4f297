#include "start.cuh"
void api(int n) { start(n); }
