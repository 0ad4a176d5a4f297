/* The occupancy of a result, as a record and for people. */
#ifndef REPORT_OCCUPANCY_REPORT_H
#define REPORT_OCCUPANCY_REPORT_H

#include "core/occupancy.h"
#include "judge/judge.h"
#include "output/columns.h"
#include "output/record.h"

struct occupancy_report {
    struct occupancy occupancy;
    struct occupancy_step step;
    double fraction;
    double waves, last_wave; /* if has_waves */
    uint32_t limited_by;     /* a bit for each enum resource */
    bool is_known, has_step, has_grid, has_waves;
};

struct occupancy_report occupancy_report_of(const struct result *result);

/* "warps, registers" */
void add_limiters(const struct occupancy_report *report, struct text *text);
void record_occupancy(struct record *record, const struct result *result);
void print_occupancy(const struct result *result);

#define OCCUPANCY_HEADINGS ">blocks/SM|>warps/SM|>occupancy||>waves|limited by"
void occupancy_add_cells(struct columns *columns, const struct result *result);

/* Curves against block size, registers and shared memory. The occupancy must be known. */
void print_occupancy_svg(const struct result *result);

#endif
