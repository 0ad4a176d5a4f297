/* Takes the place of live.c and probe.c in a build without the CUDA toolkit. */
#include "device/live.h"
#include "device/probe.h"

static const char reason[] = "this cudacfg was built without CUDA";

enum live_result live_query(int ordinal, struct live_gpu *gpu, struct error *error)
{
    (void)ordinal;
    (void)gpu;
    error_set(error, STATUS_FAILURE, "%s", reason);
    return LIVE_ABSENT;
}

bool probe_check(const struct probe *probe, struct probe_window *window, struct probe_tally *tally,
                 struct error *error)
{
    (void)tally;
    return probe_record(probe, window, error);
}

bool probe_record(const struct probe *probe, struct probe_window *window, struct error *error)
{
    (void)probe;
    (void)window;
    return failure(error, "%s", reason);
}

uint64_t probe_largest_cluster(int ordinal)
{
    (void)ordinal;
    return 0;
}
