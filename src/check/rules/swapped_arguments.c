/* A block that is a size divided by the grid. The judge finds the swap where both are constants. */
#include "check/entries.h"
#include "check/question.h"
#include "check/rounding.h"
#include "check/rules/rules.h"

void check_swapped_arguments(const struct launch_check *check)
{
    const struct formula *grid = formula_bare(check->visit->grid[X]);
    const struct formula *block = formula_bare(check->visit->block[X]);
    struct rounded_grid rounding = rounding_of(block);
    if (!rounding.size && block->operation == OP_DIVIDE)
        rounding =
            (struct rounded_grid){block->operand[0], .share = formula_bare(block->operand[1])};
    /* To spread a size evenly over blocks that were counted from it is no swap. */
    if (!rounding.size || check->visit->triton || block->is_constant ||
        block->input_bits & LOST_BIT || share_an_input(rounding.size, grid) ||
        (rounding.share != grid &&
         !(formula_is_whole(grid) && formula_equals(rounding.share, grid->outcome.host.whole))))
        return;
    const struct formula *most = formula_whole(
        block->pool, VALUE_EXACT, check->subject->device->limits.max_threads_per_block);
    struct question question = {.form = {.hazards = {formula_binary(OP_LESS, most, exact(block))},
                                         .hazard_count = 1,
                                         .axis = NO_AXIS}};
    if (can_break(ask(check, 0, &question))) {
        struct text text = {0};
        bool is_cxx = check->visit->dialect == DIALECT_CUDA;
        text_add(&text,
                 "are grid and block swapped? The block is a size divided by the grid; use %s",
                 is_cxx ? "<<<" : "");
        formula_print(block, &text);
        text_add(&text, is_cxx ? ", " : " blocks of ");
        formula_print(grid, &text);
        text_add(&text, is_cxx ? ">>>" : " threads");
        warn(check, RULE_SWAPPED_ARGUMENTS, text.s);
    }
    range_close(&question.range);
}
