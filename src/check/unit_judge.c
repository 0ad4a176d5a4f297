#include "check/unit_judge.h"

#include "check/kernel_attributes.h"
#include "check/site_finder.h"
#include "check/visit_judge.h"
#include "flow/foreign_opt_ins.h"
#include "flow/link_listing.h"
#include "flow/roots.h"
#include "flow/trace.h"

static void take_omissions(struct sites *sites, const struct translation *translation)
{
    const struct omissions *omissions = &translation->omissions;
    for (size_t i = 0; i < omissions->read_files.count; i++)
        map_add_key(&sites->read_files, &omissions->read_files.all[i]->identity,
                    sizeof(struct file_identity));
    for (size_t i = 0; i < omissions->launches.count; i++) {
        const struct skipped_launch *launch = &omissions->launches.all[i];
        const struct source_file *file = translation->files->all.all[launch->file];
        if (!is_system_header(file, translation->flags))
            sites_add_skipped(sites, (struct skipped_site){file->path, launch->macro->text,
                                                           launch->line, file->identity,
                                                           .is_included = launch->is_included});
    }
    for (size_t i = 0; i < omissions->headers.count; i++) {
        const char *name = omissions->headers.all[i]->text + 1;
        sites_add_missing_header(sites, name, strcspn(name, "\""));
    }
}

static bool open_file(struct worker *worker, size_t file, struct worker_unit *own,
                      struct unit_result *result)
{
    const struct translation *translation = &own->unit.translation;
    struct error fault;
    if (!worker_open_unit(worker, file, own, &fault)) {
        sites_add_fault(&result->sites, worker->run->files.all[file].offer->path, fault.message.s);
        return false;
    }
    if (!worker->run->index)
        take_omissions(&result->sites, translation);
    result->tokens = translation->tokens.count;
    result->has_launches = next_mark(translation, first_token(translation));
    return true;
}

void survey_file(struct worker *worker, size_t file, struct unit_result *result)
{
    struct worker_unit own;
    if (open_file(worker, file, &own, result)) {
        unit_declare(&own.unit);
        list_links(&own.unit.translation, &result->links);
    }
    worker_close_unit(worker, &own);
}

/* A launch's own visits come before those that a caller repeats. */
static bool judge_visits(struct worker *worker, struct unit *unit, struct site_finder *finder,
                         struct error *error)
{
    enum { MOST_REMEMBERED = 1000 };
    const struct run *run = worker->run;
    const struct entity *root = NULL;
    struct device_code code = {.host = unit};
    struct map asked = {0};
    struct map said = {0};
    bool can_go_on = true;
    sort_attribute_calls(&unit->flow);
    for (int repeated = 0; repeated < 2; repeated++) {
        for (size_t i = 0; i < unit->flow.visits.count && can_go_on; i++) {
            /* Reading a kernel may move the list. */
            struct visit visit = unit->flow.visits.all[i];
            if (visit.is_repeated != repeated)
                continue;
            if (visit.root && visit.root != root) {
                root = visit.root;
                map_free(&said);
                map_free(&finder->by_mark);
                /* A question comes again mostly within one function. */
                if (asked.count > MOST_REMEMBERED)
                    map_free(&asked);
            }
            const struct run_file *file =
                &run->files.all[translation_at(&unit->flow, visit.mark)->number];
            struct launch_check check = {.sites = finder->sites,
                                         .site = site_of_mark(finder, visit.mark),
                                         .source = &unit->source,
                                         .code = &code,
                                         .visit = &visit,
                                         .memory = &worker->memory,
                                         .asked = &asked,
                                         .said = &said,
                                         .is_built_for_several = !run->request->selector.targets &&
                                                                 file->subjects.targets.count > 1 &&
                                                                 file->selector.targets};
            can_go_on = judge_visit(
                &check,
                &(struct judged_on){run->request->resolver, file->selector, &file->subjects},
                error);
            trace_release(visit.trace);
            unit->flow.visits.all[i].trace = NULL;
        }
    }
    device_code_free(&code);
    map_free(&said);
    map_free(&asked);
    return can_go_on;
}

static void judge_unit(struct worker *worker, struct unit *unit, struct unit_result *result)
{
    const struct translation *home = &unit->translation;
    struct site_finder finder = {&result->sites, &unit->flow,
                                 .ignored = worker->run->request->ignored};
    struct error error;
    unit->flow.only_calls = !result->has_launches;
    unit_declare(unit);
    unit_read_functions(unit);
    read_foreign_opt_ins(&unit->flow);
    add_sites(&finder, home);
    if (!judge_visits(worker, unit, &finder, &error))
        result->failure = memcpy(xmalloc(sizeof error), &error, sizeof error);
    call_graph_take(&result->sites.calls, &unit->flow.calls);
    map_free(&finder.by_mark);
}

void judge_file(struct worker *worker, size_t file, struct unit_result *result)
{
    struct worker_unit own;
    if (open_file(worker, file, &own, result) && (result->has_launches || worker->run->index))
        judge_unit(worker, &own.unit, result);
    worker_close_unit(worker, &own);
}
