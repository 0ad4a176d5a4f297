/* Some formulas laid out in order, to be evaluated at a point or bounded over a box many times. */
#ifndef FORMULA_PROGRAM_H
#define FORMULA_PROGRAM_H

#include "formula/formula.h"

#define NO_STEP SIZE_MAX

struct step {
    const struct formula *formula;
    size_t operand[3];
    size_t input; /* its number, or NO_STEP */
};

struct program {
    VECTOR(struct step) steps;
    VECTOR(const struct formula *) inputs;
    struct outcome *outcomes;
    uint32_t number;
    bool opens_constants; /* they get their steps too, and are no leaves */
};

enum { LONGEST_INPUT_LIST = 33 };

struct input_list {
    size_t count;
    const struct formula *all[];
};

/* In a program's order, and no more than the longest list. */
const struct input_list *formula_inputs(const struct formula *formula);
/* A formula whose list is cut may have any. */
bool has_input(const struct formula *formula, const struct formula *input);
bool has_input_where(const struct formula *formula, bool (*is)(const struct input *input));
bool share_an_input(const struct formula *a, const struct formula *b);

/* Returns the formula's step. Finish one program before adding to the next. Zero is empty. */
size_t program_add(struct program *program, const struct formula *formula);
/* NO_STEP if the program, which must be the latest, does not have it. */
size_t program_find(const struct program *program, const struct formula *formula);
/* Sets `outcomes`, from a value for each input. */
void program_run(struct program *program, const signed_wide *point);
void program_free(struct program *program);

#endif
