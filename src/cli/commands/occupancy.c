#include "cli/matrix.h"
#include "report/occupancy_report.h"

#include <stdlib.h>

static bool print_figure(const struct result *result, struct error *error)
{
    if (!occupancy_report_of(result).is_known ||
        verdict_has(&result->verdict, RULE_NO_KERNEL_IMAGE))
        return bad_input(error, "there is no curve to draw without the kernel's resources");
    print_occupancy_svg(result);
    return true;
}

/* A figure's first panel is a sweep already; its other two need one block, so it gets the usual. */
static void add_every_block(struct invocation *call)
{
    enum { SIZES = 1024 / WARP_SIZE, USUAL = 256 };
    bool is_figure = call->output.format == FORMAT_SVG;
    for (uint64_t i = 0; i < (is_figure ? 1 : SIZES); i++)
        PUSH(call->typed.blocks, SHAPE(is_figure ? USUAL : (i + 1) * WARP_SIZE, 1, 1));
}

enum status run_occupancy(struct invocation *call, struct error *error)
{
    const struct view view = {
        .record = record_occupancy,
        .print = print_occupancy,
        .headings = OCCUPANCY_HEADINGS,
        .add_cells = occupancy_add_cells,
        .print_special = print_figure,
        .shown_unchecked = DRIVER_RULES,
        .is_sweep = call->typed.blocks.count == 0,
    };
    if (view.is_sweep)
        add_every_block(call);
    return matrix_report(call, &view, error);
}
