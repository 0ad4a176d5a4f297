#include "flow/kernel_use.h"

#include "flow/instances.h"
#include "flow/reading.h"

static struct operand kernel_arm(struct flow *f, int which, const void *context)
{
    struct kernel_use use = *(const struct kernel_use *)context;
    if (use.choices) {
        use.choices += which;
        use.choice_count = which ? use.choice_count - 1 : 1;
    } else {
        use.kernel = use.kernel->arms[which];
    }
    return use_kernel(f, use);
}

struct operand use_kernel(struct flow *f, struct kernel_use use)
{
    const struct instance *instances[MOST_RIVALS];
    if (use.kernel->kind == DATUM_CHOICE)
        return branch(f, use.kernel->condition, kernel_arm, &use);
    if (!use.choices) {
        use.choice_count = instances_named(f, use.kernel, use.arguments, instances);
        use.choices = instances;
    }
    if (use.choice_count > 1) {
        struct doubt doubt = {
            "which kernel of its name is meant turns on types that are out of sight",
            source_place(f, NULL)};
        return branch_unsure(f, doubtful_flag(f, doubt, 0), kernel_arm, &use);
    }
    if (!f->now.is_dead)
        use.use(f, *use.choices, &use);
    return no_value(f);
}
