/* Points that break a launch, but that its program hardly meets on the targets. */
#ifndef CHECK_UNLIKELY_POINTS_H
#define CHECK_UNLIKELY_POINTS_H

#include "check/question.h"

/* Whether it is no size of the data that breaks it there. */
bool question_is_unlikely(const struct launch_check *check, const struct question *question);

#endif
