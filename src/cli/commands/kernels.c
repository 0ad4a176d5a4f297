#include "binary/match.h"
#include "cli/invocation.h"
#include "core/occupancy.h"
#include "device/catalog.h"
#include "judge/resolver.h"
#include "output/columns.h"
#include "output/values.h"

#include <stdlib.h>

struct entry {
    const struct binary_kernel *kernel;
    struct arch arch;
    uint64_t max_block_threads;
};

static struct entry entry_of(const struct binary_kernel *kernel, struct arch arch)
{
    const struct kernel *resources = &kernel->resources;
    struct entry entry = {kernel, arch, UNKNOWN};
    if (!known(resources->regs))
        return entry;
    struct device device = device_of_cc(arch.cc);
    entry.max_block_threads = kernel_max_threads(resources, &device);
    if (shape_given(resources->required_block)) {
        wide required = shape_volume(resources->required_block);
        entry.max_block_threads = required <= entry.max_block_threads ? narrow(required) : 0;
    }
    return entry;
}

/* __block_size__ always records a cluster; one of a single block is none. */
static struct shape declared_cluster(const struct kernel *kernel)
{
    bool implied = !kernel->needs_cluster && shape_equal(kernel->required_cluster, SHAPE(1, 1, 1));
    return implied ? NO_SHAPE : kernel->required_cluster;
}

static json_t *entry_to_record(const struct entry *entry)
{
    const struct kernel *resources = &entry->kernel->resources;
    json_t *record = json_object();
    record_set(record, "name", text_value(entry->kernel->name));
    record_set(record, "symbol", text_value(entry->kernel->symbol));
    record_set(record, "arch", json_string(arch_name(entry->arch).s));
    record_set(record, "regs", known_value(resources->regs));
    record_set(record, "static_smem", known_value(resources->static_smem));
    record_set(record, "barriers", known_value(resources->barriers));
    record_set(record, "local_memory", known_value(entry->kernel->local_bytes));
    record_set(record, "launch_bounds", known_value(resources->launch_bounds));
    record_set(record, "required_block", shape_value(resources->required_block));
    record_set(record, "cluster", shape_value(declared_cluster(resources)));
    record_set(record, "max_block_threads", known_value(entry->max_block_threads));
    return record;
}

static void add_entry(struct columns *table, const struct entry *entry)
{
    const struct kernel *resources = &entry->kernel->resources;
    struct text declared = {0};
    if (resources->launch_bounds)
        text_list(&declared, word_printf("bounds %s", decimal(resources->launch_bounds).s).s);
    if (shape_given(resources->required_block))
        text_list(&declared, word_printf("block %s", shape_text(resources->required_block).s).s);
    if (shape_given(declared_cluster(resources)))
        text_list(&declared,
                  word_printf("cluster %s", shape_text(resources->required_cluster).s).s);
    else if (resources->needs_cluster)
        text_list(&declared, "any cluster");
    columns_add(table, arch_name(entry->arch).s);
    columns_add_count(table, resources->regs);
    columns_add_count(table, resources->static_smem);
    columns_add_count(table, resources->barriers);
    columns_add_count(table, entry->kernel->local_bytes);
    columns_add_count(table, entry->max_block_threads);
    columns_add(table, declared.length ? declared.s : "-");
    columns_add(table, entry->kernel->name);
}

static void print_kernels(struct records *output, const struct binary *binary, const char *pattern,
                          enum match match)
{
    struct columns table;
    size_t listed = 0;
    bool has_unknowns = false;
    if (output->format == FORMAT_TEXT)
        columns_open(&table, "arch|>regs|>smem|>barriers|>local|>max block|declares|kernel");
    records_open_list(output, record_new(), "kernels");
    for (size_t i = 0; i < binary->kernel_count; i++) {
        const struct binary_kernel *kernel = &binary->kernels[i];
        if (!kernel_matches(kernel, pattern, match))
            continue;
        struct entry entry = entry_of(kernel, binary->images[kernel->image].arch);
        has_unknowns |= kernel->resources.image != IMAGE_COMPLETE;
        listed++;
        if (output->format == FORMAT_TEXT)
            add_entry(&table, &entry);
        else
            records_add(output, entry_to_record(&entry));
    }
    records_close_list(output, NULL);
    if (output->format != FORMAT_TEXT)
        return;
    columns_close(&table);
    if (has_unknowns)
        puts("?: unknown, because the code is PTX or not yet device-linked");
    if (listed == 0)
        puts("The target can run none of this file's kernels.");
}

static bool check_output(const struct records *output, struct error *error)
{
    char none[] = "";
    struct binary_kernel kernel = {none, none, 0, UNKNOWN, kernel_unknown()};
    return records_check(output, entry_to_record(&(struct entry){&kernel, {0}, UNKNOWN}), error);
}

enum status run_kernels(struct invocation *call, struct error *error)
{
    const char *path = call->operands[0];
    const char *pattern = call->operands[1];
    struct targets targets = {0};
    struct binary binary = {0};
    enum match match = MATCH_PART;
    bool read =
        (path || bad_input(error, "kernels needs a compiled file, as in: cudacfg kernels ./app")) &&
        check_output(&call->output, error) &&
        (!call->targets || targets_find(call->targets, &call->target_options, &targets, error)) &&
        binary_load_for(path, &targets, false, &binary, error) &&
        (binary.kernel_count == 0 || binary_find_match(&binary, pattern, &match, error));
    if (read)
        print_kernels(&call->output, &binary, pattern, match);
    binary_free(&binary);
    free(targets.all);
    return read ? STATUS_OK : error->status;
}
