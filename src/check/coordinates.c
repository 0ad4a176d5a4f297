#include "check/coordinates.h"

#include "check/kernel_entries.h"
#include "formula/program.h"

static bool stays_within(struct kernel_check *kernel, const struct clause *way,
                         const struct polynomial *place, const struct polynomial *share)
{
    struct algebra *algebra = &kernel->algebra;
    const struct polynomial *excess = polynomial_sum(algebra, place, -1, share);
    if (excess && polynomial_range(algebra, excess).high < 0)
        return true;
    struct ceilings tops = ceilings_of(algebra, facts_of(way), excess, -1);
    return tops.count && polynomial_range(algebra, *tops.all).high < 0;
}

/* Those terms of the rest that move by the pitch, and together stay within the share. */
static const struct polynomial *
place_in_share(struct kernel_check *kernel, const struct clause *way, const struct polynomial *rest,
               const struct polynomial *pitch, const struct polynomial *share)
{
    struct algebra *algebra = &kernel->algebra;
    const struct polynomial *place = constant_polynomial(algebra, 0);
    for (size_t i = rest->count; i--;) {
        const struct polynomial *term =
            polynomial_ratio(algebra, monomial_polynomial(algebra, rest->terms[i]), pitch);
        if (!term || !polynomial_varies(algebra, term) || polynomial_range(algebra, term).low < 0)
            continue;
        const struct formula *formula = polynomial_formula(algebra, term);
        const struct polynomial *more = polynomial_sum(algebra, place, 1, term);
        if (!(formula->input_bits & LOST_BIT) && block_axis_of(kernel, formula) == NO_AXIS &&
            stays_within(kernel, way, more, share))
            place = more;
    }
    /* An unrolled loop leaves a constant. */
    const struct polynomial *constant =
        polynomial_ratio(algebra, constant_polynomial(algebra, constant_term(rest)), pitch);
    const struct polynomial *more = polynomial_sum(algebra, place, 1, constant);
    return more && constant_term(rest) > 0 && stays_within(kernel, way, more, share) ? more : place;
}

/* (i / w) * w + i % w is i. */
static const struct polynomial *rejoined(struct algebra *algebra, const struct polynomial *offset)
{
    for (size_t i = 0; i < offset->count; i++) {
        const struct monomial *term = &offset->terms[i];
        if (term->degree != 1)
            continue;
        struct atom atom = algebra->atoms.all[*term->atoms];
        if (atom.operation != OP_REMAINDER || !atom.varies)
            continue;
        const struct polynomial *quotient =
            meant_operation(algebra, OP_DIVIDE, atom.operands[0], atom.operands[1]);
        const struct polynomial *taken =
            polynomial_sum(algebra, atom_polynomial(algebra, *term->atoms), 1,
                           polynomial_product(algebra, quotient, atom.operands[1]));
        const struct polynomial *rest = polynomial_sum(algebra, offset, -term->factor, taken);
        const struct polynomial *whole =
            polynomial_sum(algebra, rest, term->factor, atom.operands[0]);
        if (whole && rest->count + taken->count == offset->count)
            return rejoined(algebra, whole);
    }
    return offset;
}

bool find_coordinate(struct kernel_check *kernel, const struct clause *way,
                     const struct formula *offset, int axis, struct coordinate *coordinate)
{
    struct algebra *algebra = &kernel->algebra;
    const struct formula *block = kernel->trace->block_index[axis];
    const struct formula *count = kernel->check->visit->grid[axis];
    struct rounded_grid rounding = rounding_of(count);
    if (!rounding.size || count->input_bits & LOST_BIT || !has_input(offset, block))
        return false;
    const struct polynomial *index = meant_value(algebra, block);
    const struct polynomial *share = meant_value(algebra, rounding.share);
    const struct polynomial *whole = rejoined(algebra, meant_value(algebra, offset));
    /* A grid of one block has no index, and its pitch is taken to be 1. */
    const struct polynomial *stride = is_constant_polynomial(index)
                                          ? share
                                          : coefficient_of(algebra, whole, *index->terms->atoms);
    const struct polynomial *pitch = polynomial_ratio(algebra, stride, share);
    if (!pitch || !pitch->count || polynomial_range(algebra, pitch).low < 0 ||
        polynomial_varies(algebra, pitch))
        return false;
    const struct polynomial *rest =
        polynomial_sum(algebra, whole, -1, polynomial_product(algebra, stride, index));
    /* A loop that counts down takes back what its start has added. */
    if (rest &&
        has_input_where(polynomial_formula(algebra, polynomial_losses(algebra, rest)), is_pass))
        return false;
    const struct polynomial *value =
        rest ? polynomial_sum(algebra, polynomial_product(algebra, share, index), 1,
                              place_in_share(kernel, way, rest, pitch, share))
             : NULL;
    if (value)
        *coordinate =
            (struct coordinate){axis, rounding, block, polynomial_formula(algebra, value)};
    return value;
}

const struct polynomial *stride_by(struct algebra *algebra, const struct formula *offset,
                                   const struct formula *input)
{
    const struct polynomial *own = meant_value(algebra, input);
    const struct polynomial *stride =
        is_constant_polynomial(own)
            ? NULL
            : coefficient_of(algebra, meant_value(algebra, offset), *own->terms->atoms);
    return stride && stride->count && !polynomial_varies(algebra, stride) ? stride : NULL;
}

const struct node *code_of_coordinate(struct kernel_check *kernel, const struct access *access,
                                      const struct coordinate *coordinate)
{
    struct algebra *algebra = &kernel->algebra;
    const struct node *node = access->node->kind == NODE_INDEX &&
                                      access->node->b->kind != NODE_LIST &&
                                      meant_formula(algebra, access->offset) == coordinate->value
                                  ? access->node->b
                                  : NULL;
    for (size_t i = access->occurrences; !node && i--;)
        if (meant_formula(algebra, kernel->trace->occurrences[i].value) == coordinate->value)
            node = kernel->trace->occurrences[i].node;
    return node;
}
