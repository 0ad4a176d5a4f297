/* What the guards on the way to a launch mean for a question. */
#ifndef CHECK_PATH_H
#define CHECK_PATH_H

#include "check/launch_check.h"

enum { FARTHEST_GUARD = 400 };

/* The guards, with each && taken apart. */
struct conjuncts {
    size_t count;
    const struct formula *all[FARTHEST_GUARD];
};

void list_conjuncts(struct conjuncts *list, const struct guard *guard);
void copy_conjuncts(struct conjuncts *copy, const struct conjuncts *list);

/* To leave a guard out only makes more points count. */
enum guard_choice {
    RELATED_GUARDS, /* that share an input with the question, or with another of these */
    DIRECT_GUARDS,  /* that have no other inputs than the question's */
    NO_GUARDS,
    NEAR_GUARDS, /* as the related, but with only a few inputs more than the question's guards have
                  */
};
void path_add_guards(const struct launch_check *check, enum guard_choice choice,
                     struct range_question *form);
/* What was not followed, and may keep these inputs from the launch; or null. */
const struct input *path_doubt(const struct launch_check *check, const struct range *range);
/* True where the tests of inputs lead to the visit's function or kernel. Null if there is none. */
const struct formula *path_choice(const struct visit *visit);

/* A guard that holds one of these constant parts against an open limit, or null. */
const struct formula *path_open_limit(const struct launch_check *check,
                                      const struct launch_formula *launch);

enum reachability path_reachability(const struct launch_check *check);
/* True if a brief search shows that no path leads there. */
bool path_contradicts_itself(const struct launch_check *check);
/* True if a brief search shows that the range's guards hold nowhere in its box. */
bool guards_exclude_box(const struct launch_check *check, const struct range *range);
/* False if the target's properties alone keep every path from the launch. */
bool path_admits_target(const struct launch_check *check);

#endif
