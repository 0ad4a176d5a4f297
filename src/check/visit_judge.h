/* From a visit of a launch to what its site reports. */
#ifndef CHECK_VISIT_JUDGE_H
#define CHECK_VISIT_JUDGE_H

#include "check/launch_check.h"
#include "judge/resolver.h"

/* Set what stands before the check's subject. False if a target or a compiled file is at fault. */
bool judge_visit(struct launch_check *check, struct resolver *resolver,
                 const struct selector *selector, struct error *error);

#endif
