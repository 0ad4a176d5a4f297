#include "core/explain.h"
#include "device/profile.h"
#include "judge/judge.h"
#include "output/values.h"

#include <string.h>

json_t *rules_value(uint32_t rules)
{
    json_t *list = json_array();
    for (int rule = 0; rule < RULES; rule++)
        if (rules & RULE_BIT(rule))
            list_add(list, json_string(rule_name((enum rule)rule)));
    return list;
}

static json_t *device_value(const struct device *device)
{
    json_t *record = json_object();
    record_set(record, "name", text_value(device->name));
    record_set(record, "source", json_string(device_source_name(device->source)));
    record_set(record, "compute_capability", cc_to_json(device->cc));
    record_set(record, "assumed_from", cc_to_json(device->assumed_cc));
    return record;
}

static json_t *kernel_value(const struct result *result)
{
    const struct subject *subject = &result->subject;
    json_t *record = json_object();
    record_set(record, "name", text_value(subject->kernel->name));
    record_set(record, "symbol", text_value(subject->kernel->symbol));
    record_set(record, "arch", text_value(subject->arch ? arch_name(*subject->arch).s : NULL));
    record_set(record, "regs", known_value(result->launch.kernel.regs));
    record_set(record, "static_smem", known_value(result->launch.kernel.static_smem));
    return record;
}

static json_t *findings_value(const struct result *result)
{
    json_t *list = json_array();
    for (size_t i = 0; i < result->verdict.count; i++) {
        const struct finding *finding = &result->verdict.findings[i];
        struct text message;
        finding_explain(finding, &result->launch, result->subject.device, &result->verdict.geometry,
                        &message);
        json_t *record = json_object();
        record_set(record, "rule", json_string(rule_name(finding->rule)));
        record_set(record, "severity", json_string(severity_name(finding->severity)));
        record_set(record, "message", text_value(message.s));
        record_set(record, "value", count_value(finding->value));
        record_set(record, "limit", count_value(finding->limit));
        list_add(list, record);
    }
    return list;
}

static void add_option(json_t *args, bool wanted, const char *option, const char *value)
{
    if (wanted)
        list_add(args, json_string(option));
    if (wanted && value)
        list_add(args, text_value(value));
}

static void add_count(json_t *args, const char *option, uint64_t count)
{
    add_option(args, known(count), option, decimal(count).s);
}

static void add_shape(json_t *args, const char *option, struct shape shape)
{
    add_option(args, shape_given(shape), option, shape_text(shape).s);
}

static json_t *args_value(const struct launch *launch, const struct subject *subject)
{
    json_t *args = json_array();
    add_shape(args, "--grid", launch->grid);
    add_shape(args, "--block", launch->block);
    add_shape(args, "--size", launch->size);
    add_count(args, "--type", launch->element_bytes);
    add_shape(args, "--per-thread",
              shape_volume(launch->per_thread) > 1 ? launch->per_thread : NO_SHAPE);
    add_option(args, launch->grid_stride, "--grid-stride", NULL);
    add_option(args, launch->index_type != INDEX_UNSET, "--index-type",
               index_type_name(launch->index_type));
    add_count(args, "--smem", launch->smem);
    add_option(args, launch->smem_opt_in, "--smem-opt-in", NULL);
    add_count(args, "--static-smem", launch->kernel.static_smem);
    add_count(args, "--regs", launch->kernel.regs);
    add_count(args, "--barriers", launch->kernel.barriers);
    add_count(args, "--launch-bounds", launch->kernel.launch_bounds);
    add_shape(args, "--cluster", launch->cluster);
    add_option(args, launch->non_portable_cluster, "--non-portable-cluster", NULL);
    add_option(args, launch->cooperative, "--cooperative", NULL);
    add_option(args, launch->strict, "--strict", NULL);
    if (subject->kernel) {
        add_option(args, true, "--binary", subject->path);
        add_option(args, true, "--kernel", subject->kernel->symbol);
    }
    return args;
}

static json_t *fix_value(const struct advice *advice, const struct subject *subject)
{
    if (!advice->has_fix)
        return json_null();
    const struct launch *launch = &advice->fix.launch;
    json_t *steps = json_array();
    for (const char *step = advice->steps.s; *step; step += *step == '\n') {
        size_t length = strcspn(step, "\n");
        list_add(steps, json_stringn(step, length));
        step += length;
    }
    json_t *record = json_object();
    record_set(record, "args", args_value(launch, subject));
    record_set(record, "grid", shape_value(launch->grid));
    record_set(record, "block", shape_value(launch->block));
    record_set(record, "steps", steps);
    return record;
}

json_t *result_to_record(const struct result *result)
{
    const struct verdict *verdict = &result->verdict;
    const struct geometry *geometry = &verdict->geometry;
    struct shape grid = result_grid(result);
    struct advice advice;
    result_advise(result, &advice);
    json_t *fits_on = json_array();
    for (size_t i = 0; i < advice.fit_count; i++)
        list_add(fits_on, json_string(advice.fits_on[i]));

    json_t *record = record_new();
    record_set(record, "valid", json_boolean(verdict->valid));
    record_set(record, "device", device_value(result->subject.device));
    if (result->subject.kernel)
        record_set(record, "kernel", kernel_value(result));
    record_set(record, "grid", shape_value(grid));
    record_set(record, "block", shape_value(geometry->block));
    record_set(record, "block_reason", text_value(result->why.length ? result->why.s : NULL));
    record_set(record, "blocks",
               count_value(shape_given(grid) ? shape_volume(geometry->blocks) : WIDE_MAX));
    record_set(record, "threads", count_value(geometry->threads));
    record_set(record, "size", shape_value(result->launch.size));
    record_set(record, "flattened",
               json_boolean(geometry_flattens_axes(geometry, &result->launch)));
    record_set(record, "idle_threads", count_value(result_idle_threads(result)));
    record_set(record, "findings", findings_value(result));
    record_set(record, "unchecked", rules_value(verdict->unchecked));
    record_set(record, "runtime_error", text_value(verdict->runtime_error));
    record_set(record, "fix", fix_value(&advice, &result->subject));
    record_set(record, "fits_on", fits_on);
    return record;
}
