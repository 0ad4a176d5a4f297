/* An index that leaves what it indexes, or else the size from which the grid was rounded up. */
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
    formula_print(polynomial_formula(algebra, fault->ceiling), &needed);
    if (indexed->kind == BUFFER_ARRAY) {
        text_add(note, ", which has %s", counted((wide)size, "element").s);
        if (is_constant_polynomial(fault->ceiling))
            text_add(fix, "give %.100s %s elements", indexed->name, needed.s);
        if (index_of(access))
            text_add(fix, "%s if (%s < %s)", fix->length ? ", or use" : "use",
                     code_of(index_of(access)).s, signed_decimal(size).s);
        else if (!fix->length)
            text_add(fix, "give %.100s %s elements", indexed->name, needed.s);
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
             index_of(access) ? code_of(index_of(access)).s : "the index");
    place.note = note.s;
    place.fix = fix.s;
    report(kernel, &suspicion, &fault, (struct condition){.in_kernel = place},
           access->indexed.size);
    fault_close(&fault);
    return true;
}

/* Whether a test ties the coordinate to another size, which may be the data's own. */
static bool has_other_bound(struct kernel_check *kernel, const struct clause *way,
                            const struct coordinate *coordinate)
{
    struct algebra *algebra = &kernel->algebra;
    const struct polynomial *size = meant_value(algebra, coordinate->rounding.size);
    for (; way != kernel->launch; way = way->before) {
        if (!has_input(way->written, coordinate->block) || !has_input_where(way->meant, is_size))
            continue;
        const struct fact *fact = way->facts;
        const struct polynomial *end =
            fact != facts_of(way->before) ? polynomial_part(algebra, fact->margin, false) : NULL;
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
    struct suspicion suspicion = {way, formula_binary(OP_ADD, coordinate->value, number(kernel, 1)),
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
    text_add(&fix, " < ");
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
           (struct condition){.text = coordinate->rounding.is_exact && !is_whole ? text.s : NULL,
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
        if (is_new_pair(kernel, coordinate.value, way) &&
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
            check_access(kernel, access) && !access->indexed.size)
            map_add_key(&faulty, use, sizeof use);
    }
    map_free(&faulty);
}
