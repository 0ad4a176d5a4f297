/* Places in the source, as SARIF names them. */
#ifndef REPORT_SARIF_LOCATION_H
#define REPORT_SARIF_LOCATION_H

#include "check/site.h"
#include "output/record.h"
#include "report/source_lines.h"

struct sarif_places {
    char *folder; /* the current one, real and with its last slash */
    struct source_lines lines;
};

struct sarif_places sarif_places_open(void);
/* The members of a run that say how its places are to be read. */
void record_place_conventions(struct record *record, const struct sarif_places *places);
/* The physicalLocation of a location. A line of 0 is the whole file. */
void record_place(struct record *record, struct sarif_places *places, struct source_place place);
void sarif_places_free(struct sarif_places *places);

#endif
