/* Every target, and on each every kernel, that a launch is to be judged for. */
#ifndef JUDGE_RESOLVER_H
#define JUDGE_RESOLVER_H

#include "device/target.h"
#include "judge/judge.h"

struct targets {
    struct device *all;
    size_t count;
};

struct subjects {
    struct subject *all;
    size_t count;
    struct targets targets; /* with a compiled file, `portable` has become its architectures */
    struct binary binary;
};

/* `list` is joined by commas, or null for the default. The caller frees targets->all. */
bool targets_find(const char *list, const struct target_options *options, struct targets *targets,
                  struct error *error);

/* Reads what those targets would run; with none, or with `portable`, everything. */
bool binary_load_for(const char *path, const struct targets *targets, bool name_kernels,
                     struct binary *binary, struct error *error);

/* `path` and `pattern` may be null, and must outlive the subjects. Close them even on failure. */
bool subjects_open(const char *targets, const char *path, const char *pattern,
                   const struct target_options *options, struct subjects *subjects,
                   struct error *error);
void subjects_close(struct subjects *subjects);

#endif
