/* Judges one visit of a launch, on each of its targets. */
#ifndef CHECK_VISIT_JUDGE_H
#define CHECK_VISIT_JUDGE_H

#include "check/launch_check.h"
#include "judge/resolver.h"

struct judged_on {
    struct resolver *resolver; /* which is changed only where there is a compiled file */
    struct selector selector;
    const struct subjects *plain; /* the targets, without that file */
};

/* Before threads judge: resolves what `portable` may stand for. */
void resolve_judged_architectures(struct resolver *resolver);
/* `check` has what stands before its tally. False if the compiled file cannot be read. */
bool judge_visit(const struct launch_check *check, const struct judged_on *on, struct error *error);

#endif
