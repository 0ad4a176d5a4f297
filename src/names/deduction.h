/* Finds a template's arguments from the types that its patterns must match. */
#ifndef NAMES_DEDUCTION_H
#define NAMES_DEDUCTION_H

#include "names/scopes.h"

struct deduction {
    struct scopes *scopes;
    const struct node *parameters[MOST_PARAMETERS];
    struct meaning found[MOST_PARAMETERS]; /* MEANS_NOTHING until it is; a pack's grows */
    bool is_explicit[MOST_PARAMETERS];
    size_t count;
    int detail;        /* how much the patterns said: the more specialised has more */
    bool is_unsure;    /* something out of sight stood where a pattern had a shape */
    bool has_conflict; /* two arguments gave a parameter different types */
    bool has_failed;
};

/* False if there are too many parameters, or more arguments than those. Either may be null. */
bool deduction_open(struct deduction *deduction, struct scopes *scopes, const struct node *list,
                    const struct arguments *explicit_arguments);
void deduce_from_type(struct deduction *deduction, const struct node *pattern,
                      const struct code_type *type);
void deduce_from_arguments(struct deduction *deduction, const struct node *patterns,
                           const struct arguments *arguments);
/* The place of the parameter that the pattern is, or SIZE_MAX. */
size_t parameter_place(const struct deduction *deduction, const struct node *pattern);
/*
 * Adds the defaults, and binds all in front of *scope. A parameter that is left is doubtful with
 * `tolerates`, and else fails. Returns the arguments, or null on failure.
 */
const struct arguments *deduction_close(struct deduction *deduction, bool tolerates,
                                        const struct scope **scope);
/* The argument as the parameter's kind and type. */
struct meaning fit_argument(struct scopes *scopes, const struct node *parameter,
                            struct meaning argument, const struct scope *scope);

#endif
