/* The trace of one launch as its rules see it: which threads there are, and which reach an access.
 */
#ifndef CHECK_KERNEL_CHECK_H
#define CHECK_KERNEL_CHECK_H

#include "check/launch_check.h"
#include "flow/trace.h"
#include "formula/ceiling.h"
#include "formula/meant.h"
#include "formula/program.h"

enum { MOST_LAUNCH_GUARDS = 28, MOST_SEARCHES = 32 };

enum clause_kind {
    OF_SIZES,
    OF_THREADS,
    OF_DATA, /* it may hold, in any thread */
    IN_DOUBT_CLAUSE,
};

/* One of the conditions on the way to an access, after those before it. */
struct clause {
    enum clause_kind kind;
    const struct formula *written, *meant;
    const struct fact *facts; /* of it, of those before, and of the launch */
    const struct clause *before;
};

struct kernel_check {
    const struct launch_check *check;
    const struct trace *trace;
    struct algebra algebra;
    struct map ways, seen;
    const struct clause *launch; /* each index is below its count */
    /* The driver accepts the launch, and the host computes it rightly. */
    const struct formula *accepted[MOST_LAUNCH_GUARDS];
    size_t accepted_count;
    const struct fact *sizes; /* of those, and of the host's guards */
    bool has_sizes;
    /* The host's, which are not among the guards, but a witness must pass them. Or null. */
    const struct formula *vain_checks;
    int searches_left, splits;
};

/* False, with nothing to close, if the launch never runs. */
bool kernel_check_open(struct kernel_check *kernel, const struct launch_check *check);
void kernel_check_close(struct kernel_check *kernel);

const struct clause *way_to(struct kernel_check *kernel, const struct guard *guard);
/* `way`, and then the condition. Equal ways are one. */
const struct clause *with_clause(struct kernel_check *kernel, const struct clause *way,
                                 const struct formula *condition);
/* From now on, only sizes count at which it is at most 0. */
void take_for_granted(struct kernel_check *kernel, const struct polynomial *excess);
/* Whether algebra shows that, wherever the launch runs and the way is taken. */
bool stays_at_most_zero(struct kernel_check *kernel, const struct clause *way,
                        const struct polynomial *value);
/* The first axis whose blockIdx it has, or NO_AXIS. */
int block_axis_of(const struct kernel_check *kernel, const struct formula *formula);
/* Whether both turn on one input that varies or is loaded. */
bool share_thread(const struct formula *a, const struct formula *b);
/* True the first time that a rule of this launch comes with the two. */
bool is_new_pair(struct kernel_check *kernel, const void *a, const void *b);

/* Whether the rule in hand is unchecked already, for the launch or for this caller. */
static inline bool is_given_up(const struct kernel_check *kernel)
{
    const struct launch_check *check = kernel->check;
    return (check->visit->is_repeated ? check->tally->unmet & ~check->tally->stated
                                      : check->site->unchecked) &
           check->tally->in_hand;
}

/* The program has one value for it, so no witness may choose one. */
static inline bool is_unseen_constant(const struct input *input)
{
    return input->is_fixed || input->is_size_of_type;
}

static inline bool is_no_plain_size(const struct input *input)
{
    return input->is_loaded || is_unseen_constant(input) || is_config(input);
}

static inline const struct formula *exact_number(const struct kernel_check *kernel,
                                                 signed_wide value)
{
    return formula_whole(kernel->algebra.pool, VALUE_EXACT, value);
}

static inline const struct fact *facts_of(const struct clause *way)
{
    return way ? way->facts : NULL;
}

#endif
