#include "report/result_text.h"

#include "core/explain.h"
#include "output/quote.h"

#include <string.h>

static void add_launch_code(struct text *text, struct shape grid, const struct launch *launch)
{
    text_add(text, "<<<%s, %s", shape_given(grid) ? shape_code(grid).s : "?",
             shape_code(launch_block(launch)).s);
    if (known_or(launch->smem, 0))
        text_add(text, ", %s", decimal(launch->smem).s);
    text_add(text, ">>>");
}

void describe_launch(const struct result *result, struct text *text)
{
    const struct geometry *geometry = &result->verdict.geometry;
    struct shape grid = result_grid(result);
    add_launch_code(text, grid, &result->launch);
    if (!shape_given(grid))
        return;
    text_add(text, ": %s, %s", counted(shape_volume(geometry->blocks), "block").s,
             counted(geometry->threads, "thread").s);
    if (geometry->has_size)
        text_add(text, ", %s idle", decimal(result_idle_threads(result)).s);
}

void describe_target(const struct device *device, struct text *text)
{
    text_add(text, "%s (", device->name);
    if (device->portable)
        text_add(text, "the strictest limits from compute capability 7.5 on");
    else
        text_add(text, "compute capability %s", cc_text(device->cc).s);
    if (device->source == SOURCE_CATALOG || device->source == SOURCE_FILE)
        text_add(text, "; from %s", device->source == SOURCE_FILE ? "a saved file" : "the catalog");
    else
        text_add(text, "; GPU %d, from the %s", device->ordinal,
                 device->source == SOURCE_LIVE ? "driver" : "cache");
    if (device->assumed_cc)
        text_add(text,
                 "; not in the catalog, so what a driver does not report is assumed to be as on %s",
                 cc_text(device->assumed_cc).s);
    text_add(text, ")");
}

void print_fact(const char *label, const char *text)
{
    put_coloured(stdout, DIM, word_printf("  %-8s", label).s);
    put_text(stdout, text);
    putchar('\n');
}

void print_target(const struct device *device)
{
    struct text text = {0};
    describe_target(device, &text);
    print_fact("target", text.s);
}

void print_occupancy_caveat(const struct device *device)
{
    if (device->portable)
        print_fact("", "its occupancy is that of compute capability 7.5");
}

void print_subject(const struct result *result)
{
    const struct subject *subject = &result->subject;
    const struct kernel *kernel = &result->launch.kernel;
    print_target(subject->device);
    if (!subject->kernel)
        return;
    struct text text = {0};
    text_add(&text, "%.800s", subject->kernel->name);
    if (subject->arch)
        text_add(&text, " for %s", arch_name(*subject->arch).s);
    if (known(kernel->regs))
        text_add(&text, ", %s", counted(kernel->regs, "register").s);
    if (known(kernel->static_smem))
        text_add(&text, ", %s of static shared memory", counted(kernel->static_smem, "byte").s);
    print_fact("kernel", text.s);
}

static void print_size(const struct result *result)
{
    const struct launch *launch = &result->launch;
    struct text text = {0};
    text_add(&text, "%s element%s", shape_text(launch->size).s,
             shape_volume(launch->size) == 1 ? "" : "s");
    if (known(launch->element_bytes))
        text_add(&text, ", %s",
                 byte_size(times(shape_volume(launch->size), launch->element_bytes)).s);
    if (shape_volume(launch->per_thread) > 1)
        text_add(&text, ", %s for each thread", shape_text(launch->per_thread).s);
    if (launch->grid_stride)
        text_add(&text, ", in a grid-stride loop");
    if (geometry_flattens_axes(&result->verdict.geometry, launch))
        text_add(&text, "; the kernel is taken to flatten, so totals are compared");
    print_fact("size", text.s);
}

void print_heading(const struct result *result)
{
    const struct geometry *geometry = &result->verdict.geometry;
    struct text text = {0};
    describe_launch(result, &text);
    put_coloured(stdout, BOLD, text.s);
    putchar('\n');
    print_subject(result);
    if (geometry->has_size)
        print_size(result);
    if (result->why.length)
        print_fact("block", result->why.s);
    if (shape_given(geometry->cluster))
        print_fact("cluster", word_printf("%s%s", shape_text(geometry->cluster).s,
                                          result->launch.kernel.grid_counts_clusters
                                              ? "; this kernel's grid counts clusters"
                                              : "")
                                  .s);
}

static void print_advice(FILE *out, const struct result *result)
{
    struct advice advice;
    result_advise(result, &advice);
    if (advice.has_fix) {
        struct text code = {0};
        add_launch_code(&code, advice.fix.launch.grid, &advice.fix.launch);
        put_coloured(out, GREEN, "fix");
        fprintf(out, ": %s\n", code.s);
        char *rest = advice.steps.s;
        for (const char *step; (step = strsep(&rest, "\n")) && *step;)
            fprintf(out, "     %s\n", step);
    }
    for (size_t i = 0; i < advice.fit_count; i++)
        fprintf(out, "%s%s%s", i ? ", " : "nothing fits this target; the launch would fit ",
                advice.fits_on[i], i + 1 == advice.fit_count ? "\n" : "");
}

void print_findings(FILE *out, const struct result *result, bool notes)
{
    static const enum colour colours[] = {RED, YELLOW, CYAN};
    const struct verdict *verdict = &result->verdict;
    for (size_t i = 0; i < verdict->count; i++) {
        const struct finding *finding = &verdict->findings[i];
        if (finding->severity == SEVERITY_NOTE && !notes)
            continue;
        struct text message;
        finding_explain(finding, &result->launch, result->subject.device, &verdict->geometry,
                        &message);
        put_coloured(
            out, colours[finding->severity],
            word_printf("%s[%s]", severity_name(finding->severity), rule_name(finding->rule)).s);
        fputs(": ", out);
        put_text(out, message.s);
        putc('\n', out);
    }
    print_advice(out, result);
}

void print_faults_of_one(FILE *out, const struct result *result)
{
    if (!result->verdict.faults)
        return;
    struct text text = {0};
    if (result->subject.kernel)
        text_add(&text, "%.600s, ", result->subject.kernel->name);
    text_add(&text, "block %s on %s:", shape_text(result->verdict.geometry.block).s,
             result->subject.device->name);
    if (out == stdout)
        putchar('\n');
    put_coloured(out, BOLD, text.s);
    putc('\n', out);
    print_findings(out, result, false);
}

void print_unchecked(uint32_t rules)
{
    static const char *const needs[RULES] = {
        [RULE_SHARED_MEMORY] = "--smem",
        [RULE_REGISTERS] = "--regs",
        [RULE_COOPERATIVE_SIZE] = "clusters give only an upper bound",
        [RULE_COVERAGE] = "--size",
        [RULE_STRIDE_OVERFLOW] = "--size",
    };
    struct text text = {0};
    for (int rule = 0; rule < RULES; rule++) {
        if (!(rules & RULE_BIT(rule)))
            continue;
        text_list(&text, rule_name((enum rule)rule));
        if (needs[rule])
            text_add(&text, " (%s)", needs[rule]);
    }
    if (!text.length)
        return;
    put_coloured(stdout, DIM, "not checked: ");
    put_coloured(stdout, DIM, text.s);
    putchar('\n');
}

static void print_outcome(const struct verdict *verdict)
{
    put_coloured(stdout, verdict->valid ? GREEN : RED, verdict->valid ? "valid" : "invalid");
    bool has_error = false;
    for (size_t i = 0; i < verdict->count; i++)
        has_error |= verdict->findings[i].severity == SEVERITY_ERROR;
    if (verdict->runtime_error)
        printf(": CUDA returns %s", verdict->runtime_error);
    else if (!verdict->valid)
        fputs(has_error ? ": CUDA reports no error, and the result is wrong"
                        : ": under --strict, a warning fails",
              stdout);
    putchar('\n');
}

void print_result(const struct result *result)
{
    print_heading(result);
    print_findings(stdout, result, true);
    print_unchecked(result->verdict.unchecked);
    print_outcome(&result->verdict);
}
