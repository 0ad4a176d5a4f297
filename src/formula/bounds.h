/* What each step of a program can be over a whole box of inputs, wherever nothing wraps. */
#ifndef FORMULA_BOUNDS_H
#define FORMULA_BOUNDS_H

#include "formula/linear.h"
#include "formula/program.h"

enum risk { MAY_WRAP = 1, MAY_BE_SUSPECT = 2, MAY_FAIL = 4 };

static inline unsigned risks_of(const struct outcome *outcome)
{
    return (outcome->culprit ? MAY_WRAP : 0) | (outcome->suspect ? MAY_BE_SUSPECT : 0) |
           (outcome->problem ? MAY_FAIL : 0);
}

struct bound {
    struct interval range;   /* of a whole number */
    struct interval natural; /* the same, with what its type cannot hold */
    double real_low, real_high;
    struct linear form;
    uint64_t multiple;             /* it is a multiple of this */
    size_t numerator, denominator; /* of a quotient, else NO_STEP */
    bool rounds_up;
    bool is_whole; /* a floating-point value may be, too */
    unsigned risks;
    unsigned risks_but_sign; /* all but that it is itself below its type */
};

/* What conditions have told of a step. */
struct assumption {
    struct interval range;
    uint64_t multiple;
    size_t divisible_by;
    size_t equals;  /* the operand that a minimum or maximum is taken to be, or NO_STEP */
    unsigned round; /* in which it was last narrowed */
    bool is_stale;
};

enum { MOST_FACTS = 24, MOST_FACTORS = 8 };

/* A step as a constant times other steps, in ascending order. */
struct factors {
    int64_t constant;
    uint32_t step[MOST_FACTORS];
    int count;
};

struct bounds {
    const struct program *program;
    struct bound *of;
    struct assumption *assumed;
    bool *may_come_back; /* from below zero, as a - b does in an unsigned a - b + c */
    struct factors *factors;
    struct linear *facts;            /* none of them is negative */
    uint64_t fact_steps[MOST_FACTS]; /* of each, a hash of the steps that it has */
    size_t fact_count;
    size_t first_stale; /* or NO_STEP */
    unsigned round;
    long narrowings_left; /* in this round */
    bool is_impossible;
};

/* One way for a step to go: a condition is true, or a minimum or maximum is its first operand. */
struct choice {
    size_t step;
    bool is_first;
};

void bounds_open(struct bounds *bounds, const struct program *program);
void bounds_close(struct bounds *bounds);
/* Forgets all assumptions. `box` has an interval for each input. */
void bounds_start(struct bounds *bounds, const struct interval *box);
/* Narrows the bounds to where the step is true. False if that is nowhere. */
bool bounds_assume(struct bounds *bounds, size_t step);
/* The same for many choices at once, each of which may sharpen the others. */
bool bounds_choose(struct bounds *bounds, const struct choice *choices, size_t count);
const struct bound *bounds_of(struct bounds *bounds, size_t step);

/* All that it can be, by its inputs' own ranges. */
struct interval formula_range(const struct formula *formula);

/* For the files that work out the bounds. */

static inline bool bound_is_empty(const struct bound *bound)
{
    return bound->range.low > bound->range.high;
}

static inline void mark_stale(struct bounds *bounds, size_t step)
{
    bounds->assumed[step].is_stale = true;
    bounds->first_stale = step < bounds->first_stale ? step : bounds->first_stale;
}

/* The step under any casts between integers. */
size_t bare_step(const struct bounds *bounds, size_t step);
/* Whether a comparison may read the step as an unsigned number, where it is negative. */
bool may_turn_unsigned(const struct bounds *bounds, size_t step);
/* What a comparison reads it as. */
struct interval compared_range(const struct bounds *bounds, size_t step);

/* facts.c */
/* Everything that a - b can be. */
struct interval bound_difference(const struct bounds *bounds, size_t a, size_t b);
struct interval form_range(const struct bounds *bounds, const struct linear *form);
/* Notes that a - b is at least `least`. */
void add_fact(struct bounds *bounds, size_t a, size_t b, signed_wide least);

/* factors.c */
void find_factors(struct bounds *bounds);
/* Whether two steps are one product in another order. */
bool have_same_factors(const struct bounds *bounds, size_t a, size_t b);
/* What `product` being in `range` tells of `part`, if that is made of some of its factors. */
struct interval range_of_part(const struct bounds *bounds, size_t product, struct interval range,
                              size_t part);

/* quotients.c */
/* Of whole numbers of any sign. */
void bound_division(const struct bounds *bounds, const struct step *step, struct bound *result);
/* Of a number that is not negative, by one that is not negative. */
void bound_quotient(const struct bounds *bounds, size_t a, size_t b, bool rounds_up,
                    struct bound *result);
void bound_remainder(const struct bounds *bounds, size_t a, size_t b, struct bound *result);
void bound_product(const struct bounds *bounds, size_t a, size_t b, struct bound *result);
/* Whether the step spells out a rounded-up quotient with a remainder; then it is bounded. */
bool bound_spelled_ceiling(const struct bounds *bounds, size_t step, struct bound *result);

#endif
