#include "check/inferred_bounds.h"

#include "check/bounds_entries.h"
#include "check/coordinates.h"
#include "check/entries.h"

/* x < w || y < h bounds neither. */
static bool is_either_bound(const struct kernel_check *kernel, const struct clause *clause)
{
    const struct formula *test = clause->written;
    test = test->operation == OP_NOT ? test->operand[0] : test;
    if (test->operation != OP_AND && test->operation != OP_OR)
        return false;
    for (int axis = X; axis < AXES; axis++)
        if (has_input(test->operand[0], kernel->trace->block_index[axis]) &&
            has_input(test->operand[1], kernel->trace->block_index[axis]))
            return false;
    return clause->kind == OF_THREADS && has_input_where(test->operand[0], is_of_thread) &&
           has_input_where(test->operand[1], is_of_thread);
}

/* What is above 0 where the comparison holds. Null for any other test. */
static const struct polynomial *margin_of(struct algebra *algebra, const struct formula *test)
{
    struct comparison order = comparison_of(test);
    return order.low ? polynomial_plus(algebra, meant_difference(algebra, order.high, order.low),
                                       order.admits_equal)
                     : NULL;
}

/* Whether a test ties the coordinate to another size, which may be the data's own. */
static bool has_other_bound(struct kernel_check *kernel, const struct clause *way,
                            const struct coordinate *coordinate)
{
    struct algebra *algebra = &kernel->algebra;
    const struct polynomial *size = meant_value(algebra, coordinate->rounding.size);
    for (; way != kernel->launch; way = way->before) {
        if (!has_input(way->written, coordinate->block) || !has_input_where(way->meant, is_size) ||
            is_either_bound(kernel, way))
            continue;
        const struct polynomial *margin = margin_of(algebra, way->meant);
        /* i % w < w keeps no thread out. */
        if (margin && stays_at_most_zero(
                          kernel, way->before,
                          polynomial_sum(algebra, constant_polynomial(algebra, 1), -1, margin)))
            continue;
        /* Blocks on another axis may each have their own. */
        const struct formula *high = comparison_of(way->meant).high;
        if (high && formula_bare(high)->operation == OP_SELECT &&
            !has_input(high, coordinate->block) && has_input_where(high, is_of_thread))
            return true;
        const struct polynomial *end = polynomial_part(algebra, margin, false);
        const struct polynomial *apart = polynomial_sum(algebra, end, -1, size);
        if (!end || (!is_constant_polynomial(end) && !(apart && is_constant_polynomial(apart))))
            return true;
    }
    return false;
}

static bool can_leave_row(struct kernel_check *kernel, struct suspicion suspicion,
                          const struct formula *length)
{
    struct fault fault;
    suspicion.limit = length;
    find_fault(kernel, &suspicion, &fault);
    fault_close(&fault);
    return can_break(fault.answer);
}

/* Rows have an open length of their own, and no thread was found to pass it. */
static bool may_be_in_padding(struct kernel_check *kernel, const struct overrun *overrun)
{
    struct algebra *algebra = &kernel->algebra;
    const struct polynomial *offset = meant_value(algebra, overrun->access->offset);
    const struct suspicion *suspicion = &overrun->suspicion;
    bool has_rows = false;
    for (size_t atom = 0; atom < algebra->atoms.count; atom++) {
        if (!algebra->atoms.all[atom].varies || !has_atom(offset, atom) ||
            share_thread(algebra->atoms.all[atom].formula, suspicion->value))
            continue;
        const struct polynomial *stride = coefficient_of(algebra, offset, atom);
        const struct formula *length = stride ? polynomial_formula(algebra, stride) : NULL;
        if (!length || length->is_constant ||
            value_at_witness(&overrun->fault, length) <
                value_at_witness(&overrun->fault, suspicion->value) ||
            can_leave_row(kernel, *suspicion, length))
            return false;
        has_rows = true;
    }
    return has_rows;
}

bool find_inferred_overrun(struct kernel_check *kernel, const struct access *access,
                           struct overrun *overrun)
{
    if (!find_overrun(kernel, access, overrun))
        return false;
    if (!access->indexed.may_be_padded && !may_be_in_padding(kernel, overrun))
        return true;
    report_unchecked(kernel->check, RULE_OUT_OF_BOUNDS);
    fault_close(&overrun->fault);
    return false;
}

/* By a vector that is loaded or stored at the coordinate. */
static signed_wide elements_taken(struct kernel_check *kernel, const struct access *access,
                                  const struct coordinate *coordinate)
{
    bool is_vector = access->unit && access->width > access->unit &&
                     meant_formula(&kernel->algebra, access->offset) == coordinate->value;
    return is_vector ? access->width / access->unit : 1;
}

/* Whether a Python kernel has a parameter of the name that the host has for the size. */
static bool is_parameter_of(const struct trace *trace, const struct formula *size)
{
    struct text name = {0};
    bool is = false;
    formula_print(size, &name);
    for (const struct token *at = trace->name; at->symbol && !is_word(at, W_RIGHT_PAREN) && !is;
         at++)
        is = strcmp(at->symbol->text, name.s) == 0;
    return is || size->is_constant;
}

static void describe_guard(struct kernel_check *kernel, const struct access *access,
                           const struct coordinate *coordinate, signed_wide taken, struct text *fix)
{
    static const char around[][2][12] = {[DIALECT_CUDA] = {"if (", ")"},
                                         [DIALECT_TRITON] = {"mask=", ""},
                                         [DIALECT_NUMBA] = {"if ", ":"}};
    const struct node *code = code_of_coordinate(kernel, access, coordinate);
    if (kernel->trace->dialect == DIALECT_TRITON &&
        !(code && is_parameter_of(kernel->trace, coordinate->rounding.size))) {
        describe_mask(coordinate->rounding.size, fix);
        return;
    }
    text_add(fix, "use %s", around[kernel->trace->dialect][0]);
    if (code)
        text_add(fix, "%s", code_of(code).s);
    else
        formula_print(coordinate->value, fix);
    text_add(fix, "%s < ", taken > 1 ? word_printf(" + %d", (int)taken - 1).s : "");
    formula_print_side(coordinate->rounding.size, fix);
    text_add(fix, "%s", around[kernel->trace->dialect][1]);
}

bool describe_missing_guard(struct kernel_check *kernel, struct overrun *overrun)
{
    const struct access *access = overrun->access;
    struct coordinate coordinate;
    for (int axis = X; axis < AXES; axis++) {
        if (!find_coordinate(kernel, overrun->suspicion.way, access->offset, axis, &coordinate))
            continue;
        signed_wide taken = elements_taken(kernel, access, &coordinate);
        if (value_at_witness(&overrun->fault, coordinate.value) + taken >
            value_at_witness(&overrun->fault, coordinate.rounding.size)) {
            describe_guard(kernel, access, &coordinate, taken, &overrun->fix);
            return true;
        }
    }
    return false;
}

static bool check_coordinate(struct kernel_check *kernel, const struct access *access,
                             const struct clause *way, const struct coordinate *coordinate)
{
    if (has_other_bound(kernel, way, coordinate))
        return false;
    const struct formula *size = coordinate->rounding.size;
    signed_wide taken = elements_taken(kernel, access, coordinate);
    struct overrun overrun;
    overrun.suspicion = (struct suspicion){
        way, formula_binary(OP_ADD, coordinate->value, exact_number(kernel, taken)), size,
        .node = access->node, .is_unsure = access->is_unsure};
    if (!find_inferred_overrun(kernel, access, &overrun))
        return false;
    struct text text = {0};
    text_add(&overrun.note, ", where %s was rounded up from a size of %s",
             grid_axis_name(kernel->trace->dialect, coordinate->axis).s,
             signed_decimal(value_at_witness(&overrun.fault, size)).s);
    describe_guard(kernel, access, coordinate, taken, &overrun.fix);
    formula_print(formula_binary(OP_REMAINDER, exact(size), exact(coordinate->rounding.share)),
                  &text);
    text_add(&text, " == 0");
    bool is_whole =
        (wide)value_at_witness(&overrun.fault, size) %
            larger((wide)value_at_witness(&overrun.fault, coordinate->rounding.share), 1) ==
        0;
    report_overrun(kernel, &overrun,
                   coordinate->rounding.is_exact && !is_whole && taken == 1 ? text.s : NULL, false);
    return true;
}

static bool is_guarded(const struct kernel_check *kernel, const struct clause *way, int axis)
{
    while (way != kernel->launch && !has_input(way->written, kernel->trace->block_index[axis]))
        way = way->before;
    return way != kernel->launch;
}

/* Where a capped grid strides over the data, what stands outside the loop may be the threads' own.
 */
static bool may_be_per_thread(const struct kernel_check *kernel, const struct access *access,
                              const struct clause *way, int axis)
{
    const struct trace *trace = kernel->trace;
    enum operation last = formula_bare(kernel->check->visit->grid[axis])->operation;
    bool strides = false;
    for (size_t i = 0; i < trace->access_count && (last == OP_MIN || last == OP_SELECT); i++)
        strides |= trace->accesses[i].kind == ACCESS_STEP &&
                   has_input(trace->accesses[i].offset, trace->block_index[axis]);
    return strides && !has_input_where(access->offset, is_pass) && !is_guarded(kernel, way, axis);
}

bool check_inferred_bounds(struct kernel_check *kernel, const struct access *access,
                           const struct clause *way, bool *is_of_data)
{
    struct coordinate coordinate;
    *is_of_data = false;
    for (int axis = X; axis < AXES; axis++) {
        bool is_found = find_coordinate(kernel, way, access->offset, axis, &coordinate);
        /* An array of Numba has a length, which nothing in sight then ties to the grid. */
        if ((kernel->check->visit->grid[axis]->input_bits & LOST_BIT ||
             (!is_found && kernel->trace->dialect == DIALECT_NUMBA)) &&
            has_input(access->offset, kernel->trace->block_index[axis]) &&
            !is_guarded(kernel, way, axis))
            report_unchecked(kernel->check, RULE_OUT_OF_BOUNDS);
        if (!is_found)
            continue;
        *is_of_data = true;
        if (may_be_per_thread(kernel, access, way, axis))
            report_unchecked(kernel->check, RULE_OUT_OF_BOUNDS);
        else if (is_new_pair(kernel, coordinate.value, way) &&
                 check_coordinate(kernel, access, way, &coordinate))
            return true;
    }
    return false;
}
