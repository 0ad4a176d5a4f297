/* The instances of a template mostly repeat each other's questions. Those are asked once. */
#ifndef CHECK_ASKED_H
#define CHECK_ASKED_H

#include "check/question.h"

/* Set `is_settled` once the site has all that the answer gives, on any way to the launch. */
struct asked {
    bool is_settled;
    enum answer answer;
};

/* For the limit in hand, these parts of the launch, and the guards that bear on them. */
struct asked *asked_before(const struct launch_check *check, unsigned parts);

#endif
