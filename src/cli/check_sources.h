/* From the arguments of check to the files that it reads. */
#ifndef CLI_CHECK_SOURCES_H
#define CLI_CHECK_SOURCES_H

#include "cli/arguments.h"
#include "project/source_list.h"

/* Free the list even if this fails. */
bool list_check_sources(const struct arguments *arguments, struct source_list *list,
                        struct error *error);

#endif
