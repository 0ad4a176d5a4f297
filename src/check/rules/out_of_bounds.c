/* An index that leaves what it indexes, or else the size from which the grid was rounded up. */
#include <string.h>

#include "check/coordinates.h"
#include "check/entries.h"
#include "check/kernel_entries.h"
#include "check/rules/rules.h"

static const struct formula *number(const struct kernel_check *kernel, signed_wide value)
{
    return formula_whole(kernel->algebra.pool, VALUE_EXACT, value);
}

static signed_wide value_at(const struct fault *fault, const struct formula *formula)
{
    return outcome_at(&fault->question, formula).exact.whole;
}

/* The code between the brackets, or null. */
static const struct node *index_of(const struct access *access)
{
    const struct node *node = access->node;
    while (node->kind == NODE_MEMBER)
        node = node->a;
    return node->kind == NODE_INDEX && node->a->kind != NODE_INDEX ? node->b : NULL;
}

/* As the left side of a comparison. Empty if it cannot be written twice. */
static struct word testable_index(const struct access *access)
{
    const struct node *index = index_of(access);
    bool needs_brackets = false;
    for (const struct token *at = index ? index->first : NULL; index && at < index->end; at++) {
        if (is_word(at, W_INCREMENT) || is_word(at, W_DECREMENT) || is_word(at, W_ASSIGN))
            return (struct word){""};
        needs_brackets |= strchr("&|^?", *at->symbol->text) != NULL;
    }
    return index ? word_printf(needs_brackets ? "(%.110s)" : "%.110s", code_of(index).s)
                 : (struct word){""};
}

static void start_note(const struct kernel_check *kernel, const struct access *access,
                       const struct in_kernel *place, signed_wide index, struct text *note)
{
    text_add(note, "%s %s %.100s[%s]", witness_name(kernel, place).s,
             access->kind == ACCESS_WRITE ? "writes" : "reads", access->indexed.name,
             signed_decimal(index).s);
}

/* The condition has its place, and may have a text. */
static void report(struct kernel_check *kernel, const struct suspicion *suspicion,
                   const struct fault *fault, struct condition condition, bool is_certain)
{
    struct algebra *algebra = &kernel->algebra;
    struct in_kernel place = condition.in_kernel;
    const struct polynomial *excess =
        polynomial_sum(algebra, fault->ceiling, -1, meant_value(algebra, suspicion->limit));
    if (fault->answer == ALWAYS) {
        struct site_finding finding = {
            RULE_OUT_OF_BOUNDS,
            is_certain && !fault->turns_on_data ? SEVERITY_ERROR : SEVERITY_WARNING,
            place.note,
            place.fix,
            NO_FIGURE,
            NO_FIGURE,
            .in_kernel = place};
        finding.in_kernel.note = NULL;
        if (value_at(fault, suspicion->limit) >= 0) {
            finding.value = (wide)value_at(fault, polynomial_formula(algebra, fault->ceiling));
            finding.limit = (wide)value_at(fault, suspicion->limit);
        }
        report_finding(kernel->check, &fault->question, finding);
        return;
    }
    condition.rule = RULE_OUT_OF_BOUNDS;
    /* What the data holds is seldom a matter of size. */
    condition.is_unlikely = has_input_where(fault->question.form.hazards[0], is_loaded);
    report_kernel_condition(kernel, fault, condition, excess,
                            word_printf("%.70s stays in bounds", code_of(suspicion->node).s).s);
}

/* An index may be meant to wrap back into its array. */
static bool wraps_into_bounds(const struct access *access, const struct fault *fault)
{
    struct outcome offset = outcome_at(&fault->question, access->offset);
    signed_wide end = offset.host.whole * access->unit + access->width;
    return offset.culprit && offset.host.whole >= 0 &&
           (access->indexed.size ? end <= value_at(fault, access->indexed.size)
                                 : offset.host.whole < INT32_MAX);
}

/* False if it has found a fault. */
static bool is_settled(struct kernel_check *kernel, const struct access *access,
                       struct fault *fault)
{
    if (can_break(fault->answer) && wraps_into_bounds(access, fault))
        fault->answer = UNSURE;
    if (can_break(fault->answer))
        return false;
    if (fault->answer == UNSURE)
        report_unchecked(kernel->check, RULE_OUT_OF_BOUNDS);
    fault_close(fault);
    return true;
}

static void describe_room(struct kernel_check *kernel, const struct access *access,
                          const struct fault *fault, struct text *note, struct text *fix)
{
    const struct indexed *indexed = &access->indexed;
    struct algebra *algebra = &kernel->algebra;
    signed_wide size = value_at(fault, indexed->size);
    struct text needed = {0};
    const struct polynomial *end = fault->ceiling;
    /* Of a struct, only the first byte counts as touched. */
    if (access->width == 1 && access->unit > 1 && polynomial_plus(algebra, end, access->unit - 1))
        end = polynomial_plus(algebra, end, access->unit - 1);
    formula_print(polynomial_formula(algebra, end), &needed);
    if (indexed->kind == BUFFER_ARRAY) {
        struct word index = testable_index(access);
        text_add(note, ", which has %s", counted((wide)size, "element").s);
        if (is_constant_polynomial(end) || !*index.s)
            text_add(fix, "give %.100s %s elements", indexed->name, needed.s);
        if (*index.s)
            text_add(fix, "%s if (%s < %s)", fix->length ? ", or use" : "use", index.s,
                     signed_decimal(size).s);
    } else if (indexed->kind == BUFFER_DYNAMIC) {
        text_add(note, ", past the %s of shared memory that the launch gives",
                 counted((wide)size, "byte").s);
        text_add(fix, "launch with %s bytes", needed.s);
    } else {
        text_add(note, ", past its %s", counted((wide)size, "byte").s);
        text_add(fix, "give it %s bytes", needed.s);
    }
}

static signed_wide element_at(const struct access *access, const struct fault *fault)
{
    signed_wide offset = value_at(fault, access->offset);
    return access->width > access->unit && access->unit ? offset * access->unit / access->width
                                                        : offset;
}

static bool check_end(struct kernel_check *kernel, const struct access *access,
                      const struct clause *way)
{
    const struct formula *end = formula_binary(
        OP_ADD, formula_binary(OP_MULTIPLY, access->offset, number(kernel, access->unit)),
        number(kernel, access->width));
    struct suspicion suspicion = {way, end, access->indexed.size, .node = access->node,
                                  .is_unsure = access->is_unsure};
    struct fault fault;
    find_fault(kernel, &suspicion, &fault);
    if (is_settled(kernel, access, &fault))
        return false;
    struct in_kernel place = place_in_kernel(kernel, access->node, &fault.question);
    struct text note = {0};
    struct text fix = {0};
    start_note(kernel, access, &place, element_at(access, &fault), &note);
    describe_room(kernel, access, &fault, &note, &fix);
    place.note = note.s;
    place.fix = fix.s;
    report(kernel, &suspicion, &fault, (struct condition){.in_kernel = place}, true);
    fault_close(&fault);
    return true;
}

static bool is_size(const struct input *input)
{
    return !input->is_of_thread;
}

/* Such sizes are mostly tied to each other out of sight, as a radius is to a width. */
static bool subtracts_size(struct algebra *algebra, const struct polynomial *offset)
{
    return has_input_where(polynomial_formula(algebra, polynomial_losses(algebra, offset)),
                           is_size);
}
static bool check_start(struct kernel_check *kernel, const struct access *access,
                        const struct clause *way)
{
    struct algebra *algebra = &kernel->algebra;
    const struct polynomial *offset = meant_value(algebra, access->offset);
    if (access->indexed.starts_within || polynomial_range(algebra, offset).low >= 0)
        return false;
    bool has_sizes = has_input_where(polynomial_formula(algebra, offset), is_size);
    if (!access->indexed.size && (has_sizes || constant_term(offset) >= 0))
        return false;
    struct suspicion suspicion = {
        way, formula_binary(OP_SUBTRACT, number(kernel, 0), access->offset), number(kernel, 0),
        .node = access->node, .is_unsure = access->is_unsure};
    struct fault fault;
    if (subtracts_size(algebra, offset)) {
        if (!is_given_up(kernel) && may_exceed(kernel, &suspicion))
            report_unchecked(kernel->check, RULE_OUT_OF_BOUNDS);
        return false;
    }
    find_fault(kernel, &suspicion, &fault);
    if (is_settled(kernel, access, &fault))
        return false;
    struct in_kernel place = place_in_kernel(kernel, access->node, &fault.question);
    struct text note = {0};
    struct text fix = {0};
    start_note(kernel, access, &place, element_at(access, &fault), &note);
    text_add(&note, ", before its start");
    text_add(&fix, "use if ((int64_t)%s >= 0)",
             *testable_index(access).s ? testable_index(access).s : "the index");
    place.note = note.s;
    place.fix = fix.s;
    report(kernel, &suspicion, &fault, (struct condition){.in_kernel = place},
           access->indexed.size);
    fault_close(&fault);
    return true;
}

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
    bool is_negated = test->operation == OP_NOT;
    test = is_negated ? test->operand[0] : test;
    if (test->operation != OP_LESS || test->operand[0]->type > VALUE_EXACT)
        return NULL;
    return polynomial_plus(
        algebra, meant_difference(algebra, test->operand[!is_negated], test->operand[is_negated]),
        is_negated);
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
        const struct polynomial *end = polynomial_part(algebra, margin, false);
        const struct polynomial *apart = polynomial_sum(algebra, end, -1, size);
        if (!end || (!is_constant_polynomial(end) && !(apart && is_constant_polynomial(apart))))
            return true;
    }
    return false;
}

static bool check_coordinate(struct kernel_check *kernel, const struct access *access,
                             const struct clause *way, const struct coordinate *coordinate)
{
    if (has_other_bound(kernel, way, coordinate))
        return false;
    const struct formula *size = coordinate->rounding.size;
    bool is_vector = access->unit && access->width > access->unit &&
                     meant_formula(&kernel->algebra, access->offset) == coordinate->value;
    signed_wide taken = is_vector ? access->width / access->unit : 1;
    struct suspicion suspicion = {way,
                                  formula_binary(OP_ADD, coordinate->value, number(kernel, taken)),
                                  size, .node = access->node, .is_unsure = access->is_unsure};
    struct fault fault;
    find_fault(kernel, &suspicion, &fault);
    if (is_settled(kernel, access, &fault))
        return false;
    struct in_kernel place = place_in_kernel(kernel, access->node, &fault.question);
    struct text note = {0};
    struct text fix = {0};
    struct text text = {0};
    start_note(kernel, access, &place, element_at(access, &fault), &note);
    text_add(&note, ", where grid.%c was rounded up from a size of %s",
             AXIS_NAMES[coordinate->axis], signed_decimal(value_at(&fault, size)).s);
    text_add(&fix, "use if (");
    spell_coordinate(kernel, access, coordinate, &fix);
    text_add(&fix, "%s < ", is_vector ? word_printf(" + %d", (int)taken - 1).s : "");
    formula_print_side(size, &fix);
    text_add(&fix, ")");
    formula_print(formula_binary(OP_REMAINDER, exact(size), exact(coordinate->rounding.share)),
                  &text);
    text_add(&text, " == 0");
    place.note = note.s;
    place.fix = fix.s;
    bool is_whole = (wide)value_at(&fault, size) %
                        larger((wide)value_at(&fault, coordinate->rounding.share), 1) ==
                    0;
    report(kernel, &suspicion, &fault,
           (struct condition){
               .text = coordinate->rounding.is_exact && !is_whole && !is_vector ? text.s : NULL,
               .in_kernel = place},
           false);
    fault_close(&fault);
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

/* An unrolled loop passes the end again and again, and the last pass says what is needed. */
static bool is_passed_later(const struct trace *trace, const struct access *access)
{
    if (access->indexed.kind != BUFFER_ARRAY || !formula_is_whole(access->offset) ||
        access->offset->outcome.host.whole < 0)
        return false;
    for (const struct access *next = access + 1; next < trace->accesses + trace->access_count;
         next++)
        if (next->node == access->node && next->indexed.identity == access->indexed.identity &&
            next->guard == access->guard && formula_is_whole(next->offset) &&
            next->offset->outcome.host.whole > access->offset->outcome.host.whole)
            return true;
    return false;
}

/* True if it has found a fault. */
static bool check_access(struct kernel_check *kernel, const struct access *access)
{
    const struct clause *way = way_to(kernel, access->guard);
    const struct indexed *indexed = &access->indexed;
    struct coordinate coordinate;
    if (indexed->size && (!access->unit || !access->width)) {
        report_unchecked(kernel->check, RULE_OUT_OF_BOUNDS);
        return false;
    }
    if (indexed->size && !(indexed->size->input_bits & LOST_BIT))
        return check_end(kernel, access, way) || check_start(kernel, access, way);
    if (indexed->kind != BUFFER_GLOBAL) {
        report_unchecked(kernel->check, RULE_OUT_OF_BOUNDS);
        return false;
    }
    bool is_of_data = false;
    for (int axis = X; axis < AXES; axis++) {
        if (kernel->check->visit->grid[axis]->input_bits & LOST_BIT &&
            has_input(access->offset, kernel->trace->block_index[axis]) &&
            !is_guarded(kernel, way, axis))
            report_unchecked(kernel->check, RULE_OUT_OF_BOUNDS);
        if (!find_coordinate(kernel, way, access->offset, axis, &coordinate))
            continue;
        is_of_data = true;
        if (may_be_per_thread(kernel, access, way, axis))
            report_unchecked(kernel->check, RULE_OUT_OF_BOUNDS);
        else if (is_new_pair(kernel, coordinate.value, way) &&
                 check_coordinate(kernel, access, way, &coordinate))
            return true;
    }
    return is_of_data && check_start(kernel, access, way);
}

void check_out_of_bounds(struct kernel_check *kernel)
{
    struct map faulty = {0};
    for (size_t i = 0; i < kernel->trace->access_count; i++) {
        const struct access *access = &kernel->trace->accesses[i];
        const void *const use[] = {access->node, access->indexed.identity};
        if (access->kind <= ACCESS_WRITE && !map_find(&faulty, use, sizeof use) &&
            !is_passed_later(kernel->trace, access) && check_access(kernel, access) &&
            !access->indexed.size)
            map_add_key(&faulty, use, sizeof use);
    }
    map_free(&faulty);
}
