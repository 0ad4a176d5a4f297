#include "formula/program.h"

size_t program_find(const struct program *program, const struct formula *formula)
{
    return program->number && formula->seen_by == program->number ? formula->step : NO_STEP;
}

size_t program_add(struct program *program, const struct formula *formula)
{
    if (!program->number)
        program->number = ++formula->pool->programs;
    if (program_find(program, formula) != NO_STEP)
        return formula->step;
    struct step step = {formula, {NO_STEP, NO_STEP, NO_STEP}, NO_STEP};
    for (int i = 0;
         i < 3 && formula->operand[i] && (!formula->is_constant || program->opens_constants); i++)
        step.operand[i] = program_add(program, formula->operand[i]);
    if (formula->operation == OP_INPUT) {
        step.input = program->inputs.count;
        PUSH(program->inputs, formula);
    }
    struct formula *marked = (struct formula *)formula;
    marked->seen_by = program->number;
    marked->step = (uint32_t)program->steps.count;
    PUSH(program->steps, step);
    return marked->step;
}

/* Searches move one input at a time, so only what turns on a changed one is computed again. */
void program_run(struct program *program, const signed_wide *point)
{
    bool is_first = !program->outcomes;
    uint64_t changed = 0;
    if (is_first)
        program->outcomes = xcalloc(program->steps.count, sizeof *program->outcomes);
    struct outcome *outcomes = program->outcomes;
    for (size_t i = 0; i < program->steps.count; i++) {
        const struct step *step = &program->steps.all[i];
        if (step->input != NO_STEP) {
            union value value = {point[step->input]};
            if (is_real_type(step->formula->type))
                value.real = (double)point[step->input];
            changed |= value.whole == outcomes[i].host.whole ? 0 : step->formula->input_bits;
            outcomes[i] = (struct outcome){.host = value, .exact = value};
        } else if (is_first || step->formula->input_bits & changed) {
            const struct outcome *operands[3] = {0};
            for (int j = 0; j < 3 && step->operand[j] != NO_STEP; j++)
                operands[j] = &outcomes[step->operand[j]];
            outcomes[i] = step->operand[0] != NO_STEP ? formula_step(step->formula, operands)
                                                      : step->formula->outcome;
        }
    }
}

void program_free(struct program *program)
{
    free(program->steps.all);
    free(program->inputs.all);
    free(program->outcomes);
    *program = (struct program){0};
}

const struct input_list *formula_inputs(const struct formula *formula)
{
    if (formula->inputs)
        return formula->inputs;
    struct program program = {0};
    program_add(&program, formula);
    size_t count = (size_t)smaller(program.inputs.count, LONGEST_INPUT_LIST);
    struct input_list *list =
        arena_alloc(arena_of(formula), sizeof *list + count * sizeof(const struct formula *));
    for (; list->count < count; list->count++)
        list->all[list->count] = program.inputs.all[list->count];
    program_free(&program);
    return ((struct formula *)formula)->inputs = list;
}

bool has_input(const struct formula *formula, const struct formula *input)
{
    const struct input_list *inputs = formula_inputs(formula);
    for (size_t i = 0; i < inputs->count; i++)
        if (inputs->all[i] == input)
            return true;
    return inputs->count == LONGEST_INPUT_LIST;
}

bool has_input_where(const struct formula *formula, bool (*is)(const struct input *input))
{
    const struct input_list *inputs = formula_inputs(formula);
    for (size_t i = 0; i < inputs->count; i++)
        if (is(input_of(inputs->all[i])))
            return true;
    return inputs->count == LONGEST_INPUT_LIST;
}

bool share_an_input(const struct formula *a, const struct formula *b)
{
    const struct input_list *inputs = formula_inputs(a);
    for (size_t i = 0; i < inputs->count; i++)
        if (has_input(b, inputs->all[i]))
            return true;
    return false;
}
