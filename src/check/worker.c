#include "check/worker.h"

#include "input/definitions.h"
#include "project/source_tree.h"

/* The weight is in tokens, and for all threads together. */
enum { HEAVIEST_CACHE = 3000000, MOST_SYMBOLS = 100000 };

static struct translation *open_linked(void *context, size_t file, unsigned architecture);

static bool describe_source(struct worker *worker, size_t file, struct worker_unit *own,
                            struct error *error)
{
    const struct run *run = worker->run;
    const struct run_file *entry = &run->files.all[file];
    size_t count = run->macros.numbers.count;
    struct name *names = xcalloc(count, sizeof *names);
    *own = (struct worker_unit){.names = {.all = names, .count = count}};
    own->unit.source = (struct unit_source){
        &worker->library,
        &worker->files,
        source_file_of_text(&worker->files, run->macros.prelude.text),
        source_file_offered(&worker->files, entry->offer),
        &own->pool,
        &own->names,
        .lets_sizes_be_empty = run->request->lets_sizes_be_empty,
        .is_header = entry->is_header,
        .may_be_for_host = !entry->flags && has_host_suffix(entry->offer->path),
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
    worker->kept_weight -= kept->weight;
    if (kept->translation)
        translation_close(kept->translation);
    free(kept->translation);
    *kept = worker->kept.all[--worker->kept.count];
}

/* Null if it cannot be read, which its own unit reports. */
static struct translation *translate(struct worker *worker, size_t file, unsigned architecture)
{
    struct worker_unit own;
    struct error fault;
    struct translation *translation = xcalloc(1, sizeof *translation);
    if (describe_source(worker, file, &own, &fault) &&
        translation_open(translation, &own.unit.source, architecture, &fault)) {
        translation_declare(translation, worker->run->index);
    } else {
        translation_close(translation);
        free(translation);
        translation = NULL;
    }
    free_source(&own);
    return translation;
}

static struct translation *open_linked(void *context, size_t file, unsigned architecture)
{
    struct worker *worker = context;
    for (size_t i = 0; i < worker->kept.count; i++) {
        struct kept_translation *kept = &worker->kept.all[i];
        if (kept->file == file && kept->architecture == architecture) {
            kept->used_in = worker->units;
            return kept->translation;
        }
    }
    struct translation *translation = translate(worker, file, architecture);
    /* It has tables as long as the list of all symbols. */
    size_t weight =
        (translation ? translation->tokens.count : 0) + worker->library.symbols.by_text.count;
    PUSH(worker->kept,
         (struct kept_translation){translation, file, weight, worker->units, architecture});
    worker->kept_weight += weight;
    return translation;
}

bool worker_describe_unit(struct worker *worker, size_t file, struct worker_unit *own,
                          struct error *error)
{
    if (!library_is_open(&worker->library)) {
        library_open(&worker->library, LIBRARY_WHOLE);
        worker->files =
            (struct source_files){&worker->library.symbols, &worker->run->offers,
                                  .include_folders = worker->run->request->include_folders};
    }
    worker->modules.files = &worker->files;
    worker->units++;
    return describe_source(worker, file, own, error);
}

bool worker_open_unit(struct worker *worker, size_t file, struct worker_unit *own,
                      struct error *error)
{
    bool is_open = worker_describe_unit(worker, file, own, error) && unit_open(&own->unit, error);
    source_file_trim(&worker->files, own->unit.source.file);
    return is_open;
}

static void forget_oldest(struct worker *worker)
{
    struct kept_translation *oldest = worker->kept.all;
    for (size_t i = 1; i < worker->kept.count; i++)
        oldest = worker->kept.all[i].used_in < oldest->used_in ? &worker->kept.all[i] : oldest;
    forget(worker, oldest);
}

void worker_close_unit(struct worker *worker, struct worker_unit *own)
{
    unit_close(&own->unit);
    free_source(own);
    source_files_trim(&worker->files);
    modules_trim(&worker->modules);
    while (worker->kept_weight > HEAVIEST_CACHE / worker->run->threads)
        forget_oldest(worker);
    /* Each unit has tables as long as the list of all symbols. */
    if (worker->library.symbols.by_text.count > MOST_SYMBOLS)
        worker_free(worker);
}

void worker_free(struct worker *worker)
{
    while (worker->kept.count)
        forget(worker, worker->kept.all);
    free(worker->kept.all);
    range_memory_free(&worker->memory);
    modules_free(&worker->modules);
    source_files_free(&worker->files);
    if (library_is_open(&worker->library))
        library_close(&worker->library);
    *worker = (struct worker){.run = worker->run};
}
