/* The one pass over a Python file. */
#ifndef CHECK_PYTHON_JUDGE_H
#define CHECK_PYTHON_JUDGE_H

#include "check/unit_judge.h"

void judge_python_file(struct worker *worker, size_t file, struct unit_result *result);

#endif
