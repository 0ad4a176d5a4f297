/* The two passes over one file. Each fills a result of its own, so that threads share nothing. */
#ifndef CHECK_UNIT_JUDGE_H
#define CHECK_UNIT_JUDGE_H

#include "check/worker.h"

/* Zero is empty. */
struct unit_result {
    struct sites sites;
    struct link_index links;
    size_t tokens;
    bool has_launches;
    struct error *failure; /* after which nothing more can be judged; or null */
};

/* What the file defines, uses and leaves out. */
void survey_file(struct worker *worker, size_t file, struct unit_result *result);
void judge_file(struct worker *worker, size_t file, struct unit_result *result);

#endif
