/* From the options of check to the sites of its launches. */
#ifndef CLI_CHECK_READING_H
#define CLI_CHECK_READING_H

#include "cli/invocation.h"
#include "report/check_report.h"

/* Fills the sites, with what is shown of them, and the report. Free both even if this fails. */
bool read_check(struct invocation *call, struct sites *sites, struct check_report *report,
                struct error *error);

#endif
