/* The entries that a project has accepted, and the file that holds them. */
#ifndef CHECK_BASELINE_H
#define CHECK_BASELINE_H

#include "check/entry_list.h"

/* Zero is empty. */
struct baseline {
    const char *name;    /* as it was given */
    char *path, *folder; /* real; the latter ends in a slash */
    entry_list saved;    /* their files are real paths */
    struct map files;    /* from a path to its real path */
};

/* Free the baseline even if one of these two fails. The second only looks at what is there. */
bool baseline_read(struct baseline *baseline, const char *name, struct error *error);
bool baseline_prepare_to_write(struct baseline *baseline, const char *name, struct error *error);
bool baseline_write(struct baseline *baseline, const entry_list *entries, struct error *error);
/* Its real path, which lasts as long as the baseline. */
const char *baseline_file(struct baseline *baseline, const char *path);
void baseline_free(struct baseline *baseline);

#endif
