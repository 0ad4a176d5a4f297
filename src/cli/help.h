#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "options/command_table.h"
#include "util/text.h"

#include <stdio.h>

void print_overview(FILE *out);
void print_help(enum command command);
void print_version(void);

/* Adds "text, json, csv". */
void add_format_names(enum command command, struct text *text);

#endif
