/* Calls that mean the same in C++ and in Python. */
#ifndef FLOW_ARITHMETIC_CALLS_H
#define FLOW_ARITHMETIC_CALLS_H

#include "flow/visit.h"
#include "parse/number.h"

/* CEIL_DIV, cdiv, iDivUp and their kind. */
bool names_rounded_up_division(const char *name);
const struct formula *rounded_up_division(const struct formula *a, const struct formula *b);
/* The same in the type that C++ would give it. */
const struct formula *typed_rounded_up_division(const struct formula *a, const struct formula *b);
/* With a pitfall, if the value is a whole-number division. */
const struct formula *ceiling(const struct formula *value, struct place place);
/* One that -D defines. There is at least one value. */
const struct formula *call_given_helper(const struct names *names, const struct name *helper,
                                        const struct formula *const *values, size_t count,
                                        const void *place);
/* Adds "NAME is taken as MEANING", or with a null name the meaning alone, once. */
void note_assumption(struct text *assumptions, const char *name, const char *meaning);

#endif
