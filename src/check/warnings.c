/* Launches that run, and do not do what their author meant. */
#include "check/inquiry.h"
#include "core/explain.h"
#include "source/slips.h"

/* A shortfall that starts below this is a slip in the formula, and no limit that was chosen. */
enum { EARLY_SHORTFALL = 1 << 16, COVERAGE_BUDGET = 500 };

static void warn(const struct inquiry *inquiry, const struct asking *asking, enum rule rule,
                 const char *message)
{
    inquiry_add_finding(
        inquiry, asking,
        (struct site_finding){rule, SEVERITY_WARNING, message, NULL, NO_FIGURE, NO_FIGURE});
}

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

static void warn_of_shortfall(const struct inquiry *inquiry, struct asking *asking, int axis,
                              const struct formula *reach, const struct formula *size)
{
    const struct program *program = &asking->range.program;
    const struct formula *both[] = {reach, size};
    wide values[COUNT_OF(both)];
    for (size_t i = 0; i < COUNT_OF(both); i++)
        values[i] = (wide)(both[i]->is_constant ? both[i]->outcome
                                                : program->outcomes[program_find(program, both[i])])
                        .host.whole;
    const struct launch *launch = &asking->range.record.launch;
    struct text text = {0};
    text_add(&text, "%.200s reaches %s of %s elements", inquiry->visit->kernel,
             decimal(values[0]).s, decimal(values[1]).s);
    if (axis != X || inquiry->visit->facts.size[Y])
        text_add(&text, " on %c", AXIS_NAMES[axis]);
    struct shape grid = inquiry->site->grid;
    if (shape_given(grid) && shape_given(inquiry->site->block) && size->is_constant) {
        for (int each = X; each < AXES; each++) {
            const struct formula *own = inquiry->visit->facts.size[each];
            if (own && formula_is_whole(own) && own->outcome.host.whole > 0)
                grid.axis[each] = narrow(divide_up((wide)own->outcome.host.whole,
                                                   larger(inquiry->site->block.axis[each], 1)));
        }
        text_add(&text, "; use <<<%s, %s>>>", shape_code(grid).s,
                 shape_code(inquiry->site->block).s);
    } else {
        text_add(&text, "; grid.%c must be %s, the size over block.%c rounded up", AXIS_NAMES[axis],
                 decimal(divide_up(values[1], larger(launch->block.axis[axis], 1))).s,
                 AXIS_NAMES[axis]);
    }
    inquiry_add_finding(
        inquiry, asking,
        (struct site_finding){RULE_COVERAGE, SEVERITY_WARNING, text.s, NULL, values[0], values[1]});
}

static void check_coverage(const struct inquiry *inquiry, int axis, const struct formula *size)
{
    const struct launch_formula *launch = &inquiry->launch;
    const struct formula *reach = formula_binary(OP_MULTIPLY, exact(launch->part[PART_GRID + axis]),
                                                 exact(launch->part[PART_BLOCK + axis]));
    bool follows = follows_size(launch, size);
    if ((reach->input_bits | size->input_bits) & LOST_BIT || !(follows || reach->is_constant))
        return;
    const struct formula *zero = formula_whole(size->pool, VALUE_EXACT, 0);
    struct asking asking = {.question = {.guards = {formula_binary(OP_LESS, zero, reach)},
                                         .guard_count = 1,
                                         .hazards = {formula_binary(OP_LESS, reach, size)},
                                         .hazard_count = 1,
                                         .axis = NO_AXIS},
                            .budget = COVERAGE_BUDGET};
    enum answer answer =
        inquiry_ask(inquiry, PART_BIT(PART_GRID + axis) | PART_BIT(PART_BLOCK + axis), &asking);
    bool is_slip = answer == SOMETIMES && follows && !reach->is_constant &&
                   asking_product(&asking) < EARLY_SHORTFALL && !asking.lacks_guards;
    if (answer == ALWAYS || is_slip) {
        warn_of_shortfall(inquiry, &asking, axis, reach, size);
    } else if (answer == SOMETIMES) {
        struct condition condition = {RULE_COVERAGE, .limited = "coverage", .is_upper = true};
        if (reach->is_constant)
            inquiry_add_limit(inquiry, &asking, condition, size, reach->outcome.host.whole);
        else
            inquiry_add_limit(inquiry, &asking, condition, formula_binary(OP_SUBTRACT, size, reach),
                              0);
    }
    range_close(&asking.range);
}

static bool uses_sizeof(const struct formula *formula)
{
    struct program program = {.opens_constants = true};
    bool uses = false;
    program_add(&program, formula);
    for (size_t i = 0; i < program.steps.count; i++)
        uses |= program.steps.all[i].formula->detail == sizeof_name;
    program_free(&program);
    return uses;
}

static void check_extern_smem(const struct inquiry *inquiry)
{
    uint64_t element = inquiry->visit->facts.extern_element_bytes;
    const struct formula *smem = inquiry->launch.part[PART_SMEM];
    const struct formula *threads = volume_of(&inquiry->launch, PART_BLOCK);
    bool is_a_byte_each =
        formula_bare(smem) == formula_bare(threads) ||
        (formula_is_whole(smem) && formula_equals(threads, smem->outcome.host.whole));
    struct text text = {0};
    text_add(&text, "%.200s declares extern __shared__ memory", inquiry->visit->kernel);
    if (element && formula_equals(smem, 0))
        text_add(&text, ", and the launch gives it 0 bytes; add them as its third argument");
    else if (known(element) && element > 1 && is_a_byte_each && !uses_sizeof(smem))
        text_add(
            &text,
            " of %s-byte elements, and the launch gives each thread 1 byte; multiply by sizeof",
            decimal(element).s);
    else
        return;
    warn(inquiry, NULL, RULE_MISSING_SMEM, text.s);
}

static void check_slips(const struct inquiry *inquiry)
{
    const struct slip *slips[MOST_HAZARDS];
    size_t count = launch_formula_slips(&inquiry->launch, slips, COUNT_OF(slips));
    for (size_t i = 0; i < count; i++) {
        struct asking asking = {
            .question = {.hazards = {slips[i]->when}, .hazard_count = 1, .axis = NO_AXIS}};
        struct text text = {0};
        enum answer answer = inquiry_ask(inquiry, 0, &asking);
        describe_slip(slips[i], &text);
        text_add(&text, slips[i]->rule == RULE_COMMA_OPERATOR ? "; write dim3 before it"
                                                              : "; write (a + b - 1) / b");
        if (answer == SOMETIMES || answer == ALWAYS)
            warn(inquiry, NULL, slips[i]->rule, text.s);
        range_close(&asking.range);
    }
}

/* What a compiled file leaves open. */
static void check_compiled_kernel(const struct inquiry *inquiry)
{
    const rule_set rules =
        RULE_BIT(RULE_UNKNOWN_RESOURCES) | RULE_BIT(RULE_UNREAD_CODE) | RULE_BIT(RULE_LOCAL_MEMORY);
    struct result result;
    struct error unanswered;
    if (!judge_launch(&inquiry->record, inquiry->subject, &result, &unanswered))
        return;
    for (size_t i = 0; i < result.verdict.count; i++) {
        const struct finding *finding = &result.verdict.findings[i];
        struct text text;
        finding_explain(finding, &result.launch, inquiry->subject->device, &result.verdict.geometry,
                        &text);
        if (rules & RULE_BIT(finding->rule) && finding->severity == SEVERITY_WARNING)
            warn(inquiry, NULL, finding->rule, text.s);
    }
}

void check_warnings(const struct inquiry *inquiry)
{
    for (int axis = X; axis < AXES; axis++)
        if (inquiry->visit->facts.size[axis])
            check_coverage(inquiry, axis, inquiry->visit->facts.size[axis]);
    check_extern_smem(inquiry);
    check_slips(inquiry);
    if (inquiry->subject->kernel)
        check_compiled_kernel(inquiry);
}
