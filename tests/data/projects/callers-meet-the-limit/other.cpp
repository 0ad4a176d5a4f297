#include "rows.h"
void other(int n) { one_caller_does_not(n); }
