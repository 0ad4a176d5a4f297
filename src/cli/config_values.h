/* The values in .cudacfg are tried one by one, so that a fault is told with its line. */
#ifndef CLI_CONFIG_VALUES_H
#define CLI_CONFIG_VALUES_H

#include "cli/arguments.h"
#include "judge/resolver.h"

bool config_values_check(const struct arguments *arguments, struct resolver *resolver,
                         struct error *error);

#endif
