#include "cli/invocation.h"
#include "device/catalog.h"
#include "device/profile.h"
#include "judge/resolver.h"
#include "output/columns.h"
#include "report/device_text.h"
#include "report/result_record.h"
#include "report/result_text.h"

#include <stdlib.h>

static bool check_output(struct invocation *call, bool several, struct error *error)
{
    if (several && call->output.format == FORMAT_SH)
        return bad_input(error, "--format sh shows one target");
    struct device portable = device_portable();
    struct record *sample = records_next_with_schema(&call->output);
    record_profile(sample, &portable);
    if (option_text(call, OPTION_LIST))
        record_text(sample, "target", NULL);
    return records_check(&call->output, error);
}

static void list_one(struct records *output, struct columns *table, const char *target,
                     const struct device *device)
{
    if (output->format != FORMAT_TEXT) {
        struct record *record = records_next_with_schema(output);
        record_text(record, "target", target);
        record_profile(record, device);
        records_add(output);
        return;
    }
    columns_add(table, target);
    columns_add(table, cc_text(device->cc).s);
    columns_add(table, known(device->limits.sm_count) ? decimal(device->limits.sm_count).s : "-");
    columns_add(table, device_source_name(device->source));
    columns_add(table,
                known(device->limits.sm_count) || !device->family ? device->name : device->family);
}

static void list_catalog(struct records *output, struct columns *table)
{
    struct device device = device_portable();
    list_one(output, table, device.name, &device);
    for (size_t i = 0; i < product_count; i++) {
        device = device_of_product(&products[i]);
        list_one(output, table, products[i].name, &device);
    }
    for (size_t i = 0; i < architecture_count; i++) {
        device = device_of_architecture(&architectures[i]);
        list_one(output, table, device.name, &device);
    }
}

/* A driver that fails must not hide the catalog, which is the way round it. */
static enum status list(struct invocation *call, struct error *error)
{
    struct records *output = &call->output;
    VECTOR(struct device) here = {0};
    enum live_result found = LIVE_FOUND;
    for (int ordinal = 0, count = 1; ordinal < count && found == LIVE_FOUND; ordinal++) {
        struct device device;
        found = target_here(ordinal, &call->resolver.options, &device, &count, error);
        if (found == LIVE_FOUND)
            PUSH(here, device);
    }
    if (output->format == FORMAT_TEXT && found == LIVE_ABSENT)
        printf("No GPU here: %s.\n\n", error->message.s);
    struct columns table;
    columns_open(&table, stdout, "target|>cc|>SMs|source|name");
    records_open_results(output, true);
    for (int pass = 0; output->format == FORMAT_TEXT ? columns_next_pass(&table) : pass == 0;
         pass++) {
        for (size_t i = 0; i < here.count; i++)
            list_one(output, &table, decimal(i).s, &here.all[i]);
        list_catalog(output, &table);
    }
    records_close_list(output);
    free(here.all);
    return found == LIVE_FAILED ? STATUS_FAILURE : STATUS_OK;
}

static void print_targets(struct invocation *call, const struct targets *targets)
{
    struct records *output = &call->output;
    if (targets->count > 1)
        records_open_results(output, true);
    for (size_t i = 0; i < targets->count; i++) {
        if (output->format != FORMAT_TEXT) {
            record_profile(records_next_with_schema(output), targets->all[i]);
            records_add(output);
            continue;
        }
        fputs(i ? "\n" : "", stdout);
        print_device(targets->all[i]);
    }
    if (targets->count > 1)
        records_close_list(output);
}

static void explain_default(const struct invocation *call)
{
    struct live_gpu gpu;
    struct error reason;
    if (call->output.format == FORMAT_TEXT && live_query(0, &gpu, &reason) == LIVE_ABSENT)
        printf("\nThis is the default target, because %s.\n", reason.message.s);
}

enum status run_device(struct invocation *call, struct error *error)
{
    if (option_text(call, OPTION_LIST)) {
        if (call->selector.targets)
            error_set(error, STATUS_BAD_INPUT, "--list takes no target");
        else if (check_output(call, true, error))
            return list(call, error);
        return error->status;
    }
    struct targets targets;
    bool found = resolve_targets(&call->resolver, call->selector.targets, call->selector.sms,
                                 &targets, error) &&
                 check_output(call, targets.count > 1, error);
    if (found)
        print_targets(call, &targets);
    if (found && targets.all[0]->portable && !call->selector.targets && !target_from_environment())
        explain_default(call);
    free(targets.all);
    return found ? STATUS_OK : error->status;
}
