/* From the options of check to the sites of its launches. */
#ifndef CLI_CHECK_READING_H
#define CLI_CHECK_READING_H

#include "cli/invocation.h"
#include "report/check_report.h"

/* The report has its sources. Fills the rest of it, and the sites. Free those even if this fails.
 */
bool read_check(struct invocation *call, struct sites *sites, struct check_report *report,
                struct error *error);

#endif
