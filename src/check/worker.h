/* What one thread keeps from file to file. Nothing in it may change an answer. */
#ifndef CHECK_WORKER_H
#define CHECK_WORKER_H

#include "check/checker.h"
#include "flow/unit.h"
#include "judge/range_memory.h"
#include "python/modules.h"

/* A file as it is compiled once. */
struct run_file {
    const struct offer *offer;
    const struct compile_flags *flags; /* or null */
    struct selector selector;
    struct subjects subjects; /* without a compiled file */
    bool is_header, is_python;
};

/* What the threads share, and only read. */
struct run {
    const struct check_request *request;
    struct given_macros macros;
    struct offers offers;
    VECTOR(struct run_file) files;
    const struct link_index *index; /* null until it is whole, and for a single file */
    size_t threads;
};

struct kept_translation {
    struct translation *translation; /* null if it cannot be read */
    size_t file, weight;
    size_t used_in; /* the latest unit */
    unsigned architecture;
};

/* Set `run`; the rest starts as zero. It must not move. */
struct worker {
    const struct run *run;
    struct library library;
    struct source_files files;
    struct modules modules;
    struct range_memory memory;
    VECTOR(struct kept_translation) kept;
    size_t kept_weight, units;
};

/* A unit with the numbers of -D. It must not move. */
struct worker_unit {
    struct unit unit;
    struct formulas pool;
    struct names names;
};

/* Sets only the unit's source. Close it even on failure. */
bool worker_describe_unit(struct worker *worker, size_t file, struct worker_unit *own,
                          struct error *error);
/* The same, and preprocesses it. */
bool worker_open_unit(struct worker *worker, size_t file, struct worker_unit *own,
                      struct error *error);
void worker_close_unit(struct worker *worker, struct worker_unit *own);
void worker_free(struct worker *worker);

#endif
