#include "check/python_judge.h"

#include "check/site_finder.h"
#include "check/visit_judge.h"
#include "python/reader.h"
#include "util/text_file.h"

struct python_judge {
    struct worker *worker;
    const struct run_file *file;
    struct python_reader reader;
    struct site_finder finder;
    struct map codes; /* for each unit of C++ */
    struct map asked, said;
};

static struct device_code *code_of_visit(struct python_judge *judge, const struct visit *visit)
{
    struct device_code *code =
        visit->unit ? map_add(&judge->codes, &visit->unit, sizeof(struct unit *), sizeof *code)
                    : NULL;
    if (code)
        code->host = visit->unit;
    return code;
}

/* A launch's own visits come before those that a caller repeats. */
static void judge_reading(struct python_judge *judge)
{
    const struct flow *flow = &judge->reader.python.flow;
    const struct check_request *request = judge->worker->run->request;
    /* Its kernels are compiled as it runs, so no compiled file has them. */
    struct judged_on on = {request->resolver,
                           {judge->file->selector.targets, .sms = judge->file->selector.sms},
                           &judge->file->subjects};
    struct error unused;
    for (int repeated = 0; repeated < 2; repeated++) {
        for (const struct visit *visit = flow->visits.all;
             visit && visit < flow->visits.all + flow->visits.count; visit++) {
            if (visit->is_repeated != repeated)
                continue;
            struct launch_check check = {
                judge->finder.sites,
                site_of_python_visit(&judge->finder, &judge->worker->files, visit),
                &judge->reader.source,
                code_of_visit(judge, visit),
                visit,
                &judge->worker->memory,
                &judge->asked,
                .said = &judge->said};
            judge_visit(&check, &on, &unused);
        }
    }
    map_free(&judge->asked);
    map_free(&judge->said);
}

static void judge_module(struct python_judge *judge, struct sites *sites)
{
    python_open(&judge->reader);
    do
        judge_reading(judge);
    while (python_read_next(&judge->reader));
    call_graph_take(&sites->calls, &judge->reader.python.flow.calls);
    MAP_EACH (entry, &judge->codes)
        device_code_free(map_value(entry));
    map_free(&judge->codes);
    python_close(&judge->reader);
}

/* Without a library of its own, a file can only launch what it imports. */
static bool may_launch_import(const char *text)
{
    return strstr(text, "import") &&
           (strstr(text, "](") || strstr(text, ".forall") || strstr(text, "), (") ||
            strstr(text, "),(") || strstr(text, "grid") || strstr(text, "block"));
}

/* Of a file that is no text, or too long. False too if it cannot be read at all. */
static bool imports_no_library(const char *path)
{
    enum { OVERLAP = 200 }; /* an import may lie across two pieces */
    struct text_file file;
    struct error error;
    char *text = xcalloc(OVERLAP + TEXT_PIECE + 1, 1);
    char *piece = text + OVERLAP;
    ptrdiff_t got = text_file_open(&file, path, &error) ? 1 : -1;
    bool imports = false;
    while (got > 0 && !imports && (got = text_file_read(&file, piece, TEXT_PIECE, &error)) > 0) {
        piece[got] = '\0';
        for (const char *at = text; at < piece + got; at += strlen(at) + 1)
            imports |= libraries_imported(at) != 0;
        memmove(text, text + got, OVERLAP);
    }
    text_file_close(&file);
    free(text);
    return got == 0;
}

/* Null if it is passed over, or has a fault. */
static const struct module *module_to_read(struct worker *worker, struct source_file *file,
                                           struct sites *sites)
{
    struct error error;
    const struct offer *offer = file->offer;
    char *text = offer->text    ? xstrdup(offer->text)
                 : offer->error ? NULL
                                : read_source_text(file->path, &error);
    if (!text && (offer->error || !imports_no_library(file->path)))
        sites_add_fault(sites, file->path, (offer->error ? offer->error : &error)->message.s);
    if (!text)
        return NULL;
    if (!libraries_imported(text) && !may_launch_import(text)) {
        free(text);
        return NULL;
    }
    const struct module *module = module_of_text(&worker->modules, file, text, false);
    if (!module->libraries && (!(module->fault.why || module->outline.candidates.count) ||
                               !imports_gpu_code(&worker->modules, module)))
        return NULL;
    if (module->fault.why) {
        error_set(&error, STATUS_BAD_INPUT, "line %u, column %u: %s", module->fault.place->line,
                  module->fault.place->column, module->fault.why);
        sites_add_fault(sites, file->path, error.message.s);
    }
    return module->fault.why ? NULL : module;
}

void judge_python_file(struct worker *worker, size_t file, struct unit_result *result)
{
    struct worker_unit own;
    struct error error;
    bool is_described = worker_describe_unit(worker, file, &own, &error);
    const struct module *module =
        is_described ? module_to_read(worker, own.unit.source.file, &result->sites) : NULL;
    struct python_judge judge = {
        worker,
        &worker->run->files.all[file],
        {own.unit.source, &worker->modules, .module = module},
        .finder = {&result->sites, .ignored = worker->run->request->ignored}};
    if (!is_described)
        sites_add_fault(&result->sites, judge.file->offer->path, error.message.s);
    if (module)
        judge_module(&judge, &result->sites);
    worker_close_unit(worker, &own);
}
