/* .cudacfg: options for check that a project keeps with its source. */
#ifndef CLI_CONFIG_FILE_H
#define CLI_CONFIG_FILE_H

#include "cli/arguments.h"

/*
 * Puts the options of the nearest file, if there is one, before those of the command line, without
 * those that it overrides. Their paths are made to start from the current folder.
 */
bool config_file_apply(struct arguments *arguments, struct error *error);

#endif
