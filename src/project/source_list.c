#include "project/source_list.h"

#include "project/source_tree.h"

void source_list_add(struct source_list *list, const char *path)
{
    struct source_paths paths = {0};
    source_tree_walk(path, &paths);
    for (size_t i = 0; i < paths.count; i++) {
        const char *own = arena_text(&list->arena, paths.all[i]);
        PUSH(list->checked, (struct source_entry){own, NULL});
        PUSH(list->offered, own);
    }
    source_paths_free(&paths);
}

bool source_list_excludes(const struct source_list *list, const char *path)
{
    (void)list;
    (void)path;
    return false;
}

void source_list_free(struct source_list *list)
{
    free(list->checked.all);
    free(list->offered.all);
    arena_free(&list->arena);
}
