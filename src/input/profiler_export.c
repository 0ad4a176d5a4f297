/* What is particular to the exports of Nsight Compute and nsys stats. */
#include "device/catalog.h"
#include "input/table_launches.h"

/* The details page has a row for each metric. These become columns of one row for the launch. */
static const char *const metrics[] = {"Registers Per Thread", "Static Shared Memory Per Block",
                                      "Dynamic Shared Memory Per Block", "Cluster Size", "# SMs"};

void profiler_export_open(struct table_launches *table)
{
    for (size_t i = 0; table->header.metric_column && i < COUNT_OF(metrics); i++)
        table_header_add(&table->header, metrics[i]);
    table->ahead_status = TABLE_COMMENT;
}

static enum table_status read_ahead(struct table_launches *table, struct error *error)
{
    while (table->ahead_status == TABLE_COMMENT ||
           (table->ahead_status == TABLE_ROW && strncmp(table->ahead.cells[0], "==", 2) == 0))
        table->ahead_status = table_read_row(table->reader, &table->ahead, error);
    return table->ahead_status;
}

static void take_metric(struct table_launches *table)
{
    const struct table_row *row = &table->ahead;
    size_t name = table->header.metric_column;
    for (size_t i = 0; i < COUNT_OF(metrics) && row->count > name + 2; i++) {
        size_t column = table->header.count - COUNT_OF(metrics) + i;
        if (strcmp(row->cells[name], metrics[i]) != 0)
            continue;
        table->header.columns[column].unit = unit_in_bytes(row->cells[name + 1]);
        table->cells.cells[column] = arena_text(&table->row_memory, row->cells[name + 2]);
    }
}

static enum table_status gather_metrics(struct table_launches *table, struct error *error)
{
    struct table_row *launch = &table->cells;
    const struct table_row *ahead = &table->ahead;
    if (read_ahead(table, error) != TABLE_ROW)
        return table->ahead_status;
    launch->count = table->header.count;
    launch->line = ahead->line;
    launch->damage = NULL;
    for (size_t i = 0; i < launch->count; i++)
        launch->cells[i] = arena_text(
            &table->row_memory,
            i < ahead->count && i + 1 < table->header.metric_column ? ahead->cells[i] : "");
    do {
        take_metric(table);
        launch->damage = launch->damage ? launch->damage : ahead->damage;
        table->ahead_status = TABLE_COMMENT;
    } while (read_ahead(table, error) == TABLE_ROW &&
             strcmp(ahead->cells[0], launch->cells[0]) == 0);
    return table->ahead_status == TABLE_FAILED ? TABLE_FAILED : TABLE_ROW;
}

/* The raw page has a row of units; nsys has copies and clearings. Neither has a block. */
static bool is_launch(struct table_launches *table)
{
    const struct table_row *row = &table->cells;
    bool has_units = false;
    for (size_t i = 0; i < row->count; i++)
        if (table->header.columns[i].option == OPTION_BLOCK && !cell_is_empty(row->cells[i]))
            return true;
    for (size_t i = 0; i < row->count; i++) {
        struct column *column = &table->header.columns[i];
        if (column->role == COLUMN_BYTES && !*row->cells[0] && !cell_is_empty(row->cells[i]))
            column->unit = unit_in_bytes(row->cells[i]);
        has_units |= !*row->cells[0];
    }
    table->skipped += !has_units && strncmp(row->cells[0], "==", 2) != 0;
    return false;
}

enum table_status profiler_export_next(struct table_launches *table, struct error *error)
{
    if (table->header.metric_column)
        return gather_metrics(table, error);
    enum table_status status;
    do
        status = table_read_row(table->reader, &table->cells, error);
    while (status == TABLE_ROW && !is_launch(table));
    return status;
}

bool take_recorded_gpu(struct table_launches *table, const struct row_facts *facts,
                       struct selector *selector, struct error *error)
{
    if (selector->targets)
        return true;
    struct word name = word_printf("%s", facts->gpu ? facts->gpu : "");
    char *number = strstr(name.s, " ("); /* nsys adds the GPU's */
    if (number)
        *number = '\0';
    if (strcmp(name.s, table->gpu.s) != 0) {
        struct device device;
        table->gpu = name;
        table->target = catalog_find(name.s, &device, error) ? name : (struct word){""};
    }
    unsigned cc;
    if (!*table->target.s && !(facts->cc && read_cc(facts->cc, &cc)))
        return bad_input(error, "its GPU, %s, is not in the catalog; name one with -d",
                         quoted(facts->gpu ? facts->gpu : facts->cc).s);
    selector->targets = *table->target.s ? table->target.s : facts->cc;
    if (!selector->sms && facts->sms <= MOST_SMS)
        selector->sms = facts->sms;
    return true;
}

/* The launch ran, so some cluster of that many blocks divides its grid. */
static struct shape dividing_cluster(struct shape grid, uint64_t blocks)
{
    struct shape cluster = SHAPE(1, 1, 1);
    for (int axis = Z; axis >= X; axis--) {
        cluster.axis[axis] = axis == X ? blocks : common_divisor(blocks, grid.axis[axis]);
        blocks /= cluster.axis[axis];
    }
    return cluster;
}

/* "void scale<float>(T1 *, int)" is scale<float>. */
static const char *bare_name(struct table_launches *table, const char *signature)
{
    char *name =
        arena_text(&table->row_memory, signature + (strncmp(signature, "void ", 5) == 0 ? 5 : 0));
    name[without_parameters(name, strlen(name))] = '\0';
    return name;
}

void take_profiled_launch(struct table_launches *table, const struct row_facts *facts,
                          struct launch_record *record)
{
    struct launch *launch = &record->launch;
    record->count = 1;
    if (facts->kernel)
        record->origin.kernel = bare_name(table, facts->kernel);
    if (facts->cluster_blocks)
        launch->cluster = dividing_cluster(launch->grid, facts->cluster_blocks);
    if (shape_volume(launch->cluster) == 0)
        launch->cluster = NO_SHAPE;
    /* It ran, so it had opted in to what it needed. */
    launch->smem_opt_in = true;
    launch->non_portable_cluster =
        shape_given(launch->cluster) && shape_volume(launch->cluster) > PORTABLE_CLUSTER_SIZE;
    /* The figures are those of the profiled GPU's code; a compiled file has each target's own. */
    if (record->selector.binary)
        launch->kernel.regs = launch->kernel.static_smem = launch->kernel.barriers = UNKNOWN;
}
