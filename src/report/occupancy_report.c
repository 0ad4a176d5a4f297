#include "report/occupancy_report.h"

#include "report/result_record.h"
#include "report/result_text.h"

#include <math.h>

static const char *const resource_keys[RESOURCES] = {"warps",         "blocks",   "registers",
                                                     "shared_memory", "barriers", "tensor_memory"};

struct occupancy_report occupancy_report_of(const struct result *result)
{
    const struct launch *launch = &result->launch;
    const struct geometry *geometry = &result->verdict.geometry;
    const struct device *device = result->subject.device;
    wide threads = shape_volume(geometry->block);
    struct occupancy_report report = {
        .is_known = known(result_blocks_per_sm(result)),
        .has_grid = shape_given(launch->grid) || geometry->has_size,
    };
    if (!report.is_known || verdict_has(&result->verdict, RULE_NO_KERNEL_IMAGE)) {
        report.occupancy.blocks = report.occupancy.warps = report.is_known ? 0 : UNKNOWN;
        for (int resource = 0; resource < RESOURCES; resource++)
            report.occupancy.allowed_by[resource] = UNKNOWN;
        return report;
    }
    report.occupancy = occupancy_of(launch, threads, device);
    report.fraction = occupancy_fraction(&report.occupancy, device);
    report.has_step = occupancy_next_step(launch, threads, device, &report.step);
    report.limited_by = occupancy_limiters(&report.occupancy);

    uint64_t resident = known_or(resident_blocks(launch, device), 0);
    wide blocks = shape_volume(geometry->blocks);
    report.has_waves = report.has_grid && resident && blocks && blocks != WIDE_MAX;
    if (report.has_waves) {
        report.waves = (double)blocks / (double)resident;
        report.last_wave = (double)((blocks - 1) % resident + 1) / (double)resident;
    }
    return report;
}

static void record_step(struct record *record, const struct occupancy_report *report)
{
    struct occupancy_step step = {UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN};
    if (report->has_step)
        step = report->step;
    record_object(record, "next_step", NULL, true);
    record_known(record, "blocks_per_sm", step.blocks);
    record_known(record, "regs", step.regs);
    record_known(record, "smem", step.smem);
    record_known(record, "barriers", step.barriers);
    record_end(record);
}

/* The resources from `first` to before `end`. */
static void record_allowances(struct record *record, const struct occupancy *occupancy, int first,
                              int end)
{
    record_object(record, "allowed_by", NULL, true);
    for (int resource = first; resource < end; resource++)
        record_known(record, resource_keys[resource], occupancy->allowed_by[resource]);
    record_end(record);
}

void record_occupancy(struct record *record, const struct result *result)
{
    struct occupancy_report report = occupancy_report_of(result);
    record_result(record, result);
    record_known(record, "blocks_per_sm", report.occupancy.blocks);
    record_known(record, "warps_per_sm", report.occupancy.warps);
    record_real(record, "occupancy", report.is_known ? report.fraction : NAN);
    record_list(record, "limited_by", LIST_COMMAS);
    for (int resource = 0; resource < RESOURCES; resource++)
        if (report.limited_by & 1U << resource)
            record_text(record, NULL, resource_name((enum resource)resource));
    record_end(record);
    /* A new column goes after the released ones. */
    record_allowances(record, &report.occupancy, 0, record->is_flat ? BY_TENSOR_MEMORY : RESOURCES);
    record_step(record, &report);
    record_real(record, "waves", report.has_waves ? report.waves : NAN);
    record_real(record, "last_wave", report.has_waves ? report.last_wave : NAN);
    if (record->is_flat)
        record_allowances(record, &report.occupancy, BY_TENSOR_MEMORY, RESOURCES);
    record_result_details(record, result);
}

void add_limiters(const struct occupancy_report *report, struct text *text)
{
    for (int resource = 0; resource < RESOURCES; resource++)
        if (report->limited_by & 1U << resource)
            text_list(text, resource_name((enum resource)resource));
}

static void print_limits(const struct occupancy_report *report)
{
    struct text text = {0};
    add_limiters(report, &text);
    print_fact("limiter", text.s);
    text_clear(&text);
    for (int resource = 0; resource < RESOURCES; resource++) {
        uint64_t blocks = report->occupancy.allowed_by[resource];
        if (known(blocks))
            text_list(&text, word_printf("%s by %s", decimal(blocks).s,
                                         resource_name((enum resource)resource))
                                 .s);
    }
    text_add(&text, " (blocks for each SM)");
    print_fact("limits", text.s);
}

static void add_shedding(struct text *text, uint64_t now, uint64_t most, const char *noun,
                         const char *of)
{
    if (known(most))
        text_add(text, "%s shed %s%s (to %s)", text->s[text->length - 1] == ',' ? "" : " and",
                 counted(now - most, noun).s, of, decimal(most).s);
}

static void print_step(const struct occupancy_report *report, const struct launch *launch)
{
    struct text text = {0};
    text_add(&text, "for %s,", counted(report->step.blocks, "block").s);
    add_shedding(&text, launch->kernel.regs, report->step.regs, "register", "");
    add_shedding(&text, launch_smem(launch), report->step.smem, "byte", " of shared memory");
    add_shedding(&text, launch->kernel.barriers, report->step.barriers, "barrier", "");
    print_fact("next", text.s);
}

void print_occupancy(const struct result *result)
{
    struct occupancy_report report = occupancy_report_of(result);
    const struct geometry *geometry = &result->verdict.geometry;
    const struct device *device = result->subject.device;
    struct text text = {0};
    text_add(&text, "block %s: ", shape_text(geometry->block).s);
    if (report.is_known)
        text_add(&text, "%s and %s for each SM, %.3g%% occupancy",
                 counted(report.occupancy.blocks, "block").s,
                 counted(report.occupancy.warps, "warp").s, 100 * report.fraction);
    else
        text_add(&text, "occupancy unknown");
    put_coloured(stdout, BOLD, text.s);
    putchar('\n');
    print_subject(result);
    print_occupancy_caveat(device);
    if (report.limited_by)
        print_limits(&report);
    if (report.has_step)
        print_step(&report, &result->launch);
    if (report.has_waves)
        print_fact("waves",
                   word_printf("%.2f for %s on %s; the last is %.3g%% full", report.waves,
                               counted(shape_volume(geometry->blocks), "block").s,
                               counted(device->limits.sm_count, "SM").s, 100 * report.last_wave)
                       .s);
    else if (report.has_grid && !known(device->limits.sm_count))
        print_fact("waves", "unknown without an SM count; name a product, such as -d a100");
    print_findings(stdout, result, false);
    print_unchecked(result->verdict.unchecked & DRIVER_RULES);
}

void occupancy_add_cells(struct columns *columns, const struct result *result)
{
    static const char bar[] = "####################";
    struct occupancy_report report = occupancy_report_of(result);
    columns_add_count(columns, report.occupancy.blocks);
    columns_add_count(columns, report.occupancy.warps);
    columns_add(columns, report.is_known ? word_printf("%.0f%%", 100 * report.fraction).s : "?");
    int length = (int)(report.fraction * (sizeof bar - 1) + 0.5);
    columns_add_coloured(columns, CYAN, word_printf("%.*s", length, bar).s);
    columns_add(columns, report.has_waves ? word_printf("%.2f", report.waves).s : "-");
    struct text limiters = {0};
    add_limiters(&report, &limiters);
    columns_add(columns, limiters.s);
}
