#include "scale.h"
void run()
{
    scale<2>(32768);
    bounded<128><<<1, 128>>>(); // expect: valid
    bounded<128><<<1, 129>>>(); // expect: invalid launch-bounds
}
