/* grid and validate: the same verdict, asked for by the data or by the block. */
#include "cli/matrix.h"
#include "report/cuda_code.h"
#include "report/result_text.h"

static void add_cells(struct columns *columns, const struct result *result)
{
    const struct geometry *geometry = &result->verdict.geometry;
    struct shape grid = result_grid(result);
    columns_add(columns, shape_given(grid) ? shape_text(grid).s : "?");
    columns_add(columns, decimal(geometry->threads).s);
    columns_add(columns, geometry->has_size ? decimal(result_idle_threads(result)).s : "-");
    columns_add_count(columns, result_blocks_per_sm(result));
}

static bool print_code(const struct result *result, struct error *error)
{
    (void)error;
    print_cuda_code(result);
    return true;
}

static const struct view view = {
    .record = result_to_record,
    .print = print_result,
    .headings = ">grid|>threads|>idle|>blocks/SM",
    .add_cells = add_cells,
    .print_special = print_code,
    .shown_unchecked = UINT32_MAX,
};

enum status run_grid(struct invocation *call, struct error *error)
{
    if (shape_given(call->settings.launch.size))
        return matrix_report(call, &view, error);
    error_set(error, STATUS_BAD_INPUT,
              "grid needs the size of the data, as in: cudacfg grid 1920x1080");
    return error->status;
}

enum status run_validate(struct invocation *call, struct error *error)
{
    if (call->block_count)
        return matrix_report(call, &view, error);
    error_set(error, STATUS_BAD_INPUT,
              "validate needs a block, as in: cudacfg validate 16x16, or cudacfg validate '<<<12, "
              "256>>>'");
    return error->status;
}
