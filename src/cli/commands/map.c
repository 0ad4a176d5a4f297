#include "cli/thread_table.h"

#include <stdio.h>

enum status run_map(struct invocation *call, struct error *error)
{
    struct thread_table threads = {.call = call};
    if (!thread_table_find_target(call, &threads.device, error) ||
        !thread_table_prepare(&threads, error) || !thread_table_check_fields(&threads, error))
        return error->status;

    thread_table_begin(&threads);
    for (wide i = 0; i < threads.count && !ferror(stdout); i++) {
        struct thread_place place =
            place_at_rank(&threads.result.verdict.geometry, threads.first_rank + i);
        struct row row = row_of_place(&place);
        thread_table_put(&threads, &row);
    }
    thread_table_end(&threads, NULL, "Computed on the host; 'cudacfg probe' measures it on a GPU.");
    return threads.result.verdict.valid ? STATUS_OK : STATUS_INVALID;
}
