/*
 * Whether a value passes its limit in some thread. The sizes are searched with the value's
 * ceilings alone. Then, at the lowest sizes that are found, the threads are searched for a witness.
 */
#ifndef CHECK_FAULTS_H
#define CHECK_FAULTS_H

#include "check/kernel_check.h"
#include "check/question.h"

struct suspicion {
    const struct clause *way;
    const struct formula *value, *limit; /* it goes wrong above the limit */
    const struct formula *spoiled;       /* what must then differ from what was meant, or null */
    const struct node *node;             /* where it stands */
    bool is_unsure;                      /* as in struct access */
};

struct fault {
    struct question question;         /* at the witness */
    const struct polynomial *ceiling; /* of the value, the lowest there */
    const struct formula *sizes;      /* the kernel's tests of them on the way, or null */
    enum answer answer;               /* NEVER, SOMETIMES, ALWAYS or UNSURE */
    bool turns_on_data;
};

/* False only if no thread passes the limit. It looks for no witness. */
bool may_exceed(struct kernel_check *kernel, const struct suspicion *suspicion);
/* NEVER too if another instance of the kernel has had the same answer. Close the fault afterwards.
 */
void find_fault(struct kernel_check *kernel, const struct suspicion *suspicion,
                struct fault *fault);
void fault_close(struct fault *fault);

/* Asks whether the hazard can hold in a launch that runs. Close the range afterwards. */
enum answer ask_of_sizes(struct kernel_check *kernel, const struct formula *hazard,
                         struct question *question);

#endif
