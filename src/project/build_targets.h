/* The GPUs that a compiler's command builds for. */
#ifndef PROJECT_BUILD_TARGETS_H
#define PROJECT_BUILD_TARGETS_H

#include "project/compiler_options.h"

/* As -d takes them, oldest first. It stays empty for `native`, which is the default target. */
bool build_targets_list(const struct settings *settings, struct text *list, struct error *error);

#endif
