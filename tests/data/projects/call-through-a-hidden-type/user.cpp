#include "outer.h"
void frame(Outer *outer, int images) { outer->draw(images); }
