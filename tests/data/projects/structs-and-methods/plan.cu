#include "plan.h"
__global__ void k() {}

void start_tile(const Tile *tile) { k<<<1, dim3(tile->x, tile->y)>>>(); } // expect: invalid block-threads
void fits() { k<<<1, solver::Plan(32).threads()>>>(); } // expect: valid
void does_not() { k<<<1, solver::Plan(33).threads()>>>(); } // expect: invalid block-threads
void constants() { k<<<1, dim3(lanes, 16, solver::Plan::depth)>>>(); } // expect: valid
void too_many() { k<<<1, dim3(lanes, 17, solver::Plan::depth)>>>(); } // expect: invalid block-threads
