#include "formula/focus.h"

/* Of a step, by the roots. Only one that is always evaluated is sure to go one way or the other. */
enum use { UNUSED, SOMETIMES_USED, ALWAYS_USED };

static void use(unsigned char *uses, size_t step, enum use how)
{
    if (step != NO_STEP && uses[step] < how)
        uses[step] = (unsigned char)how;
}

static bool is_settled(const struct bounds *bounds, size_t step)
{
    const struct interval told = bounds->assumed[step].range;
    return interval_is_point(bounds->of[step].range) && !bounds->of[step].risks &&
           told.low == -HUGE_WHOLE && told.high == HUGE_WHOLE;
}

/* Returns the step's open choice, or NO_STEP. */
static size_t use_operands(const struct bounds *bounds, size_t index, unsigned char *uses)
{
    const struct step *step = &bounds->program->steps.all[index];
    const size_t *operand = step->operand;
    enum operation operation = step->formula->operation;
    struct interval first = bounds->of[operand[0]].range;
    bool branches = operation == OP_SELECT || operation == OP_AND || operation == OP_OR;
    use(uses, operand[0], uses[index]);
    if (branches && !interval_is_point(first)) {
        use(uses, operand[1], SOMETIMES_USED);
        use(uses, operand[2], SOMETIMES_USED);
        return operand[0];
    }
    bool skips_second = branches && (first.low != 0) == (operation == OP_OR);
    use(uses, operand[skips_second ? 2 : 1], uses[index]);
    if ((operation != OP_MIN && operation != OP_MAX) || is_real_type(step->formula->type) ||
        bounds->assumed[index].equals != NO_STEP)
        return NO_STEP;
    struct interval difference = bound_difference(bounds, operand[0], operand[1]);
    return difference.low < 0 && difference.high > 0 ? index : NO_STEP;
}

struct focus focus_on(struct bounds *bounds, const size_t *roots, size_t count, unsigned risks)
{
    const struct program *program = bounds->program;
    struct focus focus = {0, NO_STEP};
    unsigned char *uses = xcalloc(program->steps.count, sizeof *uses);
    bounds_of(bounds, 0);
    for (size_t i = 0; i < count; i++)
        use(uses, roots[i], ALWAYS_USED);
    for (size_t i = program->steps.count; i--;) {
        const struct step *step = &program->steps.all[i];
        if (uses[i] && step->input != NO_STEP)
            focus.inputs |= UINT32_C(1) << step->input;
        if (!uses[i] || step->operand[0] == NO_STEP || is_settled(bounds, i))
            continue;
        size_t choice = use_operands(bounds, i, uses);
        if (choice < focus.choice && uses[i] == ALWAYS_USED && !(bounds->of[choice].risks & risks))
            focus.choice = choice;
    }
    free(uses);
    return focus;
}
