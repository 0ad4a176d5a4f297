#include "plan.h"
const int lanes = 32;
namespace solver {
const int Plan::depth = 2;
Plan::Plan(int side) : side(side) {}
int Plan::threads() const { return side * side; }
}
void run()
{
    Tile tile = {64, 32};
    start_tile(&tile);
}
