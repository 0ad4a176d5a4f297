#include "cli/check_sources.h"

bool list_check_sources(const struct arguments *arguments, struct source_list *list,
                        struct error *error)
{
    size_t place = 0;
    for (const char *path; (path = arguments_next(arguments, OPERAND, &place));)
        source_list_add(list, path);
    return arguments->last[OPERAND] ||
           bad_input(error, "check needs a file or a folder, as in: cudacfg check src/");
}
