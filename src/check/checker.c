#include "check/checker.h"

#include "check/python_judge.h"
#include "check/restating.h"
#include "check/shown.h"
#include "check/site_merge.h"
#include "check/site_order.h"
#include "check/unit_judge.h"
#include "check/visit_judge.h"
#include "project/source_tree.h"
#include "util/parallel.h"

#include <errno.h>

struct task {
    size_t file;
    size_t tokens;
    struct unit_result *result;
};

struct checker {
    struct run run;
    struct worker *workers;
    struct sites *sites;
    struct link_index index;
    VECTOR(struct task) tasks;
    void (*pass)(struct worker *worker, size_t file, struct unit_result *result);
    size_t *tokens;     /* of each file that has been surveyed */
    bool *is_wanted;    /* each file that has a launch, or may lead to one */
    size_t done, total; /* of the progress */
    struct error *failure;
};

/* A compiled file is read as its kernels are met, so only its name is looked at here. */
static bool choose_targets(const struct check_request *request, struct run_file *file,
                           struct error *error)
{
    file->selector = request->selector;
    if (!file->selector.targets && file->flags)
        file->selector.targets = file->flags->targets;
    const struct subjects *subjects = resolve_subjects(
        request->resolver,
        &(struct selector){.targets = file->selector.targets, .sms = file->selector.sms}, error);
    if (!subjects)
        return failed_at(error, "%s: ", file->offer->path);
    file->subjects = *subjects;
    return true;
}

static bool list_files(struct checker *checker, struct error *error)
{
    struct run *run = &checker->run;
    const struct source_list *sources = run->request->sources;
    struct map listed = {0};
    bool is_listed = true;
    for (size_t i = 0; i < sources->checked.count && is_listed; i++) {
        const struct source_entry *entry = &sources->checked.all[i];
        struct run_file file = {offers_add(&run->offers, entry->path), entry->flags,
                                .is_header = has_header_suffix(entry->path),
                                .is_python = has_python_suffix(entry->path)};
        if (!file.offer) {
            sites_add_fault(checker->sites, entry->path, strerror(errno));
        } else if (map_add_key(&listed, (const void *[]){file.offer, file.flags},
                               2 * sizeof(void *))) {
            is_listed = choose_targets(run->request, &file, error);
            PUSH(run->files, file);
        }
    }
    checker->sites->files = run->offers.by_identity.count + checker->sites->faults.count;
    for (size_t i = 0; i < sources->offered.count; i++)
        offers_add(&run->offers, sources->offered.all[i]);
    map_free(&listed);
    return is_listed;
}

static void begin_task(void *context, size_t number)
{
    struct checker *checker = context;
    const struct check_request *request = checker->run.request;
    if (request->progress)
        request->progress(request->context, checker->done++, checker->total,
                          checker->run.files.all[checker->tasks.all[number].file].offer->path);
}

static void do_task(void *context, size_t number, size_t thread)
{
    struct checker *checker = context;
    struct task *task = &checker->tasks.all[number];
    task->result = xcalloc(1, sizeof *task->result);
    (checker->run.files.all[task->file].is_python ? judge_python_file : checker->pass)(
        &checker->workers[thread], task->file, task->result);
}

static bool is_included(const struct checker *checker, size_t file)
{
    const struct run_file *own = &checker->run.files.all[file];
    return own->is_header && map_find(&checker->sites->read_files, &own->offer->identity,
                                      sizeof own->offer->identity);
}

static void gather_task(void *context, size_t number)
{
    struct checker *checker = context;
    const struct task *task = &checker->tasks.all[number];
    struct unit_result *result = task->result;
    bool is_survey = checker->pass == survey_file;
    bool counts = !is_survey || !is_included(checker, task->file);
    if (is_survey && counts) {
        checker->tokens[task->file] = result->tokens;
        checker->is_wanted[task->file] = result->has_launches;
        link_index_take(&checker->index, &result->links);
    }
    if (counts)
        sites_merge(checker->sites, &result->sites);
    if (checker->failure)
        free(result->failure);
    else
        checker->failure = result->failure;
    link_index_free(&result->links);
    sites_free(&result->sites);
    free(result);
}

static void run_pass(struct checker *checker)
{
    run_tasks(&(struct tasks){checker->tasks.count, do_task, begin_task, gather_task, checker},
              checker->run.threads);
    checker->tasks.count = 0;
}

/* Headers come last, and only those that no file has included with its own macros. */
static void survey(struct checker *checker)
{
    const struct run *run = &checker->run;
    checker->pass = survey_file;
    for (int headers = 0; headers < 2; headers++) {
        for (size_t i = 0; i < run->files.count; i++)
            if (run->files.all[i].is_header == headers && !run->files.all[i].is_python &&
                !is_included(checker, i))
                PUSH(checker->tasks, (struct task){.file = i});
        run_pass(checker);
    }
    link_index_finish(&checker->index, checker->is_wanted);
    checker->run.index = &checker->index;
}

/* So that no thread is left alone with a long file at the end. */
static int by_length(const void *left, const void *right)
{
    const struct task *a = left;
    const struct task *b = right;
    if (a->tokens != b->tokens)
        return a->tokens > b->tokens ? -1 : 1;
    return (a->file > b->file) - (a->file < b->file);
}

static void judge(struct checker *checker)
{
    struct run *run = &checker->run;
    checker->pass = judge_file;
    for (size_t i = 0; i < run->files.count; i++)
        if (checker->is_wanted[i] || !run->index || run->files.all[i].is_python)
            PUSH(checker->tasks, (struct task){i, .tokens = checker->tokens[i]});
    if (checker->tasks.count)
        qsort(checker->tasks.all, checker->tasks.count, sizeof *checker->tasks.all, by_length);
    /* The second half of the progress. */
    checker->done = checker->tasks.count;
    checker->total = 2 * checker->tasks.count;
    run->threads = run->request->selector.binary ? 1 : run->threads;
    resolve_judged_architectures(run->request->resolver);
    run_pass(checker);
}

static void read_files(struct checker *checker)
{
    struct run *run = &checker->run;
    size_t threads = run->threads =
        (size_t)larger(smaller(run->request->threads, run->files.count), 1);
    checker->workers = xcalloc(threads, sizeof *checker->workers);
    checker->tokens = xcalloc(run->files.count, sizeof *checker->tokens);
    checker->is_wanted = xcalloc(run->files.count, sizeof *checker->is_wanted);
    checker->total = 2 * run->files.count;
    for (size_t i = 0; i < threads; i++)
        checker->workers[i].run = run;
    size_t cxx_files = 0;
    for (size_t i = 0; i < run->files.count; i++)
        cxx_files += !run->files.all[i].is_python;
    if (cxx_files > 1)
        survey(checker);
    judge(checker);
    for (size_t i = 0; i < threads; i++)
        worker_free(&checker->workers[i]);
    free(checker->workers);
    free(checker->tokens);
    free(checker->is_wanted);
    free(checker->tasks.all);
    link_index_free(&checker->index);
}

static bool is_excluded(const void *sources, const char *path)
{
    return source_list_excludes(sources, path);
}

bool check_sources(const struct check_request *request, struct sites *sites, struct error *error)
{
    struct checker checker = {.run.request = request, .sites = sites};
    bool is_read = read_macro_options(request->macros, &checker.run.macros, error) &&
                   list_files(&checker, error);
    if (is_read)
        read_files(&checker);
    if (checker.failure) {
        *error = *checker.failure;
        is_read = false;
    }
    sites_finish(sites, is_excluded, request->sources);
    for (size_t i = 0; i < sites->all.count; i++) {
        settle_with_callers(sites, sites->all.all[i]);
        quieten_conditions(sites->all.all[i]);
    }
    free(checker.failure);
    free(checker.run.files.all);
    offers_free(&checker.run.offers);
    given_macros_free(&checker.run.macros);
    return is_read;
}
