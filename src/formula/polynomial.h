/*
 * A formula as its author meant it: a sum of products in exact arithmetic. What is no sum or
 * product is an atom. Equal polynomials give one formula.
 */
#ifndef FORMULA_POLYNOMIAL_H
#define FORMULA_POLYNOMIAL_H

#include "formula/formula.h"
#include "formula/linear.h"
#include "util/map.h"
#include "util/xalloc.h"

enum { HIGHEST_DEGREE = 7, MOST_MONOMIALS = 24 };

struct monomial {
    int64_t factor;
    uint16_t degree;
    uint16_t atoms[HIGHEST_DEGREE]; /* their numbers, from the highest */
};

/* The highest monomial comes first, so a constant is last. */
struct polynomial {
    size_t count;
    struct monomial terms[];
};

struct atom {
    const struct formula *formula;
    enum operation operation;             /* OP_INPUT, if it has no operands */
    const struct polynomial *operands[2]; /* of a choice, its arms */
    struct interval range;
    signed_wide sample; /* where each size is some thousands */
    bool varies;        /* from thread to thread or pass to pass, or it is lost */
};

/* Zero is empty, but for the pool. An atom has a higher number than those that it is made of. */
struct algebra {
    struct formulas *pool;
    struct arena arena;
    struct map polynomials, truths, numbers;
    VECTOR(struct atom) atoms;
};

void algebra_free(struct algebra *algebra);

/* These give null for a result that is too large, and pass a null on. */
const struct polynomial *constant_polynomial(struct algebra *algebra, signed_wide value);
const struct polynomial *monomial_polynomial(struct algebra *algebra, struct monomial term);
/* a + factor * b */
const struct polynomial *polynomial_sum(struct algebra *algebra, const struct polynomial *a,
                                        int64_t factor, const struct polynomial *b);
const struct polynomial *polynomial_plus(struct algebra *algebra, const struct polynomial *a,
                                         signed_wide constant);
const struct polynomial *polynomial_product(struct algebra *algebra, const struct polynomial *a,
                                            const struct polynomial *b);
/* Null too unless b divides a. */
const struct polynomial *polynomial_ratio(struct algebra *algebra, const struct polynomial *a,
                                          const struct polynomial *b);
/* What the atom is multiplied by. Null too if it is squared. */
const struct polynomial *coefficient_of(struct algebra *algebra, const struct polynomial *a,
                                        size_t atom);
/* The monomials that vary, or those that do not. */
const struct polynomial *polynomial_part(struct algebra *algebra, const struct polynomial *a,
                                         bool varies);

const struct polynomial *with_atom_replaced(struct algebra *algebra, const struct polynomial *a,
                                            size_t atom, const struct polynomial *by);

/* The negative monomials, negated. */
const struct polynomial *polynomial_losses(struct algebra *algebra, const struct polynomial *a);

/* The greatest that divides all its factors; 0 if it has none. */
uint64_t common_factor(const struct polynomial *a);
bool has_atom(const struct polynomial *a, size_t atom);
/* By the atoms' ranges alone. False for a null. */
bool is_never_above(const struct algebra *algebra, const struct polynomial *a, signed_wide limit);
bool polynomials_equal(const struct polynomial *a, const struct polynomial *b);
bool monomial_varies(const struct algebra *algebra, const struct monomial *term);
bool polynomial_varies(const struct algebra *algebra, const struct polynomial *a);
struct interval polynomial_range(const struct algebra *algebra, const struct polynomial *a);
signed_wide polynomial_sample(const struct algebra *algebra, const struct polynomial *a);
const struct formula *polynomial_formula(struct algebra *algebra, const struct polynomial *a);

static inline int64_t constant_term(const struct polynomial *a)
{
    return a->count && !a->terms[a->count - 1].degree ? a->terms[a->count - 1].factor : 0;
}

static inline bool is_constant_polynomial(const struct polynomial *a)
{
    return !a->count || !a->terms->degree;
}

static inline const struct polynomial *atom_polynomial(struct algebra *algebra, size_t atom)
{
    return monomial_polynomial(algebra, (struct monomial){1, 1, {(uint16_t)atom}});
}

#endif
