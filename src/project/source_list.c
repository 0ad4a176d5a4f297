#include "project/source_list.h"

#include "project/paths.h"
#include "project/source_tree.h"

#include <unistd.h>

static bool add_builds(struct source_list *list, const char *path, const struct built_file *built,
                       struct compile_database *database, struct error *error)
{
    struct map seen = {0};
    const struct compile_flags *flags = NULL;
    for (size_t i = 0; i < built->entries.count; i++) {
        if (!(flags = compile_database_flags(database, built->entries.all[i], error)))
            break;
        if (add_to_set(&seen, flags))
            PUSH(list->checked, (struct source_entry){path, flags});
    }
    map_free(&seen);
    return flags;
}

/* `built` is null for a file that the database lacks. */
static bool add_file(struct source_list *list, const char *path, struct built_file *built,
                     struct compile_database *database, struct error *error)
{
    if (built && built->is_listed)
        return true;
    path = arena_text(&list->arena, path);
    PUSH(list->offered, path);
    if (source_list_excludes(list, path))
        return true;
    if (!built) {
        PUSH(list->checked, (struct source_entry){path, NULL});
        return true;
    }
    built->is_listed = true;
    return add_builds(list, path, built, database, error);
}

static struct built_file *find_built(struct compile_database *database, const char *path)
{
    if (!database->files.count)
        return NULL;
    const char *real = path_real(&database->files.arena, path);
    return map_find(&database->files, real, strlen(real));
}

bool source_list_add(struct source_list *list, const char *path, struct compile_database *database,
                     struct error *error)
{
    struct source_paths paths = {0};
    bool is_added = true;
    source_tree_walk(path, &paths);
    for (size_t i = 0; i < paths.count && is_added; i++)
        is_added =
            add_file(list, paths.all[i], find_built(database, paths.all[i]), database, error);
    source_paths_free(&paths);
    /* The walk passes over hidden folders, and suffixes that only -x makes a source's. */
    return is_added && (!is_folder(path) || source_list_add_built(list, path, database, error));
}

bool source_list_add_built(struct source_list *list, const char *folder,
                           struct compile_database *database, struct error *error)
{
    const char *real = folder ? path_real(&list->arena, folder) : NULL;
    MAP_EACH (entry, &database->files) {
        struct built_file *built = map_value(entry);
        bool is_wanted = !real || (path_below(real, entry->key) && access(entry->key, F_OK) == 0);
        if (is_wanted && !built->is_listed && !source_list_excludes(list, built->path) &&
            !add_file(list, built->path, built, database, error))
            return false;
    }
    return true;
}

bool source_list_excludes(const struct source_list *list, const char *path)
{
    return exclusions_match(&list->exclusions, path);
}

void source_list_free(struct source_list *list)
{
    free(list->checked.all);
    free(list->offered.all);
    exclusions_free(&list->exclusions);
    arena_free(&list->arena);
}
