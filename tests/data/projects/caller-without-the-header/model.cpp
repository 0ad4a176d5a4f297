#include <not/here/rows.h>
void step(int n) { clear(n); }
