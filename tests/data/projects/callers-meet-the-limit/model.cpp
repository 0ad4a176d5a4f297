#include "rows.h"
#include <cassert>
void (*saved)(int);

static void relay(int n) { guarded_two_calls_up(n); }

void step(int n, int any, int pairs)
{
    assert(n <= 65535);
    all_callers_guard(n);
    all_callers_guard(8);
    one_caller_does_not(n);
    relay(n);
    address_is_taken(n);
    saved = address_is_taken;
    called_under_an_if(n);
#ifdef LARGE_MODELS
    called_under_an_if(any);
#endif
    doubled_by_its_caller(2 * pairs);
}
