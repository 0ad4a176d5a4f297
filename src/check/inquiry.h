/* One visit of a launch, judged on one subject by a question for each rule. */
#ifndef CHECK_INQUIRY_H
#define CHECK_INQUIRY_H

#include "check/site.h"
#include "judge/range.h"
#include "source/interpreter.h"
#include "source/source_files.h"

#define PART_BIT(part) (1U << (part))
#define SHAPE_BITS(part) (7U << (part))
#define EVERY_PART (PART_BIT(PARTS) - 1)

struct inquiry {
    struct sites *sites;
    struct site *site;
    const struct source_files *files;
    const struct interpreter *reader;
    const struct visit *visit;
    struct range_memory *memory;
    const struct subject *subject;
    const struct device *roomiest; /* has every feature, and the most shared memory */
    bool names_target;             /* in findings, as there are several */
    bool is_kernel_unsure; /* the subject is one of several kernels that the launch may mean */

    struct launch_record record; /* with 1 for each axis */
    struct launch_formula launch;
    const struct formula
        *opted_in;             /* the bytes that are allowed, if that is no constant; or null */
    const char *opt_in_doubt;  /* why a missing opt-in is not certain; or null */
    bool adds_nothing_unknown; /* the launch has been judged without this caller */
};

enum answer { NEVER, SOMETIMES, ALWAYS, UNSURE };

/* Set the question's rules, axis, hazards, risks and any guards of its own. */
struct asking {
    struct range_question question;
    struct range range; /* at the point that was found */
    const char *doubt;  /* why it is UNSURE */
    long budget;        /* of the search; 0: the usual */
    const struct token *doubt_place;
    bool ignores_path; /* the guards on the way to the launch */
    bool lacks_guards; /* some could not be followed */
};

/* ALWAYS also stands for a value that -D allows. Close the range afterwards. */
enum answer inquiry_ask(const struct inquiry *inquiry, unsigned parts, struct asking *asking);
/* False if the target's properties keep every path from the launch. */
bool inquiry_is_reached(const struct inquiry *inquiry);
/* The inputs that matter at the point. `values` has room for MOST_INPUTS. */
size_t asking_point(const struct asking *asking, struct named_value *values);
wide asking_product(const struct asking *asking);
/* Adds a condition with this text, that breaks at the point. */
void inquiry_add_condition(const struct inquiry *inquiry, const struct asking *asking,
                           struct condition condition);
/* The same for "formula <= limit", or >=. */
void inquiry_add_limit(const struct inquiry *inquiry, const struct asking *asking,
                       struct condition condition, const struct formula *formula,
                       signed_wide limit);
/* Adds to the message the point, if `asking` is not null, the caller and the target. */
void inquiry_add_finding(const struct inquiry *inquiry, const struct asking *asking,
                         struct site_finding finding);
void inquiry_give_up(const struct inquiry *inquiry, const char *why, const struct token *place);

static inline const struct formula *exact(const struct formula *formula)
{
    return formula_cast(formula, VALUE_EXACT);
}

static inline const struct formula *volume_of(const struct launch_formula *launch, int part)
{
    const struct formula *const *axes = launch->part + part;
    return formula_binary(OP_MULTIPLY, formula_binary(OP_MULTIPLY, exact(axes[X]), exact(axes[Y])),
                          exact(axes[Z]));
}

/* limits.c: what the driver refuses. */
void check_limits(const struct inquiry *inquiry);
void check_overflow(const struct inquiry *inquiry);
/* warnings.c: what it lets through. */
void check_warnings(const struct inquiry *inquiry);

#endif
