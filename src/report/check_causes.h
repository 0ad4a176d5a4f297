/* The entries of check's text: one for each cause, with the launches that it bears on. */
#ifndef REPORT_CHECK_CAUSES_H
#define REPORT_CHECK_CAUSES_H

#include "report/check_report.h"

/* A finding, a condition, or the reason why its launches are unknown. */
struct cause {
    const struct site_finding *finding;
    const struct condition *condition;
    const char *reason;
    VECTOR(const struct site *) sites;
    const struct cause *next; /* a condition of the very same launches, which shares the entry */
    size_t more_cases;        /* of the condition at one launch; or other reasons */
    size_t serial;
};

/* Zero is empty. */
struct causes {
    struct map by_text, members;
    VECTOR(struct cause *) entries; /* what will most likely bite comes first */
};

void list_causes(const struct check_report *report, struct causes *causes);
void causes_free(struct causes *causes);

#endif
