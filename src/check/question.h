/* Whether a launch breaks in some way, for any inputs that the way to it allows. */
#ifndef CHECK_QUESTION_H
#define CHECK_QUESTION_H

#include "check/path.h"

enum answer {
    NEVER,
    SOMETIMES,
    ALWAYS,    /* or for a value that -D allows */
    IF_CHOSEN, /* always, where a test of an input leads to this call or this kernel */
    UNSURE,
};

/* Set the form's rules, axis, hazards, risks and any guards of its own. */
struct question {
    struct range_question form;
    struct range range; /* at the point that was found */
    long budget;        /* of the search; 0: the usual */
    enum guard_choice guards;
    bool is_of_kernel; /* its caller has decided that it is worth asking */
    bool is_of_choice; /* its hazard is a test in the source, and no limit */

    const char *doubt; /* why it is UNSURE */
    const struct token *doubt_place;
    const struct formula *choice; /* the test of IF_CHOSEN */
    bool is_past_budget;
    bool may_break_sooner;  /* than at the point that was found */
    bool turns_on_the_way;  /* on other guards than those that share its inputs */
    bool has_doubtful_path; /* what was not followed may keep the point from the launch */
};

static inline bool can_break(enum answer answer)
{
    return answer != NEVER && answer != UNSURE;
}

/* For a fault that only the way to the launch can prevent. */
static inline struct question certain_fault(const struct launch_check *check)
{
    return (struct question){
        .form = {.hazards = {formula_whole(check->visit->smem->pool, VALUE_BOOL, true)},
                 .hazard_count = 1,
                 .axis = NO_AXIS}};
}

/* Whether a call may meet or restate a condition of the limit in hand that would be shown. */
bool callers_matter(const struct launch_check *check);
/* Close the range afterwards. */
enum answer ask(const struct launch_check *check, unsigned parts, struct question *question);
/* The inputs that matter at the point. `values` has room for MOST_INPUTS. */
size_t question_point(const struct question *question, struct named_value *values);
/* The formula at the point that was found, with any other input at its lowest. */
struct outcome outcome_at(const struct question *question, const struct formula *formula);
wide question_product(const struct question *question);

#endif
