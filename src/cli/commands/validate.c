/* grid and validate: the same verdict, asked for by the data or by the block. */
#include "cli/matrix.h"
#include "report/cuda_code.h"
#include "report/result_record.h"
#include "report/result_text.h"

static void add_cells(struct columns *columns, const struct result *result)
{
    const struct geometry *geometry = &result->verdict.geometry;
    struct shape grid = result_grid(result);
    columns_add(columns, shape_given(grid) ? shape_text(grid).s : "?");
    columns_add(columns, decimal(geometry->threads).s);
    columns_add(columns, geometry->has_size && !geometry->tiled
                             ? decimal(geometry_idle_threads(geometry)).s
                             : "-");
    columns_add_count(columns, result_blocks_per_sm(result));
}

static bool print_code(const struct result *result, struct error *error)
{
    if (result->verdict.geometry.tiled)
        return bad_input(error,
                         "--format cuda cannot know how the threads share a --per-block tile");
    print_cuda_code(result);
    return true;
}

static void record_whole(struct record *record, const struct result *result)
{
    record_result(record, result);
    record_result_details(record, result);
}

static const struct view view = {
    .record = record_whole,
    .print = print_result,
    .headings = ">grid|>threads|>idle|>blocks/SM",
    .add_cells = add_cells,
    .print_special = print_code,
    .shown_unchecked = EVERY_RULE,
};

enum status run_grid(struct invocation *call, struct error *error)
{
    if (shape_given(call->typed.options.launch.size))
        return matrix_report(call, &view, error);
    error_set(error, STATUS_BAD_INPUT,
              "grid needs the size of the data, as in: cudacfg grid 1920x1080");
    return error->status;
}

enum status run_validate(struct invocation *call, struct error *error)
{
    struct view by_block = view;
    by_block.needs_block = call->typed.blocks.count == 0;
    return matrix_report(call, &by_block, error);
}
