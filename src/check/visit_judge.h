/* From a visit of a launch to what its site reports. */
#ifndef CHECK_VISIT_JUDGE_H
#define CHECK_VISIT_JUDGE_H

#include "check/inquiry.h"
#include "judge/resolver.h"

/* Set the inquiry's sites, site, files, reader and visit. False if a target or file is at fault. */
bool judge_visit(struct inquiry *inquiry, struct resolver *resolver,
                 const struct selector *selector, struct error *error);

#endif
