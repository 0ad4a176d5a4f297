#include "check/reaches.h"

#include <stdlib.h>

#include "check/entries.h"
#include "formula/program.h"

enum { MOST_BOUNDS = 64, DEEPEST_SUM = 6 };

/* One guard of one access. */
struct size_guard {
    const struct access *access;
    const struct clause *clause;
    const struct formula *written; /* the index */
    const struct polynomial *index, *size;
    const struct polynomial
        *own_end; /* of the block's part, where the guard has that too; or null */
    int64_t constant;
};

static bool is_argument(struct kernel_check *kernel, const struct polynomial *size)
{
    for (size_t i = 0; i < kernel->trace->argument_count; i++)
        if (polynomials_equal(meant_value(&kernel->algebra, kernel->trace->arguments[i]), size))
            return true;
    return false;
}

static bool is_index(const struct input *input)
{
    return is_of_thread(input) && !is_pass(input);
}

/* False unless it is index < size. A test of the thread alone may give it a role, as lane < 8 does.
 */
static bool read_bound(struct kernel_check *kernel, const struct clause *clause,
                       struct size_guard *bound)
{
    struct algebra *algebra = &kernel->algebra;
    struct comparison order = comparison_of(clause->written);
    if (!order.low || clause->written->input_bits & LOST_BIT)
        return false;
    bound->clause = clause;
    bound->written = order.low;
    const struct polynomial *index = meant_value(algebra, bound->written);
    const struct polynomial *end = meant_value(algebra, order.high);
    /* i <= n - 1 ends at n; i <= n may be a slip of its own. */
    end = polynomial_plus(algebra, end, order.admits_equal && constant_term(end) < 0);
    /* i < min(begin + 1024, n) ends at n. */
    const struct atom *atom = end && end->count == 1 && end->terms->degree == 1
                                  ? &algebra->atoms.all[*end->terms->atoms]
                                  : NULL;
    bound->own_end = NULL;
    if (atom && atom->varies && atom->operation == OP_MIN) {
        bool is_first = polynomial_varies(algebra, atom->operands[0]);
        const struct polynomial *part =
            polynomial_sum(algebra, atom->operands[!is_first], -1, index);
        if (part && block_axis_of(kernel, polynomial_formula(algebra, part)) == NO_AXIS)
            bound->own_end = atom->operands[!is_first];
        end = atom->operands[is_first];
    }
    if (!end || polynomial_varies(algebra, end) || !has_input_where(bound->written, is_index))
        return false;
    bound->constant = constant_term(index);
    bound->index = polynomial_part(algebra, index, true);
    bound->size = polynomial_sum(
        algebra, end, -1,
        polynomial_plus(algebra, polynomial_part(algebra, index, false), -bound->constant));
    return bound->size &&
           (block_axis_of(kernel, bound->written) != NO_AXIS || is_argument(kernel, end));
}

static bool is_of_data(const struct access *access)
{
    return access->indexed.kind == BUFFER_GLOBAL && access->kind != ACCESS_STEP;
}

static bool is_same_bound(const struct size_guard *a, const struct size_guard *b)
{
    return polynomials_equal(a->size, b->size) && polynomials_equal(a->index, b->index);
}

/* Sets the reach's constants. False if some access of the buffer has no such guard. */
static bool guards_buffer(struct kernel_check *kernel, const struct size_guard *bound,
                          struct reach_of_index *reach)
{
    const struct trace *trace = kernel->trace;
    for (const struct access *access = trace->accesses;
         access < trace->accesses + trace->access_count; access++) {
        if (access->indexed.identity != bound->access->indexed.identity)
            continue;
        bool is_guarded = false;
        struct size_guard own;
        for (const struct clause *way = way_to(kernel, access->guard); way != kernel->launch;
             way = way->before) {
            if (!read_bound(kernel, way, &own) || !polynomials_equal(own.size, bound->size))
                continue;
            /* A second index below the same size may take the elements that this one leaves. */
            if (!is_same_bound(&own, bound) && share_thread(own.written, bound->written)) {
                report_unchecked(kernel->check, RULE_COVERAGE);
                return false;
            }
            if (!is_same_bound(&own, bound))
                continue;
            is_guarded = true;
            reach->has_own_end &= polynomials_equal(own.own_end, bound->own_end);
            reach->first = own.constant < reach->first ? own.constant : reach->first;
            reach->last = own.constant > reach->last ? own.constant : reach->last;
            reach->step = (int64_t)common_divisor((uint64_t)reach->step,
                                                  (uint64_t)llabs(own.constant - bound->constant));
        }
        /* With an index of another pitch, a thread may take several elements. */
        if (!is_guarded)
            return false;
    }
    return true;
}

static bool adds_constant(const struct formula *index, int depth)
{
    index = formula_bare(index);
    return depth && index->operation == OP_ADD && !index->is_constant &&
           (index->operand[0]->is_constant || index->operand[1]->is_constant ||
            adds_constant(index->operand[0], depth - 1) ||
            adds_constant(index->operand[1], depth - 1));
}

/* The w of y * w + x, where the index is y. Null if the offset does not go by the index. */
static const struct polynomial *pitch_of(struct algebra *algebra, const struct polynomial *offset,
                                         const struct polynomial *index)
{
    if (!index->count)
        return NULL;
    const uint16_t *atom = index->terms->atoms;
    while (!algebra->atoms.all[*atom].varies)
        atom++;
    const struct polynomial *pitch = polynomial_ratio(
        algebra, coefficient_of(algebra, offset, *atom), coefficient_of(algebra, index, *atom));
    return pitch && pitch->count ? pitch : NULL;
}

/* As the test of a Triton loop over cdiv(n, TILE) tiles does not, beside the mask at n. */
static bool may_end_sooner(struct kernel_check *kernel, const struct size_guard *other,
                           const struct size_guard *bound)
{
    struct algebra *algebra = &kernel->algebra;
    const struct polynomial *tile = pitch_of(algebra, bound->index, other->index);
    return kernel->trace->dialect != DIALECT_TRITON || !has_input_where(other->written, is_pass) ||
           !tile ||
           !stays_at_most_zero(kernel, NULL,
                               polynomial_sum(algebra, bound->size, -1,
                                              polynomial_product(algebra, tile, other->size)));
}

/* Another test of the same block's index may say where the data ends. */
static bool has_other_size(struct kernel_check *kernel, const struct size_guard *bound, int axis)
{
    for (const struct clause *way = way_to(kernel, bound->access->guard);
         way != kernel->launch && axis != NO_AXIS; way = way->before) {
        struct size_guard own;
        if (has_input(way->written, kernel->trace->block_index[axis]) &&
            read_bound(kernel, way, &own) && !polynomials_equal(own.size, bound->size) &&
            may_end_sooner(kernel, &own, bound))
            return true;
    }
    return false;
}

/* Whether the buffer's accesses move with the index alone, and take no run of elements from it. */
static bool takes_one_element(struct kernel_check *kernel, const struct size_guard *bound)
{
    struct algebra *algebra = &kernel->algebra;
    const struct trace *trace = kernel->trace;
    const struct polynomial *first = meant_value(algebra, bound->access->offset);
    for (const struct access *access = trace->accesses;
         access < trace->accesses + trace->access_count; access++)
        if (access->indexed.identity == bound->access->indexed.identity &&
            access->offset != bound->access->offset)
            return false;
    const struct polynomial *pitch = pitch_of(algebra, first, bound->index);
    const struct polynomial *rest =
        polynomial_sum(algebra, polynomial_part(algebra, first, true), -1,
                       polynomial_product(algebra, pitch, bound->index));
    for (size_t i = 0; rest && i < rest->count; i++) {
        const struct polynomial *steps =
            polynomial_ratio(algebra, monomial_polynomial(algebra, rest->terms[i]), pitch);
        if (steps && steps->terms->degree == 1)
            return false;
    }
    return rest;
}

static bool make_reach(struct kernel_check *kernel, const struct size_guard *bound,
                       struct reach_of_index *reach)
{
    struct algebra *algebra = &kernel->algebra;
    const struct trace *trace = kernel->trace;
    *reach = (struct reach_of_index){bound->access,
                                     kernel->launch,
                                     bound->index,
                                     bound->written,
                                     polynomial_formula(algebra, bound->size),
                                     bound->constant,
                                     bound->constant,
                                     .axis = block_axis_of(kernel, bound->written),
                                     .is_shifted = adds_constant(bound->written, DEEPEST_SUM),
                                     .has_own_end = trace->dialect == DIALECT_TRITON};
    reach->is_shifted |=
        polynomial_part(algebra, meant_value(algebra, bound->written), false)->count > 0;
    const struct access *access = bound->access;
    if ((access->kind != ACCESS_HANDOVER && !share_thread(access->offset, bound->written)) ||
        (access->indexed.starts_within && trace->dialect != DIALECT_TRITON) ||
        has_other_size(kernel, bound, reach->axis) || !guards_buffer(kernel, bound, reach) ||
        reach->first < 0)
        return false;
    reach->shows_holes = takes_one_element(kernel, bound);
    /* Only the tests of the passes tell how many there are; others only pick threads for a role. */
    for (const struct clause *way = way_to(kernel, bound->access->guard); way != kernel->launch;
         way = way->before) {
        struct size_guard own;
        bool is_own = read_bound(kernel, way, &own) && is_same_bound(&own, bound);
        if (!is_own && way->kind == OF_THREADS && has_input_where(way->written, is_pass))
            reach->way = with_clause(kernel, reach->way, way->written);
        if (is_own && reach->has_own_end)
            reach->way = with_clause(kernel, reach->way,
                                     formula_binary(OP_LESS, exact(own.written),
                                                    polynomial_formula(algebra, own.own_end)));
    }
    const struct polynomial *block =
        reach->axis == NO_AXIS ? NULL : meant_value(algebra, trace->block_index[reach->axis]);
    if (block && !is_constant_polynomial(block))
        reach->share = coefficient_of(algebra, bound->index, *block->terms->atoms);
    return true;
}

size_t find_reaches(struct kernel_check *kernel, struct reach_of_index reaches[MOST_REACHES])
{
    const struct trace *trace = kernel->trace;
    size_t count = 0;
    int tried = 0;
    for (const struct access *access = trace->accesses;
         access < trace->accesses + trace->access_count; access++) {
        for (const struct clause *way = is_of_data(access) ? way_to(kernel, access->guard)
                                                           : kernel->launch;
             way != kernel->launch && count < MOST_REACHES && tried < MOST_BOUNDS;
             way = way->before) {
            struct size_guard bound = {.access = access};
            if (!is_new_pair(kernel, way, access->indexed.identity) ||
                !read_bound(kernel, way, &bound))
                continue;
            bool is_new = true;
            for (size_t i = 0; i < count; i++)
                is_new &= !polynomials_equal(reaches[i].index, bound.index) ||
                          reaches[i].size != polynomial_formula(&kernel->algebra, bound.size);
            tried += is_new;
            count += is_new && make_reach(kernel, &bound, &reaches[count]);
        }
    }
    if (count == MOST_REACHES || tried == MOST_BOUNDS)
        report_unchecked(kernel->check, RULE_COVERAGE);
    for (size_t i = 0; i < count; i++)
        reaches[i].has_other_axes = count > 1;
    return count;
}

/* A part of an index that takes the values 0, stride, and so on up to `most`. */
struct digit {
    const struct polynomial *stride, *most; /* the second is null if it has no end */
};

/* False if the index is no sum of such parts. They come by rising stride. */
static bool list_digits(struct kernel_check *kernel, const struct reach_of_index *reach,
                        struct digit *digits, size_t *count)
{
    struct algebra *algebra = &kernel->algebra;
    const struct polynomial *rest = reach->index;
    if (reach->step)
        digits[(*count)++] =
            (struct digit){constant_polynomial(algebra, reach->step),
                           constant_polynomial(algebra, reach->last - reach->first)};
    while (rest && rest->count && *count < MOST_GAPS - 1) {
        const uint16_t *atom = rest->terms->atoms;
        while (!algebra->atoms.all[*atom].varies)
            atom++;
        const struct polynomial *stride = coefficient_of(algebra, rest, *atom);
        if (!stride || polynomial_varies(algebra, stride) ||
            polynomial_range(algebra, stride).low < 0)
            return false;
        const struct polynomial *own = atom_polynomial(algebra, *atom);
        struct ceilings tops = ceilings_of(algebra, facts_of(reach->way), own, -HUGE_WHOLE);
        struct digit digit = {stride,
                              tops.count ? polynomial_product(algebra, stride, *tops.all) : NULL};
        size_t place = (*count)++;
        for (; place && polynomial_sample(algebra, digits[place - 1].stride) >
                            polynomial_sample(algebra, stride);
             place--)
            digits[place] = digits[place - 1];
        digits[place] = digit;
        rest = polynomial_sum(algebra, rest, -1, polynomial_product(algebra, stride, own));
    }
    return rest && !rest->count;
}

static const struct formula *is_below(struct algebra *algebra, const struct polynomial *a,
                                      const struct formula *b)
{
    return meant_truth(algebra, formula_binary(OP_LESS, polynomial_formula(algebra, a), b));
}

/*
 * The lowest digits reach no further than the sum of their ends. The element after that has no
 * thread if each other digit steps over it. A thread is taken to fill the least constant stride.
 */
size_t list_gaps(struct kernel_check *kernel, const struct reach_of_index *reach,
                 struct gap gaps[MOST_GAPS])
{
    struct algebra *algebra = &kernel->algebra;
    struct digit digits[MOST_GAPS];
    size_t digit_count = 0;
    size_t count = 0;
    if (!list_digits(kernel, reach, digits, &digit_count))
        return 0;
    const struct polynomial *run = digit_count && is_constant_polynomial(digits->stride)
                                       ? digits->stride
                                       : constant_polynomial(algebra, 1);
    for (size_t used = 0; run && used <= digit_count; used++) {
        const struct polynomial *element = polynomial_plus(algebra, run, reach->first);
        if (!element)
            break;
        const struct formula *hazard = is_below(algebra, element, reach->size);
        for (size_t i = used; i < digit_count; i++)
            hazard = formula_binary(
                OP_AND, hazard,
                is_below(algebra, run, polynomial_formula(algebra, digits[i].stride)));
        if (!formula_equals(hazard, false) && (used == digit_count || (used && reach->shows_holes)))
            gaps[count++] =
                (struct gap){polynomial_formula(algebra, element), hazard, used == digit_count};
        run = used < digit_count ? polynomial_sum(algebra, run, 1, digits[used].most) : NULL;
    }
    return count;
}
