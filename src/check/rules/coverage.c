/* A grid that leaves elements with no thread. */
#include "check/rules/rules.h"

/* A shortfall that starts below this is a mistake in the formula, and no limit that was chosen. */
enum { EARLY_SHORTFALL = 1 << 16, COVERAGE_BUDGET = 500 };

/* Whether the grid and the block are computed from all that the size is. */
static bool follows_size(const struct launch_formula *launch, const struct formula *size)
{
    struct program program = {0};
    for (int part = PART_GRID; part < PART_CLUSTER; part++)
        program_add(&program, launch->part[part]);
    size_t count = program.inputs.count;
    program_add(&program, size);
    bool follows = count == program.inputs.count && !size->is_constant;
    program_free(&program);
    return follows;
}

/* Later programs have renumbered the formula, so program_find will not do. */
static wide value_at_point(const struct program *program, const struct formula *formula)
{
    for (size_t i = 0; i < program->steps.count && !formula->is_constant; i++)
        if (program->steps.all[i].formula == formula)
            return (wide)program->outcomes[i].host.whole;
    return (wide)formula->outcome.host.whole;
}

static void warn_of_shortfall(const struct launch_check *check, struct question *question, int axis,
                              const struct formula *reach, const struct formula *size)
{
    const struct program *program = &question->range.program;
    const wide values[] = {value_at_point(program, reach), value_at_point(program, size)};
    const struct launch *launch = &question->range.record.launch;
    struct text text = {0};
    text_add(&text, "%.200s reaches %s of %s elements", check->site->kernel, decimal(values[0]).s,
             decimal(values[1]).s);
    if (axis != X || check->visit->size[Y])
        text_add(&text, " on %c", AXIS_NAMES[axis]);
    struct shape grid = check->site->grid;
    if (shape_given(grid) && shape_given(check->site->block) && size->is_constant) {
        for (int each = X; each < AXES; each++) {
            const struct formula *own = check->visit->size[each];
            if (own && formula_is_whole(own) && own->outcome.host.whole > 0)
                grid.axis[each] = narrow(divide_up((wide)own->outcome.host.whole,
                                                   larger(check->site->block.axis[each], 1)));
        }
        text_add(&text, "; use <<<%s, %s>>>", shape_code(grid).s, shape_code(check->site->block).s);
    } else {
        text_add(&text, "; grid.%c must be %s, the size over block.%c rounded up", AXIS_NAMES[axis],
                 decimal(divide_up(values[1], larger(launch->block.axis[axis], 1))).s,
                 AXIS_NAMES[axis]);
    }
    report_finding(check, question,
                   (struct site_finding){RULE_COVERAGE, SEVERITY_WARNING, text.s, NULL, values[0],
                                         .limit = values[1]});
}

static void check_axis(const struct launch_check *check, int axis, const struct formula *size)
{
    const struct launch_formula *launch = &check->launch;
    const struct formula *reach = formula_binary(OP_MULTIPLY, exact(launch->part[PART_GRID + axis]),
                                                 exact(launch->part[PART_BLOCK + axis]));
    bool follows = follows_size(launch, size);
    if ((reach->input_bits | size->input_bits) & LOST_BIT || !(follows || reach->is_constant)) {
        leave_unmet(check);
        return;
    }
    const struct formula *zero = formula_whole(size->pool, VALUE_EXACT, 0);
    struct question question = {.form = {.guards = {formula_binary(OP_LESS, zero, reach)},
                                         .guard_count = 1,
                                         .hazards = {formula_binary(OP_LESS, reach, size)},
                                         .hazard_count = 1,
                                         .axis = NO_AXIS},
                                .budget = COVERAGE_BUDGET};
    enum answer answer =
        ask(check, PART_BIT(PART_GRID + axis) | PART_BIT(PART_BLOCK + axis), &question);
    bool is_early = answer == SOMETIMES && follows && !reach->is_constant &&
                    question_product(&question) < EARLY_SHORTFALL && !question.has_doubtful_path;
    if (answer == ALWAYS || answer == IF_CHOSEN || is_early) {
        warn_of_shortfall(check, &question, axis, reach, size);
    } else if (answer == SOMETIMES) {
        struct condition condition = {RULE_COVERAGE, .limited = "coverage", .is_upper = true};
        if (reach->is_constant)
            report_limit(check, &question, condition, size, reach->outcome.host.whole);
        else
            report_limit(check, &question, condition, formula_binary(OP_SUBTRACT, size, reach), 0);
    } else if (answer == UNSURE) {
        report_unchecked(check, RULE_COVERAGE);
    }
    range_close(&question.range);
}

void check_coverage(const struct launch_check *check)
{
    for (int axis = X; axis < AXES; axis++)
        if (check->visit->size[axis])
            check_axis(check, axis, check->visit->size[axis]);
}
