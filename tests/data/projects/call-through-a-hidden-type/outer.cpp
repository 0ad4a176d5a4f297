#include "outer.h"
#include "inner.h"
void Outer::draw(int rows) { inner->draw(rows); }
