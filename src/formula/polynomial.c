#include "formula/polynomial.h"

#include <stdlib.h>
#include <string.h>

#define LARGEST_FACTOR ((signed_wide)1 << 62)

/* A polynomial that is being made. */
struct sum {
    size_t count;
    struct monomial terms[MOST_MONOMIALS];
    bool is_too_large;
};

void algebra_free(struct algebra *algebra)
{
    arena_free(&algebra->arena);
    map_free(&algebra->polynomials);
    map_free(&algebra->truths);
    map_free(&algebra->numbers);
    free(algebra->atoms.all);
}

/* An order that multiplying both sides keeps, as division needs. */
static int compare_monomials(const struct monomial *a, const struct monomial *b)
{
    for (int i = 0; i < a->degree && a->degree == b->degree; i++)
        if (a->atoms[i] != b->atoms[i])
            return a->atoms[i] - b->atoms[i];
    return a->degree - b->degree;
}

static void add_term(struct sum *sum, struct monomial term, signed_wide times)
{
    size_t place = 0;
    while (place < sum->count && compare_monomials(&sum->terms[place], &term) > 0)
        place++;
    struct monomial *at = &sum->terms[place];
    bool is_there = place < sum->count && compare_monomials(at, &term) == 0;
    signed_wide factor = times * term.factor + (is_there ? at->factor : 0);
    if (factor > LARGEST_FACTOR || factor < -LARGEST_FACTOR ||
        (!is_there && sum->count == MOST_MONOMIALS)) {
        sum->is_too_large = true;
    } else if (is_there && !factor) {
        memmove(at, at + 1, (--sum->count - place) * sizeof *at);
    } else if (factor) {
        if (!is_there)
            memmove(at + 1, at, (sum->count++ - place) * sizeof *at);
        *at = term;
        at->factor = (int64_t)factor;
    }
}

static void open_sum(struct sum *sum, const struct polynomial *start)
{
    sum->is_too_large = false;
    sum->count = start ? start->count : 0;
    if (start)
        memcpy(sum->terms, start->terms, start->count * sizeof *start->terms);
}

static const struct polynomial *close_sum(struct algebra *algebra, const struct sum *sum)
{
    if (sum->is_too_large)
        return NULL;
    size_t size = sum->count * sizeof *sum->terms;
    struct polynomial *result = arena_alloc(&algebra->arena, sizeof *result + size);
    result->count = sum->count;
    memcpy(result->terms, sum->terms, size);
    return result;
}

const struct polynomial *monomial_polynomial(struct algebra *algebra, struct monomial term)
{
    struct sum sum;
    open_sum(&sum, NULL);
    add_term(&sum, term, 1);
    return close_sum(algebra, &sum);
}

const struct polynomial *constant_polynomial(struct algebra *algebra, signed_wide value)
{
    return value > LARGEST_FACTOR || value < -LARGEST_FACTOR
               ? NULL
               : monomial_polynomial(algebra, (struct monomial){.factor = (int64_t)value});
}

const struct polynomial *polynomial_sum(struct algebra *algebra, const struct polynomial *a,
                                        int64_t factor, const struct polynomial *b)
{
    struct sum sum;
    if (!a || !b)
        return NULL;
    open_sum(&sum, a);
    for (size_t i = 0; i < b->count; i++)
        add_term(&sum, b->terms[i], factor);
    return close_sum(algebra, &sum);
}

const struct polynomial *polynomial_plus(struct algebra *algebra, const struct polynomial *a,
                                         signed_wide constant)
{
    return polynomial_sum(algebra, a, 1, constant_polynomial(algebra, constant));
}

static void add_multiple(struct sum *sum, const struct polynomial *a, const struct monomial *by,
                         int sign)
{
    for (size_t i = 0; i < a->count && !sum->is_too_large; i++) {
        const struct monomial *own = &a->terms[i];
        struct monomial term = {.factor = own->factor};
        sum->is_too_large = own->degree + by->degree > HIGHEST_DEGREE;
        for (int j = 0, k = 0; !sum->is_too_large && j + k < own->degree + by->degree;)
            term.atoms[term.degree++] =
                k == by->degree || (j < own->degree && own->atoms[j] > by->atoms[k])
                    ? own->atoms[j++]
                    : by->atoms[k++];
        add_term(sum, term, (signed_wide)sign * by->factor);
    }
}

const struct polynomial *polynomial_product(struct algebra *algebra, const struct polynomial *a,
                                            const struct polynomial *b)
{
    struct sum sum;
    if (!a || !b)
        return NULL;
    open_sum(&sum, NULL);
    for (size_t i = 0; i < b->count; i++)
        add_multiple(&sum, a, &b->terms[i], 1);
    return close_sum(algebra, &sum);
}

/* False unless b divides a. */
static bool divide_monomial(const struct monomial *a, const struct monomial *b,
                            struct monomial *ratio)
{
    int used = 0;
    *ratio = (struct monomial){.factor = a->factor / b->factor};
    for (int i = 0; i < a->degree; i++) {
        if (used < b->degree && a->atoms[i] == b->atoms[used])
            used++;
        else
            ratio->atoms[ratio->degree++] = a->atoms[i];
    }
    return used == b->degree && a->factor % b->factor == 0;
}

const struct polynomial *polynomial_ratio(struct algebra *algebra, const struct polynomial *a,
                                          const struct polynomial *b)
{
    struct sum rest;
    struct sum ratio;
    if (!a || !b || !b->count)
        return NULL;
    open_sum(&rest, a);
    open_sum(&ratio, NULL);
    while (rest.count) {
        struct monomial term;
        if (rest.is_too_large || ratio.is_too_large ||
            !divide_monomial(rest.terms, b->terms, &term))
            return NULL;
        add_term(&ratio, term, 1);
        add_multiple(&rest, b, &term, -1);
    }
    return close_sum(algebra, &ratio);
}

const struct polynomial *coefficient_of(struct algebra *algebra, const struct polynomial *a,
                                        size_t atom)
{
    const struct monomial by = {1, 1, {(uint16_t)atom}};
    struct sum sum;
    open_sum(&sum, NULL);
    for (size_t i = 0; a && i < a->count; i++) {
        struct monomial once;
        struct monomial twice;
        if (!divide_monomial(&a->terms[i], &by, &once))
            continue;
        if (divide_monomial(&once, &by, &twice))
            return NULL;
        add_term(&sum, once, 1);
    }
    return a ? close_sum(algebra, &sum) : NULL;
}

bool monomial_varies(const struct algebra *algebra, const struct monomial *term)
{
    bool varies = false;
    for (int i = 0; i < term->degree; i++)
        varies |= algebra->atoms.all[term->atoms[i]].varies;
    return varies;
}

bool polynomial_varies(const struct algebra *algebra, const struct polynomial *a)
{
    bool varies = false;
    for (size_t i = 0; i < a->count && !varies; i++)
        varies = monomial_varies(algebra, &a->terms[i]);
    return varies;
}

const struct polynomial *polynomial_part(struct algebra *algebra, const struct polynomial *a,
                                         bool varies)
{
    struct sum sum;
    open_sum(&sum, NULL);
    for (size_t i = 0; a && i < a->count; i++)
        if (monomial_varies(algebra, &a->terms[i]) == varies)
            sum.terms[sum.count++] = a->terms[i];
    return a ? close_sum(algebra, &sum) : NULL;
}

bool polynomials_equal(const struct polynomial *a, const struct polynomial *b)
{
    bool are = a && b && a->count == b->count;
    for (size_t i = 0; are && i < a->count; i++)
        are = a->terms[i].factor == b->terms[i].factor &&
              compare_monomials(&a->terms[i], &b->terms[i]) == 0;
    return are;
}

static struct interval monomial_range(const struct algebra *algebra, const struct monomial *term)
{
    struct interval range = {term->factor, term->factor};
    for (int i = 0; i < term->degree; i++)
        range = interval_product(range, algebra->atoms.all[term->atoms[i]].range);
    return range;
}

struct interval polynomial_range(const struct algebra *algebra, const struct polynomial *a)
{
    struct interval range = {0, 0};
    for (size_t i = 0; a && i < a->count; i++)
        range = interval_sum(range, monomial_range(algebra, &a->terms[i]));
    return a ? range : EVERYTHING;
}

signed_wide polynomial_sample(const struct algebra *algebra, const struct polynomial *a)
{
    signed_wide sum = 0;
    for (size_t i = 0; i < a->count; i++) {
        signed_wide term = a->terms[i].factor;
        for (int j = 0; j < a->terms[i].degree; j++)
            term = saturating_product(term, algebra->atoms.all[a->terms[i].atoms[j]].sample,
                                      HUGE_WHOLE);
        sum = clamped(sum + term, -HUGE_WHOLE, HUGE_WHOLE);
    }
    return sum;
}

/* Without its sign. */
static const struct formula *monomial_formula(struct algebra *algebra, const struct monomial *term)
{
    const struct formula *factor = formula_whole(algebra->pool, VALUE_EXACT, llabs(term->factor));
    const struct formula *product = NULL;
    for (int i = term->degree; i--;) {
        const struct formula *atom = algebra->atoms.all[term->atoms[i]].formula;
        product = product ? formula_binary(OP_MULTIPLY, product, atom) : atom;
    }
    if (!product || formula_equals(factor, 1))
        return product ? product : factor;
    return formula_binary(OP_MULTIPLY, product, factor);
}

const struct formula *polynomial_formula(struct algebra *algebra, const struct polynomial *a)
{
    const struct formula *zero = formula_whole(algebra->pool, VALUE_EXACT, 0);
    const struct formula *sum = NULL;
    for (size_t i = 0; i < 2 * a->count; i++) {
        const struct monomial *term = &a->terms[i < a->count ? i : i - a->count];
        bool subtracts = i >= a->count;
        if ((term->factor < 0) != subtracts)
            continue;
        const struct formula *own = monomial_formula(algebra, term);
        sum = subtracts ? formula_binary(OP_SUBTRACT, sum ? sum : zero, own)
              : sum     ? formula_binary(OP_ADD, sum, own)
                        : own;
    }
    return sum ? sum : zero;
}

bool has_atom(const struct polynomial *a, size_t atom)
{
    for (size_t i = 0; i < a->count; i++)
        for (int j = 0; j < a->terms[i].degree; j++)
            if (a->terms[i].atoms[j] == atom)
                return true;
    return false;
}

const struct polynomial *with_atom_replaced(struct algebra *algebra, const struct polynomial *a,
                                            size_t atom, const struct polynomial *by)
{
    const struct polynomial *change =
        polynomial_sum(algebra, by, -1, atom_polynomial(algebra, atom));
    return polynomial_sum(algebra, a, 1,
                          polynomial_product(algebra, coefficient_of(algebra, a, atom), change));
}

/* Takes from a gain what a loss makes up for: where c is at least 1, a * b * c is at least a * b.
 */
static void offset_gain(const struct algebra *algebra, struct monomial *gain, struct monomial *loss)
{
    struct monomial unit = *gain;
    struct monomial rest;
    unit.factor = 1;
    if (gain->factor <= 0 || loss->factor >= 0 || !gain->degree ||
        !divide_monomial(loss, &unit, &rest))
        return;
    rest.factor = 1;
    signed_wide least = monomial_range(algebra, &rest).low;
    if (least < 1 || monomial_range(algebra, &unit).low < 0)
        return;
    signed_wide used = ceiling_quotient(gain->factor, least);
    used = used < -loss->factor ? used : -loss->factor;
    loss->factor += (int64_t)used;
    gain->factor = used * least < gain->factor ? gain->factor - (int64_t)(used * least) : 0;
}

bool is_never_above(const struct algebra *algebra, const struct polynomial *a, signed_wide limit)
{
    struct sum sum;
    struct interval range = {0, 0};
    if (!a)
        return false;
    open_sum(&sum, a);
    for (size_t i = 0; i < sum.count; i++)
        for (size_t j = i; j--;)
            offset_gain(algebra, &sum.terms[i], &sum.terms[j]);
    for (size_t i = 0; i < sum.count; i++)
        range = interval_sum(range, monomial_range(algebra, &sum.terms[i]));
    return range.high <= limit;
}

const struct polynomial *polynomial_losses(struct algebra *algebra, const struct polynomial *a)
{
    struct sum sum;
    open_sum(&sum, NULL);
    for (size_t i = 0; i < a->count; i++)
        if (a->terms[i].factor < 0)
            add_term(&sum, a->terms[i], -1);
    return close_sum(algebra, &sum);
}

uint64_t common_factor(const struct polynomial *a)
{
    uint64_t factor = 0;
    for (size_t i = 0; i < a->count; i++)
        factor = common_divisor(factor, (uint64_t)llabs(a->terms[i].factor));
    return factor;
}
