#include "formula/ceiling.h"

#include "formula/meant.h"

enum { CEILING_BUDGET = 120, MOST_TRADES = 24, NO_ATOM = -1 };

/* One search for ceilings. */
struct descent {
    struct algebra *algebra;
    const struct fact *facts;
    size_t traded[MOST_TRADES]; /* atoms, which no fact may bring back */
    size_t trades;
    long *budget;
    signed_wide enough;
    struct ceilings found;
    bool has_enough;
};

static bool is_at_most(struct algebra *algebra, const struct polynomial *a,
                       const struct polynomial *b)
{
    return is_never_above(algebra, polynomial_sum(algebra, a, -1, b), 0);
}

static void add_ceiling(struct descent *descent, const struct polynomial *ceiling)
{
    struct algebra *algebra = descent->algebra;
    struct ceilings *found = &descent->found;
    const struct polynomial *all[MOST_CEILINGS + 1];
    size_t count = 0;
    if (is_never_above(algebra, ceiling, descent->enough)) {
        *found = (struct ceilings){{ceiling}, 1};
        descent->has_enough = true;
        return;
    }
    for (size_t i = 0; i < found->count; i++) {
        if (is_at_most(algebra, found->all[i], ceiling))
            return;
        if (!is_at_most(algebra, ceiling, found->all[i]))
            all[count++] = found->all[i];
    }
    size_t place = count++;
    signed_wide sample = polynomial_sample(algebra, ceiling);
    for (; place && polynomial_sample(algebra, all[place - 1]) > sample; place--)
        all[place] = all[place - 1];
    all[place] = ceiling;
    /* The highest at the sample may be the lowest for small sizes, so a middle one goes. */
    if (count > MOST_CEILINGS)
        all[MOST_CEILINGS - 1] = all[--count];
    for (found->count = 0; found->count < count; found->count++)
        found->all[found->count] = all[found->count];
}

static int highest_varying(const struct algebra *algebra, const struct polynomial *a)
{
    int highest = NO_ATOM;
    for (size_t i = 0; i < a->count; i++)
        for (int j = 0; j < a->terms[i].degree; j++)
            if (a->terms[i].atoms[j] > highest && algebra->atoms.all[a->terms[i].atoms[j]].varies)
                highest = a->terms[i].atoms[j];
    return highest;
}

static bool has_traded(const struct descent *descent, const struct polynomial *a, size_t trades)
{
    bool has = false;
    for (size_t i = 0; i < trades && !has; i++)
        has = has_atom(a, descent->traded[i]);
    return has;
}

static void descend(struct descent *descent, const struct polynomial *value);

/* Past the budget, only the first way that leads to a ceiling is taken. */
static bool goes_on(const struct descent *descent)
{
    return !descent->has_enough && *descent->budget > (descent->found.count ? 0 : -CEILING_BUDGET);
}

static struct ceilings ceilings_beside(const struct descent *descent, const struct fact *facts,
                                       const struct polynomial *value)
{
    struct descent own = *descent;
    own.facts = facts;
    own.enough = -HUGE_WHOLE;
    own.found.count = 0;
    descend(&own, value);
    return own.found;
}

/* The atom is at most `dividend` over `divisor`, which does not vary. */
static void trade_for_quotient(struct descent *descent, const struct polynomial *value, size_t atom,
                               const struct polynomial *dividend, const struct polynomial *divisor)
{
    struct algebra *algebra = descent->algebra;
    if (!dividend || polynomial_varies(algebra, divisor) ||
        polynomial_range(algebra, divisor).low < 0)
        return;
    struct ceilings tops = ceilings_beside(descent, descent->facts, dividend);
    for (size_t i = 0; i < tops.count; i++)
        descend(descent,
                with_atom_replaced(algebra, value, atom,
                                   meant_operation(algebra, OP_DIVIDE, tops.all[i], divisor)));
}

static void trade_by_fact(struct descent *descent, const struct polynomial *value, size_t atom,
                          const struct polynomial *weight, const struct polynomial *margin)
{
    struct algebra *algebra = descent->algebra;
    if (!margin || !goes_on(descent) || !has_atom(margin, atom) ||
        has_traded(descent, margin, descent->trades - 1))
        return;
    const struct polynomial *own = polynomial_sum(algebra, constant_polynomial(algebra, 0), -1,
                                                  coefficient_of(algebra, margin, atom));
    const struct polynomial *times = polynomial_ratio(algebra, weight, own);
    if (times && polynomial_range(algebra, times).low >= 0)
        descend(descent,
                polynomial_sum(algebra, value, 1, polynomial_product(algebra, times, margin)));
    else if (own && polynomial_range(algebra, weight).low >= 0)
        trade_for_quotient(
            descent, value, atom,
            with_atom_replaced(algebra, margin, atom, constant_polynomial(algebra, 0)), own);
}

/* The higher of the two cases. */
static void split_cases(struct descent *descent, const struct polynomial *value, size_t number)
{
    struct algebra *algebra = descent->algebra;
    struct atom atom = algebra->atoms.all[number];
    const struct formula *test = atom.formula->operand[0];
    struct ceilings cases[2];
    if (atom.operation != OP_SELECT)
        test = formula_binary(OP_LESS,
                              polynomial_formula(algebra, atom.operands[atom.operation == OP_MAX]),
                              polynomial_formula(algebra, atom.operands[atom.operation == OP_MIN]));
    for (int arm = 0; arm < 2; arm++) {
        const struct fact *facts =
            with_facts_of(algebra, descent->facts, arm ? negation(test) : test);
        for (const struct fact *each = descent->facts; each; each = each->before)
            if (has_atom(each->margin, number))
                facts = with_margin(
                    algebra, facts,
                    with_atom_replaced(algebra, each->margin, number, atom.operands[arm]));
        cases[arm] = ceilings_beside(
            descent, facts, with_atom_replaced(algebra, value, number, atom.operands[arm]));
    }
    for (size_t i = 0; i < cases[0].count * cases[1].count && !descent->has_enough; i++)
        descend(descent, meant_operation(algebra, OP_MAX, cases[0].all[i / cases[1].count],
                                         cases[1].all[i % cases[1].count]));
}

static void trade_division(struct descent *descent, const struct polynomial *value, size_t number,
                           const struct polynomial *weight)
{
    struct algebra *algebra = descent->algebra;
    struct atom atom = algebra->atoms.all[number];
    const struct polynomial *a = atom.operands[0];
    const struct polynomial *b = atom.operands[1];
    const struct polynomial *quotient = meant_operation(algebra, OP_DIVIDE, a, b);
    const struct polynomial *rest =
        polynomial_sum(algebra, a, -1, polynomial_product(algebra, b, quotient));
    const struct polynomial *own = atom_polynomial(algebra, number);
    bool rises = polynomial_range(algebra, weight).low >= 0;
    if (polynomial_range(algebra, b).low < 0)
        return;
    /* With its quotient, a remainder makes up the dividend again. */
    const struct polynomial *remainder = meant_operation(algebra, OP_REMAINDER, a, b);
    const struct polynomial *other = atom.operation == OP_DIVIDE ? remainder : quotient;
    if (other->count == 1 && other->terms->degree == 1 && has_atom(value, *other->terms->atoms) &&
        remainder->count == 1 && remainder->terms->degree == 1) {
        descent->trades--;
        const struct polynomial *whole =
            with_atom_replaced(algebra, value, *remainder->terms->atoms, rest);
        if (whole && whole->count < value->count + a->count - 1)
            descend(descent, whole);
        descent->traded[descent->trades++] = number;
    }
    if (atom.operation == OP_REMAINDER) {
        trade_by_fact(descent, value, number, weight,
                      polynomial_plus(algebra, polynomial_sum(algebra, b, -1, own), -1));
        if (polynomial_range(algebra, a).low >= 0)
            trade_by_fact(descent, value, number, weight, polynomial_sum(algebra, a, -1, own));
    } else if (rises && polynomial_varies(algebra, b)) {
        trade_by_fact(descent, value, number, weight, polynomial_sum(algebra, a, -1, own));
    } else if (rises && goes_on(descent)) {
        trade_for_quotient(descent, value, number, a, b);
    } else if (polynomial_ratio(algebra, weight, b)) {
        trade_by_fact(descent, value, number, weight,
                      polynomial_plus(algebra, polynomial_sum(algebra, b, -1, rest), -1));
    }
}

static void trade_by_operation(struct descent *descent, const struct polynomial *value,
                               size_t number, const struct polynomial *weight, bool rises)
{
    struct algebra *algebra = descent->algebra;
    struct atom atom = algebra->atoms.all[number];
    enum operation operation = atom.operation;
    if (operation == OP_DIVIDE || operation == OP_REMAINDER) {
        trade_division(descent, value, number, weight);
    } else if (operation == OP_SELECT || operation == (rises ? OP_MAX : OP_MIN)) {
        split_cases(descent, value, number);
    } else if (operation == OP_MIN || operation == OP_MAX) {
        for (int side = 0; side < 2 && goes_on(descent); side++)
            descend(descent, with_atom_replaced(algebra, value, number, atom.operands[side]));
    } else if (rises && (operation == OP_SHIFT_RIGHT || operation == OP_BIT_AND)) {
        for (int side = 0; side <= (operation == OP_BIT_AND) && goes_on(descent); side++)
            if (polynomial_range(algebra, atom.operands[side]).low >= 0)
                descend(descent, with_atom_replaced(algebra, value, number, atom.operands[side]));
    }
}

/* Where no atom is negative, a value is not lowered by leaving out what it subtracts. */
static const struct polynomial *without_losses(struct algebra *algebra,
                                               const struct polynomial *value, size_t atom)
{
    const struct polynomial *rest = value;
    for (size_t i = 0; i < value->count; i++) {
        const struct polynomial *term = monomial_polynomial(algebra, value->terms[i]);
        if (has_atom(term, atom) && polynomial_range(algebra, term).high <= 0)
            rest = polynomial_sum(algebra, rest, -1, term);
    }
    return rest == value ? NULL : rest;
}

/* Whether a fact keeps the atom below sizes, with nothing else that varies. */
static bool has_fact_alone(const struct descent *descent, size_t atom)
{
    for (const struct fact *fact = descent->facts; fact; fact = fact->before) {
        const struct polynomial *own = has_atom(fact->margin, atom)
                                           ? polynomial_part(descent->algebra, fact->margin, true)
                                           : NULL;
        if (own && own->count == 1 && own->terms->degree == 1 && own->terms->factor < 0)
            return true;
    }
    return false;
}

/* In t + s where t < s, the t must go first, as no fact may bring the s back. */
static size_t first_to_trade(const struct descent *descent, const struct polynomial *value,
                             size_t highest)
{
    const struct algebra *algebra = descent->algebra;
    for (const struct fact *fact = descent->facts; fact; fact = fact->before) {
        const struct polynomial *margin = fact->margin;
        if (margin->count < 2 || margin->terms->degree != 1 || *margin->terms->atoms != highest ||
            margin->terms->factor < 0)
            continue;
        const struct monomial *next = &margin->terms[1];
        if (next->degree == 1 && next->factor < 0 && algebra->atoms.all[*next->atoms].varies &&
            algebra->atoms.all[highest].operation != OP_INPUT && has_atom(value, *next->atoms) &&
            !has_traded(descent, margin, descent->trades))
            return *next->atoms;
    }
    return highest;
}

static void descend(struct descent *descent, const struct polynomial *value)
{
    struct algebra *algebra = descent->algebra;
    if (!value || descent->has_enough || has_traded(descent, value, descent->trades))
        return;
    int highest = highest_varying(algebra, value);
    if (highest == NO_ATOM) {
        add_ceiling(descent, value);
        return;
    }
    size_t atom = first_to_trade(descent, value, (size_t)highest);
    const struct polynomial *weight = coefficient_of(algebra, value, atom);
    struct interval sign = polynomial_range(algebra, weight);
    if (--*descent->budget < -CEILING_BUDGET || descent->trades == MOST_TRADES || !weight)
        return;
    if (sign.low < 0 && sign.high > 0) {
        descend(descent, without_losses(algebra, value, atom));
        return;
    }
    descent->traded[descent->trades++] = atom;

    for (const struct fact *fact = descent->facts; fact; fact = fact->before)
        trade_by_fact(descent, value, atom, weight, fact->margin);
    /* An index's own range says no more than its count does. */
    bool is_counted = sign.low >= 0 && descent->found.count &&
                      algebra->atoms.all[atom].operation == OP_INPUT &&
                      has_fact_alone(descent, atom);
    if (goes_on(descent))
        trade_by_operation(descent, value, atom, weight, sign.low >= 0);
    struct interval range = algebra->atoms.all[atom].range;
    if (goes_on(descent) && !is_counted)
        descend(descent, with_atom_replaced(
                             algebra, value, atom,
                             constant_polynomial(algebra, sign.low >= 0 ? range.high : range.low)));
    descent->trades--;
}

struct ceilings ceilings_of(struct algebra *algebra, const struct fact *facts,
                            const struct polynomial *value, signed_wide enough)
{
    long budget = CEILING_BUDGET;
    struct descent descent = {algebra, facts, .budget = &budget, .enough = enough};
    descend(&descent, value);
    return descent.found;
}
