#include "cli/thread_table.h"
#include "output/terminal.h"
#include "report/probe_report.h"
#include "util/xalloc.h"

#include <stdlib.h>

/* Rows that one launch records; longer tables take more launches, and no more memory. */
enum { WINDOW = 1 << 18 };

struct run {
    struct thread_table threads;
    struct probe probe;
    struct probe_window window;
    struct probe_report report;
};

static bool find_gpu(struct run *run, struct error *error)
{
    struct thread_table *threads = &run->threads;
    wide total = threads->result.verdict.geometry.threads;
    if (total > PROBE_MOST_THREADS)
        return bad_input(error, "%s are too many to probe; the limit is 2^40",
                         counted(total, "thread").s);
    if (threads->device.ordinal >= 0)
        return true;
    struct live_gpu gpu;
    if (live_query(0, &gpu, error) == LIVE_FOUND)
        return bad_input(error, "probe needs a GPU here as its target: add -d 0");
    return false;
}

static bool is_complete(const struct probe_window *window, struct error *error)
{
    return window->reported == window->count ||
           failure(error, "%s reported where %s should have", counted(window->reported, "thread").s,
                   decimal(window->count).s);
}

static bool check(struct run *run, struct error *error)
{
    const struct thread_table *threads = &run->threads;
    const struct geometry *geometry = &threads->result.verdict.geometry;
    struct progress progress = {.activity = "probing"};
    run->probe = (struct probe){
        .ordinal = threads->device.ordinal,
        .grid = geometry->blocks,
        .block = geometry->block,
        .index_type = threads->result.launch.index_type,
    };
    struct probe watched = run->probe;
    watched.progress = progress_update;
    watched.context = &progress;
    run->window.first_rank = (uint64_t)threads->first_rank;
    run->window.count = (uint64_t)smaller(threads->count, WINDOW);
    run->window.records = xcalloc(run->window.count + 1, sizeof *run->window.records);
    bool checked = probe_check(&watched, &run->window, &run->report.tally, error);
    progress_end(&progress);

    struct probe_window culprit = {run->report.tally.first_wrong_rank, 1, &run->report.first_wrong,
                                   0};
    return checked && is_complete(&run->window, error) &&
           (!known(culprit.first_rank) ||
            (probe_record(&run->probe, &culprit, error) && is_complete(&culprit, error)));
}

static bool list_rows(struct run *run, struct error *error)
{
    const struct thread_table *threads = &run->threads;
    struct probe_window *window = &run->window;
    for (wide left = threads->count;;) {
        for (uint64_t i = 0; i < window->count; i++) {
            struct row row = probe_report_row(&run->report, &threads->result.verdict.geometry,
                                              &window->records[i], window->first_rank + i);
            thread_table_put(threads, &row);
        }
        left -= window->count;
        if (left == 0 || ferror(stdout))
            return true;
        window->first_rank += window->count;
        window->count = (uint64_t)smaller(left, WINDOW);
        if (!probe_record(&run->probe, window, error) || !is_complete(window, error))
            return false;
    }
}

static enum status measure(struct run *run, struct error *error)
{
    struct thread_table *threads = &run->threads;
    const struct geometry *geometry = &threads->result.verdict.geometry;
    enum format format = threads->call->output.format;
    if (!check(run, error))
        return error->status;
    thread_table_begin(threads);
    if (!list_rows(run, error))
        return error->status;

    struct text remark = {0};
    bool verified = probe_report_verified(&run->report);
    if (format == FORMAT_TEXT)
        describe_start_order(&run->report, geometry, &remark);
    describe_probe(&run->report, geometry, &remark);
    thread_table_end(threads, &run->report, remark.s);
    if (!verified && format != FORMAT_TEXT && format != FORMAT_JSON && format != FORMAT_DRAW)
        fprintf(stderr, "%s\n", remark.s);
    return verified && threads->result.verdict.valid ? STATUS_OK : STATUS_INVALID;
}

static enum status point_to_map(struct error *error)
{
    if (error->status == STATUS_FAILURE)
        error_prefix(error,
                     "probe needs a GPU ('cudacfg map' computes the same table without one): ");
    return error->status;
}

enum status run_probe(struct invocation *call, struct error *error)
{
    struct run run = {.threads = {.call = call, .measured = true}};
    struct thread_table *threads = &run.threads;
    if (!thread_table_find_target(call, &threads->device, error))
        return point_to_map(error);
    if (threads->device.ordinal < 0 && (call->selector.targets || target_from_environment())) {
        error_set(error, STATUS_BAD_INPUT,
                  "probe runs a real kernel, so its target must be a GPU here (-d 0), not %s; "
                  "'cudacfg map' takes any target",
                  quoted(threads->device.name).s);
        return error->status;
    }
    if (!thread_table_prepare(threads, error) || !thread_table_check_fields(threads, error))
        return error->status;
    if (!threads->result.verdict.runs) {
        thread_table_begin(threads);
        thread_table_end(threads, NULL, "");
        return STATUS_INVALID;
    }
    if (!find_gpu(&run, error))
        return point_to_map(error);
    enum status status = measure(&run, error);
    free(run.window.records);
    return status;
}
