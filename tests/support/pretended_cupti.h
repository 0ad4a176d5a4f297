#ifndef TESTS_SUPPORT_PRETENDED_CUPTI_H
#define TESTS_SUPPORT_PRETENDED_CUPTI_H

#include <stdbool.h>

struct pretended_launch {
    char route; /* d: the driver alone; r: the runtime alone; b: both */
    unsigned height, threads, smem;
    int result;
};

void pretend_start(void);
int pretend_launch(struct pretended_launch launch);

#endif
