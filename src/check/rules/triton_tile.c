/* A tensor that Triton does not compile: an axis is no power of two, or it has too many elements.
 */
#include "check/entries.h"
#include "check/kernel_entries.h"
#include "check/rules/rules.h"
#include "formula/inequality.h"
#include "formula/triton_limits.h"

struct tile_fault {
    const struct tile_use *use;
    const struct formula *amount, *hazard;
    bool is_of_size; /* else of one axis */
};

/* Triton compiles both ways of any other test. Null where one of them is in doubt. */
static const struct formula *constexpr_tests(struct kernel_check *kernel,
                                             const struct tile_use *use)
{
    const struct formula *all = formula_whole(kernel->algebra.pool, VALUE_BOOL, true);
    for (const struct clause *way = way_to(kernel, use->guard); way != kernel->launch && all;
         way = way->before) {
        if (way->kind == OF_SIZES && !has_input_where(way->meant, is_loaded))
            all = formula_binary(OP_AND, way->meant, all);
        all = way->kind == IN_DOUBT_CLAUSE ? NULL : all;
    }
    return all;
}

/* As a tile of sqrt(n) does, or one that a machine's own memory caps. */
static bool needs_far_size(const struct question *question, const struct formula *amount)
{
    const struct input_list *inputs = formula_inputs(amount);
    bool does = false;
    for (size_t i = 0; i < inputs->count; i++) {
        const struct input *input = input_of(inputs->all[i]);
        does |= outcome_at(question, inputs->all[i]).host.whole >
                (input->is_fixed || input->is_setting ? LARGEST_TILE : INT32_MAX);
    }
    return does;
}

static void report(struct kernel_check *kernel, const struct tile_fault *tile,
                   const struct fault *fault)
{
    signed_wide amount = outcome_at(&fault->question, tile->amount).host.whole;
    struct in_kernel place = place_in_kernel(kernel, tile->use->node, NULL);
    struct text note = {0};
    struct text text = {0};
    place.fix = tile->is_of_size ? "cap the tile, and loop over the rest"
                                 : "round it up with triton.next_power_of_2, and mask the rest";
    text_add(&note,
             tile->is_of_size ? "a tensor of %s elements, where Triton takes 1048576"
                              : "an axis of %s, which is no power of two",
             signed_decimal(amount).s);
    if (fault->answer == ALWAYS) {
        text_add(&text, "%.100s has %s", code_of(tile->use->node).s, note.s);
        report_finding(kernel->check, &fault->question,
                       (struct site_finding){RULE_TRITON_TILE, SEVERITY_ERROR, text.s, place.fix,
                                             amount < 0 ? NO_FIGURE : (wide)amount,
                                             tile->is_of_size ? LARGEST_TILE : NO_FIGURE,
                                             .in_kernel = place});
        return;
    }
    const struct formula *arm = arm_that_breaks(&fault->question, tile->amount);
    /* Half of an axis of 1 is seldom met. */
    bool is_unlikely =
        is_handed_in_setting(arm) || amount < 1 || needs_far_size(&fault->question, arm);
    if (tile->is_of_size) {
        print_inequality(solve_inequality(tile->amount, true, LARGEST_TILE), &text);
    } else {
        formula_print(arm, &text);
        text_add(&text, " is a power of two");
    }
    place.note = note.s;
    report_kernel_condition(kernel, fault,
                            (struct condition){RULE_TRITON_TILE, text.s, .is_unlikely = is_unlikely,
                                               .in_kernel = place},
                            NULL,
                            tile->is_of_size ? "each tensor has at most 2^20 elements"
                                             : "each axis is a power of two");
}

static void check_tile(struct kernel_check *kernel, const struct tile_fault *tile)
{
    if (formula_equals(tile->hazard, false))
        return;
    const struct formula *tests = constexpr_tests(kernel, tile->use);
    if (!is_new_pair(kernel, tile->hazard, tests))
        return;
    struct fault fault = {.answer = UNSURE};
    if (tests && !has_input_where(tile->amount, is_config) && kernel->searches_left-- > 0)
        fault.answer =
            ask_of_sizes(kernel, formula_binary(OP_AND, tile->hazard, tests), &fault.question);
    if (can_break(fault.answer))
        report(kernel, tile, &fault);
    else if (fault.answer == UNSURE)
        report_unchecked(kernel->check, RULE_TRITON_TILE);
    fault_close(&fault);
    /* The other rules ask only about what compiles. */
    if (can_break(fault.answer) && tile->is_of_size && tests && formula_equals(tests, true))
        take_for_granted(kernel, meant_difference(&kernel->algebra, tile->amount,
                                                  exact_number(kernel, LARGEST_TILE)));
}

static void check_size(struct kernel_check *kernel, const struct tile_use *use)
{
    const struct formula *size = size_of_tile(use);
    check_tile(
        kernel,
        &(struct tile_fault){
            use, size, formula_binary(OP_LESS, exact_number(kernel, LARGEST_TILE), size), true});
}

void check_triton_tile(struct kernel_check *kernel)
{
    const struct trace *trace = kernel->trace;
    bool is_foreign = trace->tile_count && kernel->check->visit->triton->is_for_other_maker;
    if (trace->has_unknown_tile || is_foreign)
        report_unchecked(kernel->check, RULE_TRITON_TILE);

    for (size_t i = 0; i < trace->tile_count && !is_foreign; i++)
        for (int axis = trace->tiles[i].rank; axis--;) {
            const struct formula *length = trace->tiles[i].lengths[axis];
            check_tile(kernel, &(struct tile_fault){&trace->tiles[i], length,
                                                    is_no_power_of_two(length), false});
        }
    /* The limit on a tile of more axes is one on each of them too. */
    for (int rank = MOST_TILE_AXES; rank; rank--)
        for (size_t i = 0; i < trace->tile_count; i++)
            if (trace->tiles[i].rank == rank)
                check_size(kernel, &trace->tiles[i]);
}
