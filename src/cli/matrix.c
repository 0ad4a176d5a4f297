#include "cli/matrix.h"

#include "judge/resolver.h"
#include "report/result_text.h"

#include <stdlib.h>

struct cases {
    struct request *request;
    const struct view *view;
    struct subjects subjects;
    size_t blocks, count, valid_count;
    uint32_t unchecked;
    bool valid;
};

/* A library has too many results to keep, and judging one again costs less than printing it. */
static bool judge(const struct cases *cases, size_t i, struct result *result, struct error *error)
{
    struct launch launch = cases->request->settings.launch;
    if (cases->request->block_count)
        launch.block = cases->request->blocks[i % cases->blocks];
    return result_reach(&launch, &cases->subjects.all[i / cases->blocks], result, error);
}

static const struct result *judged(const struct cases *cases, size_t i, struct result *result)
{
    struct error answered_before;
    judge(cases, i, result, &answered_before);
    return result;
}

/* Nothing is printed until every case has an answer. */
static bool survey(struct cases *cases, struct error *error)
{
    cases->valid = true;
    for (size_t i = 0, valid_before = 0; i < cases->count; i++) {
        struct result result;
        if (!judge(cases, i, &result, error))
            return false;
        cases->valid_count += result.verdict.valid;
        cases->unchecked |= result.verdict.unchecked;
        if ((i + 1) % cases->blocks)
            continue;
        size_t valid_here = cases->valid_count - valid_before;
        cases->valid &= cases->view->is_sweep ? valid_here > 0 : valid_here == cases->blocks;
        valid_before = cases->valid_count;
    }
    return true;
}

static bool check_output(const struct cases *cases, struct error *error)
{
    const struct records *output = &cases->request->output;
    enum format format = output->format;
    if (cases->count > 1 && (format == FORMAT_SH || format == FORMAT_CUDA || format == FORMAT_SVG))
        return bad_input(
            error,
            "--format %s shows one result, and there are %zu; name one block, target and kernel",
            format_names[format], cases->count);
    if (!request_option(cases->request, OPTION_GET))
        return true;
    struct result result;
    return records_check(output, cases->view->record(judged(cases, 0, &result)), error);
}

static void print_faults(const struct cases *cases, FILE *out)
{
    struct result result;
    if (cases->count == 1)
        print_findings(out, judged(cases, 0, &result), false);
    /* A sweep that fails does so at its smallest block too. */
    else if (!cases->view->is_sweep || !cases->valid)
        for (size_t i = 0; i < cases->count; i += cases->view->is_sweep ? cases->blocks : 1)
            print_faults_of_one(out, judged(cases, i, &result));
}

static void add_row(const struct cases *cases, struct columns *table, const struct result *result)
{
    const struct subject *subject = &result->subject;
    const struct verdict *verdict = &result->verdict;
    if (cases->subjects.targets.count > 1)
        columns_add(table, subject->device->name);
    if (subject->kernel)
        columns_add(table, subject->arch ? arch_name(*subject->arch).s : "none");
    columns_add(table, shape_text(verdict->geometry.block).s);
    cases->view->add_cells(table, result);
    if (!verdict->valid)
        columns_add_coloured(table, RED, "invalid");
    else
        columns_add_coloured(table, verdict->faults ? YELLOW : GREEN,
                             verdict->faults ? "warning" : "valid");
    if (subject->kernel)
        columns_add(table, subject->kernel->name);
}

static void print_matrix(const struct cases *cases)
{
    const struct targets *targets = &cases->subjects.targets;
    bool has_kernels = cases->subjects.all->kernel;
    struct columns table;
    struct result result;
    columns_open(&table, word_printf("%s%s>block|%s|verdict%s", targets->count > 1 ? "target|" : "",
                                     has_kernels ? "image|" : "", cases->view->headings,
                                     has_kernels ? "|kernel" : "")
                             .s);
    for (size_t i = 0; i < cases->count; i++)
        add_row(cases, &table, judged(cases, i, &result));
    columns_close(&table);
    print_faults(cases, stdout);

    putchar('\n');
    for (size_t i = 0; i < targets->count; i++) {
        print_target(&targets->all[i]);
        print_occupancy_caveat(&targets->all[i]);
    }
    for (size_t i = 0; i < cases->count && i < targets->count; i++)
        if (judged(cases, i, &result)->why.length)
            print_fact("block",
                       word_printf("%s: %s", shape_text(result.launch.block).s, result.why.s).s);
    print_unchecked(cases->unchecked & cases->view->shown_unchecked);
    put_coloured(stdout, cases->valid ? GREEN : RED,
                 word_printf("%zu of %zu valid", cases->valid_count, cases->count).s);
    putchar('\n');
}

static void print_records(const struct cases *cases)
{
    struct records *output = &cases->request->output;
    if (cases->count > 1)
        records_open_results(output, cases->valid);
    for (size_t i = 0; i < cases->count && output->format != FORMAT_SILENT; i++) {
        struct result result;
        if (judged(cases, i, &result)->verdict.valid || !format_is_bare(output->format))
            records_add(output, cases->view->record(&result));
    }
    if (cases->count > 1)
        records_close_list(output, NULL);
}

static bool print_cases(const struct cases *cases, struct error *error)
{
    enum format format = cases->request->output.format;
    struct result result;
    if (format_is_bare(format) || format == FORMAT_SVG)
        print_faults(cases, stderr);
    if (format == FORMAT_SVG || format == FORMAT_CUDA)
        return (format == FORMAT_CUDA && !cases->valid) ||
               cases->view->print_special(judged(cases, 0, &result), error);
    if (format != FORMAT_TEXT)
        print_records(cases);
    else if (cases->count > 1)
        print_matrix(cases);
    else
        cases->view->print(judged(cases, 0, &result));
    return true;
}

enum status cases_report(struct request *request, const struct view *view, struct error *error)
{
    struct cases cases = {.request = request, .view = view};
    bool done = subjects_open(request->targets, request_option(request, OPTION_BINARY),
                              request_option(request, OPTION_KERNEL), &request->target_options,
                              &cases.subjects, error);
    cases.blocks = (size_t)larger(request->block_count, 1);
    cases.count = cases.subjects.count * cases.blocks;
    done =
        done && survey(&cases, error) && check_output(&cases, error) && print_cases(&cases, error);
    subjects_close(&cases.subjects);
    if (!done)
        return error->status;
    return cases.valid ? STATUS_OK : STATUS_INVALID;
}
