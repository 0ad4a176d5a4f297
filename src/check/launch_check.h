/* One visit of a launch, as it is judged on one subject. */
#ifndef CHECK_LAUNCH_CHECK_H
#define CHECK_LAUNCH_CHECK_H

#include "check/site.h"
#include "flow/device_code.h"
#include "judge/range.h"

#define PART_BIT(part) (1U << (part))
#define SHAPE_BITS(part) (7U << (part))
#define EVERY_PART (PART_BIT(PARTS) - 1)

enum reachability { NOT_ASKED, UNREACHABLE, REACHABLE, MAYBE_REACHABLE };

/* What the questions of one visit have shown. */
struct tally {
    code_id root, callee;
    limit_set in_hand; /* that the questions are about now */
    limit_set unmet, stated;
    limit_set unstated; /* for all visits of this call so far */
};

struct launch_check {
    struct sites *sites;
    struct site *site;
    const struct unit_source *source;
    struct device_code *code; /* null unless the kernel is in C++ */
    const struct visit *visit;
    struct range_memory *memory;
    struct map *asked;         /* for the whole unit */
    struct map *said;          /* the same, of its kernels' faults */
    bool is_built_for_several; /* architectures, among which its code may choose */
    struct tally *tally;

    const struct conjuncts *guards; /* of the visit */
    const struct subject *subject;
    const struct kernel_facts *facts; /* on the subject */
    const struct device *roomiest;    /* has every feature, and the most shared memory */
    bool names_target;                /* in findings, as there are several */
    bool is_for_any_gpu;   /* the target is `portable`, whichever architecture stands for it */
    bool is_kernel_unsure; /* the subject is one of several kernels that the launch may mean */

    enum reachability *way;      /* of the visit on the subject, once a question has needed it */
    struct launch_record record; /* with 1 for each axis */
    struct launch_formula launch;
    const struct formula *opted_in;        /* the bytes that are allowed, if that is no constant */
    const struct formula *allowed_cluster; /* the same for a cluster's blocks */
    const char *opt_in_doubt;              /* why a missing opt-in is not certain; or null */
};

/* The questions that follow are about this limit. */
static inline void turn_to(const struct launch_check *check, enum rule rule, int part)
{
    check->tally->in_hand = limit_bit(rule, part);
}

/* A caller may break the limit in hand. */
static inline void leave_unmet(const struct launch_check *check)
{
    check->tally->unmet |= check->tally->in_hand;
}

static inline const struct formula *exact(const struct formula *formula)
{
    return formula_cast(formula, VALUE_EXACT);
}

static inline const struct formula *volume_of(const struct launch_formula *launch, int part)
{
    const struct formula *volume = exact(launch->part[part + X]);
    for (int axis = Y; axis < AXES; axis++)
        if (!formula_equals(launch->part[part + axis], 1))
            volume = formula_binary(OP_MULTIPLY, volume, exact(launch->part[part + axis]));
    return volume;
}

#endif
