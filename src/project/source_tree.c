#include "project/source_tree.h"

#include "source/token.h"

#include <fts.h>
#include <sys/stat.h>
#include <unistd.h>

bool has_suffix(const char *path, const char *suffixes)
{
    const char *dot = strrchr(path, '.');
    return dot && is_word_in(dot + 1, suffixes);
}

bool has_header_suffix(const char *path)
{
    return has_suffix(path, "cuh h hh hpp hxx inl inc tpp ipp tcc cuinl");
}

bool has_host_suffix(const char *path)
{
    return has_suffix(path, "c cc cpp cxx C c++");
}

bool has_python_suffix(const char *path)
{
    return has_suffix(path, "py PY");
}

bool has_source_suffix(const char *path)
{
    return has_suffix(path, "cu") || has_host_suffix(path) || has_header_suffix(path);
}

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

/* Links may lead to one folder by countless ways. */
static bool is_new_folder(const FTSENT *entry, struct map *seen)
{
    const uint64_t identity[] = {entry->fts_statp->st_dev, entry->fts_statp->st_ino};
    return map_add_key(seen, identity, sizeof identity);
}

/* A virtual environment holds other projects' Python. A folder's number says that it is in one. */
static void mark_environment(FTSENT *folder)
{
    char *marker = xasprintf("%s/pyvenv.cfg", folder->fts_path);
    folder->fts_number =
        folder->fts_level > FTS_ROOTLEVEL &&
        (folder->fts_parent->fts_number || strcmp(folder->fts_name, "site-packages") == 0 ||
         access(marker, F_OK) == 0);
    free(marker);
}

static bool is_wanted(const FTSENT *entry)
{
    switch (entry->fts_info) {
    case FTS_D:
    case FTS_DP:
    case FTS_DC:
        return false;
    case FTS_DNR:
    case FTS_ERR:
        return true;
    default:
        return entry->fts_level == FTS_ROOTLEVEL ||
               (entry->fts_info != FTS_DEFAULT && *entry->fts_name != '.' &&
                (has_source_suffix(entry->fts_name) ||
                 (has_python_suffix(entry->fts_name) && entry->fts_info != FTS_SLNONE &&
                  !entry->fts_parent->fts_number)));
    }
}

void source_tree_walk(const char *path, struct source_paths *paths)
{
    char *roots[] = {xstrdup(path), NULL};
    struct map seen = {0};
    FTS *tree = strcmp(path, "-") == 0 ? NULL : fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    if (!tree)
        PUSH(*paths, xstrdup(path));
    for (FTSENT *entry; tree && (entry = fts_read(tree));) {
        bool is_hidden = entry->fts_level > FTS_ROOTLEVEL && *entry->fts_name == '.';
        if (entry->fts_info == FTS_D && (is_hidden || !is_new_folder(entry, &seen)))
            fts_set(tree, entry, FTS_SKIP);
        if (entry->fts_info == FTS_D)
            mark_environment(entry);
        if (is_wanted(entry))
            PUSH(*paths, xstrdup(entry->fts_path));
    }
    if (tree)
        fts_close(tree);
    map_free(&seen);
    free(*roots);
}

void source_paths_free(struct source_paths *paths)
{
    for (size_t i = 0; i < paths->count; i++)
        free(paths->all[i]);
    free(paths->all);
}
