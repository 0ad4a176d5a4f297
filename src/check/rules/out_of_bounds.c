/* An index that leaves what it indexes, or else the size from which the grid was rounded up. */
#include "check/bounds_entries.h"
#include "check/entries.h"
#include "check/inferred_bounds.h"
#include "check/rules/rules.h"
#include "check/tensor_axes.h"
#include "check/unmasked_lanes.h"

static void describe_allocation(struct kernel_check *kernel, struct overrun *overrun,
                                const struct polynomial *end, const char *needed)
{
    const struct indexed *indexed = &overrun->access->indexed;
    struct text *fix = &overrun->fix;
    const char *unit = indexed->counts_elements ? "element" : "byte";
    text_add(&overrun->note, ", past its %s",
             counted((wide)value_at_witness(&overrun->fault, indexed->size), unit).s);
    if (indexed->kind == BUFFER_GLOBAL && describe_missing_guard(kernel, overrun))
        return;
    if (indexed->counts_elements)
        text_add(fix, kernel->trace->dialect == DIALECT_TRITON ? "mask it" : "test the index");
    if (!fix->length || is_constant_polynomial(end) || kernel->trace->dialect == DIALECT_TRITON)
        text_add(fix, "%sgive it %s %ss", fix->length ? ", or " : "", needed, unit);
}

static void describe_room(struct kernel_check *kernel, struct overrun *overrun)
{
    const struct access *access = overrun->access;
    const struct fault *fault = &overrun->fault;
    struct text *note = &overrun->note;
    struct text *fix = &overrun->fix;
    const struct indexed *indexed = &access->indexed;
    struct algebra *algebra = &kernel->algebra;
    signed_wide size = value_at_witness(fault, indexed->size);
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
            text_add(fix,
                     kernel->trace->dialect == DIALECT_CUDA ? "%s if (%s < %s)" : "%s if %s < %s:",
                     fix->length ? ", or use" : "use", index.s, signed_decimal(size).s);
    } else if (indexed->kind == BUFFER_DYNAMIC) {
        text_add(note, ", past the %s of shared memory that the launch gives",
                 counted((wide)size, "byte").s);
        text_add(fix, "launch with %s bytes", needed.s);
    } else {
        describe_allocation(kernel, overrun, end, needed.s);
    }
}

static bool check_end(struct kernel_check *kernel, const struct access *access,
                      const struct clause *way)
{
    const struct formula *end = formula_binary(
        OP_ADD, formula_binary(OP_MULTIPLY, access->offset, exact_number(kernel, access->unit)),
        exact_number(kernel, access->width));
    struct overrun overrun;
    overrun.suspicion = (struct suspicion){way, end, access->indexed.size, .node = access->node,
                                           .is_unsure = access->is_unsure};
    if (!find_overrun(kernel, access, &overrun))
        return false;
    describe_room(kernel, &overrun);
    report_overrun(kernel, &overrun, NULL, true);
    return true;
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
    const struct formula *room =
        access->indexed.wraps_round ? access->indexed.size : exact_number(kernel, 0);
    if (access->indexed.starts_within || !room ||
        (access->indexed.wraps_round && !room->is_constant) ||
        polynomial_range(algebra, offset).low >= 0)
        return false;
    bool has_sizes = has_input_where(polynomial_formula(algebra, offset), is_size);
    if (!access->indexed.size && (has_sizes || constant_term(offset) >= 0))
        return false;
    struct overrun overrun;
    overrun.suspicion = (struct suspicion){
        way, formula_binary(OP_SUBTRACT, exact_number(kernel, 0), access->offset), room,
        .node = access->node, .is_unsure = access->is_unsure};
    if (subtracts_size(algebra, offset)) {
        if (!is_given_up(kernel) && may_exceed(kernel, &overrun.suspicion))
            report_unchecked(kernel->check, RULE_OUT_OF_BOUNDS);
        return false;
    }
    if (!find_overrun(kernel, access, &overrun))
        return false;
    text_add(&overrun.note, ", before its start");
    if (*testable_index(access).s && kernel->trace->dialect == DIALECT_CUDA)
        text_add(&overrun.fix, "use if ((int64_t)%s >= 0)", testable_index(access).s);
    else
        text_add(&overrun.fix, "keep the offset from going below 0");
    report_overrun(kernel, &overrun, NULL, access->indexed.size);
    return true;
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

/*
 * Triton's kernels load where their rows start. What that must stay below is not shown, and is
 * costly to find, so it is said once for a launch.
 */
static bool has_little_to_tell(const struct kernel_check *kernel, const struct access *access)
{
    return kernel->trace->dialect == DIALECT_TRITON && has_input_where(access->offset, is_loaded) &&
           (kernel->check->visit->is_repeated ||
            site_has_condition(kernel->check->site, RULE_OUT_OF_BOUNDS));
}

/* True if it has found a fault. */
static bool check_access(struct kernel_check *kernel, const struct access *access)
{
    const struct clause *way = way_to(kernel, access->guard);
    const struct indexed *indexed = &access->indexed;
    if (indexed->size && (!access->unit || !access->width || has_little_to_tell(kernel, access))) {
        report_unchecked(kernel->check, RULE_OUT_OF_BOUNDS);
        return false;
    }
    if (indexed->size && !(indexed->size->input_bits & LOST_BIT))
        return check_end(kernel, access, way) || check_start(kernel, access, way);
    if (indexed->kind != BUFFER_GLOBAL) {
        report_unchecked(kernel->check, RULE_OUT_OF_BOUNDS);
        return false;
    }
    if (indexed->is_resized)
        report_unchecked(kernel->check, RULE_OUT_OF_BOUNDS);
    bool is_of_data;
    return check_inferred_bounds(kernel, access, way, &is_of_data) ||
           check_unmasked_lanes(kernel, access, way) || check_tensor_axes(kernel, access, way) ||
           (is_of_data && check_start(kernel, access, way));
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
