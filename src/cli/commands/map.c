#include "cli/thread_table.h"

#include <stdio.h>

enum status run_map(struct request *request, struct error *error)
{
    struct listing listing = {.request = request};
    if (!listing_find_target(request, &listing.device, error) ||
        !listing_prepare(&listing, error) || !listing_check_fields(&listing, NULL, error))
        return error->status;

    listing_begin(&listing);
    for (wide i = 0; i < listing.count && !ferror(stdout); i++) {
        struct thread_place place =
            place_at_rank(&listing.result.verdict.geometry, listing.first_rank + i);
        struct row row = row_of_place(&place);
        listing_put(&listing, &row);
    }
    listing_end(&listing, NULL, "Computed on the host; 'cudacfg probe' measures it on a GPU.");
    return listing.result.verdict.valid ? STATUS_OK : STATUS_INVALID;
}
