#include "binary/match.h"
#include "cli/invocation.h"
#include "core/occupancy.h"
#include "device/catalog.h"
#include "judge/resolver.h"
#include "output/columns.h"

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
    struct device device = device_of_cc(arch_runs_as(arch));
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

static void record_entry(struct record *record, const struct entry *entry)
{
    const struct kernel *resources = &entry->kernel->resources;
    record_text(record, "name", entry->kernel->name);
    record_text(record, "symbol", entry->kernel->symbol);
    record_text(record, "arch", arch_name(entry->arch).s);
    record_known(record, "regs", resources->regs);
    record_known(record, "static_smem", resources->static_smem);
    record_known(record, "barriers", resources->barriers);
    record_known(record, "local_memory", resources->local_memory);
    record_known(record, "launch_bounds", resources->launch_bounds);
    record_shape(record, "required_block", resources->required_block);
    record_shape(record, "cluster", declared_cluster(resources));
    record_known(record, "max_block_threads", entry->max_block_threads);
    record_known(record, "smem", resources->dynamic_smem);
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
    columns_add_count(table, resources->local_memory);
    columns_add_count(table, entry->max_block_threads);
    columns_add(table, declared.length ? declared.s : "-");
    columns_add(table, entry->kernel->name);
}

struct listing {
    const struct binary *binary;
    struct targets targets;
    struct kernel_filter filter;
    struct records *output;
    size_t listed;
    bool has_unknowns;
};

static bool is_listed(const struct listing *listing, struct copies copies, size_t i)
{
    bool takes_all = listing->targets.count == 0;
    for (size_t target = 0; target < listing->targets.count; target++) {
        const struct device *device = listing->targets.all[target];
        takes_all |= device->portable;
        if (!device->portable && binary_copy_runs(listing->binary, copies, i, device->cc))
            return true;
    }
    return takes_all && listing->binary->images.all[copies.all[i].image].is_wanted;
}

/* With no `table`, as records. */
static void add_entries(struct listing *listing, struct columns *table)
{
    for (struct copies copies = {0};
         next_matching_kernel(listing->binary, &listing->filter, &copies);) {
        for (size_t i = 0; i < copies.count; i++) {
            if (!is_listed(listing, copies, i))
                continue;
            const struct binary_kernel *kernel = &copies.all[i];
            struct entry entry = entry_of(kernel, listing->binary->images.all[kernel->image].arch);
            listing->has_unknowns |= kernel->resources.image != IMAGE_COMPLETE;
            listing->listed++;
            if (table) {
                add_entry(table, &entry);
                continue;
            }
            record_entry(records_next(listing->output), &entry);
            records_add(listing->output);
        }
    }
}

static void print_kernels(struct listing *listing)
{
    bool is_unread = binary_has_unread_code(listing->binary, 0);
    for (size_t i = 0; i < listing->targets.count; i++)
        is_unread |= !listing->targets.all[i]->portable &&
                     binary_has_unread_code(listing->binary, listing->targets.all[i]->cc);
    if (is_unread)
        put_notice("warning[unread-code]: the file also has GPU code whose kernels cannot be "
                   "listed (LTO, Tile IR or an unknown kind)");
    if (listing->output->format != FORMAT_TEXT) {
        records_next_with_schema(listing->output);
        records_open_list(listing->output, "kernels");
        add_entries(listing, NULL);
        records_close_list(listing->output);
        return;
    }
    struct columns table;
    for (columns_open(&table, stdout,
                      "arch|>regs|>smem|>barriers|>local|>max block|declares|kernel");
         columns_next_pass(&table);)
        add_entries(listing, &table);
    if (listing->has_unknowns)
        puts("?: unknown, because the code is PTX or not yet device-linked");
    if (listing->listed == 0)
        puts("The target can run none of this file's kernels.");
}

static bool check_output(struct records *output, struct error *error)
{
    struct binary_kernel kernel = {"", "", 0, kernel_unknown()};
    record_entry(records_next(output), &(struct entry){&kernel, {0}, UNKNOWN});
    return records_check(output, error);
}

enum status run_kernels(struct invocation *call, struct error *error)
{
    const char *path = call->operands[0];
    struct listing listing = {.filter = {call->operands[1], MATCH_PART}, .output = &call->output};
    if ((path || bad_input(error, "kernels needs a compiled file, as in: cudacfg kernels ./app")) &&
        check_output(&call->output, error) &&
        (!call->selector.targets ||
         resolve_targets(&call->resolver, call->selector.targets, 0, &listing.targets, error)))
        listing.binary = resolve_binary(&call->resolver, path, &listing.targets, false, error);
    progress_end(&call->progress);
    bool read = listing.binary && (listing.binary->kernels.count == 0 ||
                                   binary_find_match(listing.binary, &listing.filter, error));
    if (read)
        print_kernels(&listing);
    free(listing.targets.all);
    return read ? STATUS_OK : error->status;
}
