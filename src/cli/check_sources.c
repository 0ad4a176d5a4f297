#include "cli/check_sources.h"

#include "output/terminal.h"
#include "project/paths.h"

static bool take_exclusions(const struct arguments *arguments, struct exclusions *exclusions,
                            struct error *error)
{
    for (const struct argument *at = arguments->all; at < arguments->all + arguments->count; at++)
        if (at->option == OPTION_EXCLUDE &&
            !exclusions_add(exclusions, at->text, at->line ? arguments->config_folder : "", error))
            return argument_failed(arguments, at, error);
    size_t place = 0;
    for (const char *path; (path = arguments_next(arguments, OPERAND, &place));)
        exclusions_add_top(exclusions, path);
    return true;
}

static bool open_database(const struct arguments *arguments, struct compile_database *database,
                          struct error *error)
{
    size_t place = 0;
    const char *path = arguments_next(arguments, OPTION_DATABASE, &place);
    if (path && path != arguments->last[OPTION_DATABASE])
        return bad_input(error, "-p is given twice; check reads one database");
    return !path || compile_database_open(database, path, error) ||
           argument_failed(arguments, &arguments->all[place - 1], error);
}

static bool add_files(const struct arguments *arguments, struct source_list *list,
                      struct compile_database *database, struct error *error)
{
    if (!arguments->last[OPERAND])
        return source_list_add_built(list, NULL, database, error);
    size_t place = 0;
    for (const char *path; (path = arguments_next(arguments, OPERAND, &place));) {
        if (source_list_excludes(list, path))
            put_notice("%s is left out by --exclude", path);
        if (!source_list_add(list, path, database, error))
            return false;
    }
    return true;
}

bool list_check_sources(const struct arguments *arguments, struct source_list *list,
                        struct error *error)
{
    const char *const *last = arguments->last;
    const char *here = NULL;
    if (!last[OPERAND] && !last[OPTION_DATABASE])
        return bad_input(error, "check needs a file or a folder, as in: cudacfg check src/");
    if ((last[OPTION_DATABASE] || last[OPTION_EXCLUDE]) &&
        !(here = path_of_current_folder(&list->arena, error)))
        return false;
    list->exclusions.current_folder = here;
    struct compile_database database = {.store = {.current_folder = here,
                                                  .has_targets = last[OPTION_DEVICE],
                                                  .arena = &list->arena}};
    bool is_listed = take_exclusions(arguments, &list->exclusions, error) &&
                     open_database(arguments, &database, error) &&
                     add_files(arguments, list, &database, error);
    compile_database_free(&database);
    if (is_listed && !list->checked.count && last[OPTION_EXCLUDE])
        put_notice("--exclude leaves no file to check");
    return is_listed;
}
