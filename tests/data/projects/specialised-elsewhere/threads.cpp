#include "threads.h"
template <> int threads<double>() { return 2048; }
