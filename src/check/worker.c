#include "check/worker.h"

#include "input/definitions.h"

/* The tokens are for all threads together. */
enum { MOST_KEPT_TOKENS = 3000000, MOST_SYMBOLS = 300000 };

struct kept_translation {
    struct translation *translation; /* null if it is not in memory */
    size_t used_in;                  /* the latest unit */
    bool is_unreadable;
};

static struct translation *open_linked(void *context, size_t file, unsigned architecture);

static bool describe_source(struct worker *worker, size_t file, struct worker_unit *own,
                            struct error *error)
{
    const struct run *run = worker->run;
    const struct run_file *entry = &run->files.all[file];
    size_t count = run->macros.numbers.count;
    struct name *names = xcalloc(count, sizeof *names);
    *own = (struct worker_unit){.names = {.all = names, .count = count}};
    own->unit.source =
        (struct unit_source){&worker->library,
                             &worker->files,
                             source_file_of_text(&worker->files, run->macros.prelude.text),
                             source_file_offered(&worker->files, entry->offer),
                             &own->pool,
                             &own->names,
                             .lets_sizes_be_empty = run->request->lets_sizes_be_empty,
                             .is_header = entry->is_header,
                             .flags = entry->flags,
                             .linker = {run->index, open_linked, worker},
                             .number = file};
    return definitions_read(run->macros.numbers.all, count, &own->pool, NULL, names, error);
}

static void free_source(struct worker_unit *own)
{
    formulas_free(&own->pool);
    free((void *)own->names.all);
}

static void forget(struct worker *worker, struct kept_translation *kept)
{
    if (!kept->translation)
        return;
    worker->kept_tokens -= kept->translation->tokens.count;
    translation_close(kept->translation);
    free(kept->translation);
    kept->translation = NULL;
}

static struct translation *open_linked(void *context, size_t file, unsigned architecture)
{
    struct worker *worker = context;
    const size_t key[] = {file, architecture};
    struct kept_translation *kept = map_add(&worker->translations, key, sizeof key, sizeof *kept);
    kept->used_in = worker->units;
    if (kept->translation || kept->is_unreadable)
        return kept->translation;
    struct worker_unit own;
    struct error reported_elsewhere;
    kept->translation = xcalloc(1, sizeof *kept->translation);
    kept->is_unreadable =
        !describe_source(worker, file, &own, &reported_elsewhere) ||
        !translation_open(kept->translation, &own.unit.source, architecture, &reported_elsewhere);
    worker->kept_tokens += kept->translation->tokens.count;
    if (kept->is_unreadable)
        forget(worker, kept);
    else
        translation_declare(kept->translation, worker->run->index);
    free_source(&own);
    return kept->translation;
}

bool worker_open_unit(struct worker *worker, size_t file, struct worker_unit *own,
                      struct error *error)
{
    if (!library_is_open(&worker->library)) {
        library_open(&worker->library, LIBRARY_WHOLE);
        worker->files =
            (struct source_files){&worker->library.symbols, &worker->run->offers,
                                  .include_folders = worker->run->request->include_folders};
    }
    worker->units++;
    bool is_open = describe_source(worker, file, own, error) && unit_open(&own->unit, error);
    source_file_trim(&worker->files, own->unit.source.file);
    return is_open;
}

static void forget_oldest(struct worker *worker)
{
    struct kept_translation *oldest = NULL;
    MAP_EACH (entry, &worker->translations) {
        struct kept_translation *kept = map_value(entry);
        if (kept->translation && (!oldest || kept->used_in < oldest->used_in))
            oldest = kept;
    }
    if (oldest)
        forget(worker, oldest);
}

void worker_close_unit(struct worker *worker, struct worker_unit *own)
{
    unit_close(&own->unit);
    free_source(own);
    source_files_trim(&worker->files);
    while (worker->kept_tokens > MOST_KEPT_TOKENS / worker->run->threads)
        forget_oldest(worker);
    /* Each unit has tables as long as the list of all symbols. */
    if (worker->library.symbols.by_text.count > MOST_SYMBOLS)
        worker_free(worker);
}

void worker_free(struct worker *worker)
{
    MAP_EACH (entry, &worker->translations)
        forget(worker, map_value(entry));
    map_free(&worker->translations);
    range_memory_free(&worker->memory);
    source_files_free(&worker->files);
    if (library_is_open(&worker->library))
        library_close(&worker->library);
    *worker = (struct worker){.run = worker->run};
}
