#include "cli/config_values.h"

#include "check/macro_options.h"
#include "cli/jobs.h"
#include "parse/launch_options.h"
#include "parse/parse.h"

#include <errno.h>
#include <unistd.h>

/* What is no number, shape or range may still be a macro. */
static bool check_definition(const char *text, struct name *all, struct names *names,
                             struct error *error)
{
    if (parse_definition(text, names, &all[names->count], error)) {
        names->count++;
        return true;
    }
    return is_macro_definition(text) || failed_at(error, "-D ");
}

static bool check_value(const struct argument *argument, struct resolver *resolver,
                        struct error *error)
{
    struct launch_options given = {.launch = launch_empty()};
    struct targets targets = {0};
    const char *text = argument->text;
    bool is_good = true;
    switch (argument->option) {
    case OPTION_DEVICE:
        is_good = resolve_targets(resolver, text, 0, &targets, error);
        free(targets.all);
        return is_good;
    case OPTION_UNDEFINE:
        return check_undefined_name(text, error);
    case OPTION_JOBS:
        return read_threads(text, &(size_t){0}, error);
    case OPTION_IGNORE:
        is_good = parse_ignored(text, true, &given.launch.ignored, error);
        break;
    case OPTION_SMS:
        is_good = launch_options_set(&given, OPTION_SMS, text, NULL, error);
        break;
    case OPTION_BASELINE:
    case OPTION_BINARY:
        is_good =
            access(text, R_OK) == 0 || bad_input(error, "%s: %s", quoted(text).s, strerror(errno));
        break;
    default:
        break;
    }
    return is_good || failed_at(error, "--%s ", options[argument->option].name);
}

bool config_values_check(const struct arguments *arguments, struct resolver *resolver,
                         struct error *error)
{
    struct name *all = xcalloc(arguments->count, sizeof *all);
    struct names names = {.all = all};
    bool are_good = true;
    for (size_t i = 0; i < arguments->count && are_good; i++) {
        const struct argument *at = &arguments->all[i];
        bool is_good = at->option == OPTION_DEFINE ? check_definition(at->text, all, &names, error)
                                                   : !at->line || check_value(at, resolver, error);
        are_good = is_good || !at->line || argument_failed(arguments, at, error);
    }
    free(all);
    return are_good;
}
