/* Asks the judge about every value of a launch's inputs, by judging the corners of whole boxes. */
#ifndef JUDGE_RANGE_H
#define JUDGE_RANGE_H

#include "formula/bounds.h"
#include "formula/launch_formula.h"
#include "formula/search.h"
#include "judge/judge.h"
#include "judge/range_memory.h"

enum { MOST_GUARDS = 48, MOST_HAZARDS = 8 };

#define EVERY_GUARD UINT64_MAX

struct range_question {
    struct launch_record record;
    struct launch_formula launch;
    const struct subject *subject;
    /* Only points at which these are true count. */
    const struct formula *guards[MOST_GUARDS];
    size_t guard_count;
    /* A point breaks if one of these is true, */
    const struct formula *hazards[MOST_HAZARDS];
    size_t hazard_count;
    /* if it fails one of these rules, on this axis unless that is NO_AXIS, */
    rule_set rules;
    int axis;
    /* or if its arithmetic goes wrong in one of these ways. */
    unsigned risks;
    bool seeks_sound;            /* turns the question round: a point counts if it does not break */
    bool takes_any;              /* point, as it only matters whether there may be one */
    bool is_brief;               /* as in struct search */
    const struct formula *hint;  /* null, or true where a point is likely to break */
    uint64_t wrapping_guards;    /* a bit for each that a point may pass only by wrapping */
    struct range_memory *memory; /* or null */
};

struct range {
    const struct range_question *question;
    struct program program; /* its inputs are the box's; those of the guards alone come last */
    size_t own_inputs, own_steps;
    struct bounds bounds; /* opened when first needed */
    size_t parts[PARTS], guards[MOST_GUARDS], hazards[MOST_HAZARDS], hint;
    size_t shortfalls[AXES + 1]; /* of coverage: on each axis, and in all */
    size_t threads;              /* of a block that varies on several axes, or NO_STEP */
    struct search search;
    struct box box;
    struct result result; /* at the latest point, if the rules were asked */
    struct launch_record record;
    const struct formula *culprit; /* that wrapped there */
};

/* Its own range, or the value of the device's property that it stands for. */
struct interval range_of_input(const struct input *input, const struct device *device);

/* The box is the inputs' own ranges. False with over MOST_INPUTS. Close the range in any case. */
bool range_open(struct range *range, const struct range_question *question);
void range_close(struct range *range);

/*
 * False if nothing was found; search.gave_up then tells whether that is proved. It sets only
 * `search`: range_holds_at gives the rest at the point.
 */
bool range_search(struct range *range, const struct box *box, long budget);
bool range_holds_at(struct range *range, const signed_wide *point);

#endif
