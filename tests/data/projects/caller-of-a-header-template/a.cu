#include "start.cuh"
void api(int threads);
void large() { api(2048 + 2048); }
